#include "SampleGameMode.h"

#include "Components/DirectionalLightComponent.h"
#include "Components/StaticMeshComponent.h"
#include "Engine/World.h"
#include "SampleCharacter.h"
#include "SampleDrone.h"
#include "SamplePlatforms.h"
#include "SampleShapes.h"
#include "SampleTarget.h"
#include "TicklineCallButtonComponent.h"

/** An elevator with a door that rides along, a button that calls it, and one inside for the top floor. */
static void SpawnLift(UWorld& World, const FVector& Place)
{
	ASampleElevator* Elevator = World.SpawnActor<ASampleElevator>(Place, FRotator::ZeroRotator);
	ASampleDoor* Door = World.SpawnActor<ASampleDoor>(Place + FVector(-150.0, 0.0, 0.0), FRotator::ZeroRotator);
	Door->AttachToActor(Elevator, FAttachmentTransformRules::KeepWorldTransform);
	Elevator->StopService.Doors = {{Door, -1}};

	const auto AddButton = [&](const FVector& Offset, FName StopName) {
		ASampleButton* Added = World.SpawnActor<ASampleButton>(Place + Offset, FRotator::ZeroRotator);
		Added->Button->Target = Elevator;
		Added->Button->StopName = StopName;
		return Added;
	};
	AddButton(FVector(-250.0, -200.0, 120.0), TEXT("Ground"));
	AddButton(FVector(130.0, 0.0, 120.0), TEXT("Top"))
		->AttachToActor(Elevator, FAttachmentTransformRules::KeepWorldTransform);
}

ASampleScenery::ASampleScenery()
{
	bReplicates = true;
	bAlwaysRelevant = true;
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));

	UStaticMeshComponent* Ground = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Ground"));
	Ground->SetupAttachment(RootComponent);
	SampleShapes::MakeBox(*Ground, FVector(0.0, 0.0, -50.0), FVector(8000.0, 8000.0, 100.0));

	UDirectionalLightComponent* Sun = CreateDefaultSubobject<UDirectionalLightComponent>(TEXT("Sun"));
	Sun->SetMobility(EComponentMobility::Movable);
	Sun->SetupAttachment(RootComponent);
	Sun->SetRelativeRotation(FRotator(-50.0, 30.0, 0.0));
}

ASampleGameMode::ASampleGameMode()
{
	DefaultPawnClass = ASampleCharacter::StaticClass();
}

void ASampleGameMode::StartPlay()
{
	// Players start near the origin, so the ground lies below it.
	constexpr double GroundZ = -150.0;

	UWorld* World = GetWorld();
	World->SpawnActor<ASampleScenery>(FVector(0.0, 0.0, GroundZ), FRotator::ZeroRotator);
	SpawnLift(*World, FVector(700.0, -400.0, GroundZ));
	World->SpawnActor<ASampleTrain>(FVector(0.0, 0.0, GroundZ + 20.0), FRotator::ZeroRotator);
	World->SpawnActor<ASampleTarget>(FVector(1500.0, 0.0, 300.0), FRotator::ZeroRotator);
	for (int32 Index = 0; Index < DroneCount; ++Index)
	{
		World->SpawnActor<ASampleDrone>(FVector::ZeroVector, FRotator::ZeroRotator)->Seed = Index;
	}
	Super::StartPlay();
}
