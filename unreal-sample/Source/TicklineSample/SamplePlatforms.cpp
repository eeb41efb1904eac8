#include "SamplePlatforms.h"

#include "Components/SplineComponent.h"
#include "Components/StaticMeshComponent.h"
#include "SampleShapes.h"
#include "TicklineCallButtonComponent.h"

ASampleElevator::ASampleElevator()
{
	SampleShapes::MakeBox(*Mesh, FVector::ZeroVector, FVector(300.0, 300.0, 20.0));
	Floors = {FVector(0.0, 0.0, 0.0), FVector(0.0, 0.0, 400.0), FVector(0.0, 0.0, 800.0)};
	StopNames = {TEXT("Ground"), TEXT("Middle"), TEXT("Top")};
	StopService.HomeStop = 0;
}

ASampleDoor::ASampleDoor()
{
	SampleShapes::MakeBox(*Mesh, FVector(0.0, 0.0, 135.0), FVector(10.0, 300.0, 250.0));
	Slide = FVector(0.0, 280.0, 0.0);
	bReopensWhenBlocked = true;
}

ASampleButton::ASampleButton()
{
	bReplicates = true;
	Button = CreateDefaultSubobject<UTicklineCallButtonComponent>(TEXT("Button"));
	Button->SetMobility(EComponentMobility::Movable);
	Button->Reach = 150.0;
	RootComponent = Button;

	UStaticMeshComponent* Knob = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Knob"));
	Knob->SetMobility(EComponentMobility::Movable);
	Knob->SetupAttachment(RootComponent);
	SampleShapes::MakeBall(*Knob, 10.0);
}

ASampleTrain::ASampleTrain()
{
	const FVector CarSize(600.0, 300.0, 40.0);
	SampleShapes::MakeBox(*Mesh, FVector::ZeroVector, CarSize);
	Wagon = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Wagon"));
	Wagon->SetMobility(EComponentMobility::Movable);
	Wagon->SetupAttachment(RootComponent);
	SampleShapes::MakeBox(*Wagon, FVector::ZeroVector, CarSize);

	USplineComponent* Rails = CreateDefaultSubobject<USplineComponent>(TEXT("Rails"));
	Rails->SetMobility(EComponentMobility::Movable);
	Rails->SetupAttachment(RootComponent);
	Rails->SetSplinePoints(
		{FVector(2500.0, 0.0, 0.0), FVector(0.0, 2500.0, 0.0), FVector(-2500.0, 0.0, 0.0), FVector(0.0, -2500.0, 0.0)},
		ESplineCoordinateSpace::Local);
	Rails->SetClosedLoop(true);

	FollowingCars = {{TEXT("Wagon"), 650.0}};
	StationPoints = {0, 2};
	StopService.Mode = ETicklineServiceMode::Loop;
}
