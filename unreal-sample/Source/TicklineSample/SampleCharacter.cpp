#include "SampleCharacter.h"

#include "Components/StaticMeshComponent.h"
#include "Engine/Engine.h"
#include "EngineUtils.h"
#include "GameFramework/PlayerController.h"
#include "InputCoreTypes.h"
#include "SamplePlatforms.h"
#include "SampleShapes.h"
#include "SampleTarget.h"
#include "TicklineBlueprintLibrary.h"
#include "TicklineCallButtonComponent.h"
#include "TicklineCharacterMovementComponent.h"
#include "TicklineHitboxComponent.h"

ASampleCharacter::ASampleCharacter(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer)
{
	PrimaryActorTick.bCanEverTick = true;
	CreateDefaultSubobject<UTicklineHitboxComponent>(TEXT("Hitboxes"));

	UStaticMeshComponent* Body = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Body"));
	Body->SetupAttachment(RootComponent);
	Body->SetCollisionEnabled(ECollisionEnabled::NoCollision);
	Body->SetOwnerNoSee(true);
	SampleShapes::MakeBox(*Body, FVector::ZeroVector, FVector(40.0, 60.0, 170.0));
}

void ASampleCharacter::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	APlayerController* Player = Cast<APlayerController>(GetController());
	if (Player == nullptr || !Player->IsLocalController())
	{
		return;
	}

	const auto Held = [Player](const FKey& Key) { return Player->IsInputKeyDown(Key) ? 1.0f : 0.0f; };
	AddMovementInput(GetActorForwardVector(), Held(EKeys::W) - Held(EKeys::S));
	AddMovementInput(GetActorRightVector(), Held(EKeys::D) - Held(EKeys::A));

	float MouseX = 0.0f;
	float MouseY = 0.0f;
	Player->GetInputMouseDelta(MouseX, MouseY);
	AddControllerYawInput(MouseX);
	AddControllerPitchInput(-MouseY);

	if (Player->WasInputKeyJustPressed(EKeys::SpaceBar))
	{
		Jump();
	}
	if (Player->WasInputKeyJustPressed(EKeys::E))
	{
		PressButtons(*Player);
	}
	const FTicklineView View = UTicklineBlueprintLibrary::GetView(this);
	if (Player->WasInputKeyJustPressed(EKeys::LeftMouseButton))
	{
		ShotToSend = {ShotToSend.Number + 1, View, GetPawnViewLocation(), GetControlRotation().Vector()};
	}
	// A reliable call that is lost comes again too late to be rewound, so a shot goes in several packets.
	if (ShotToSend.Number > 0 && FMath::Abs(View.PlatformTime - ShotToSend.View.PlatformTime) < 0.08)
	{
		ServerShoot(ShotToSend);
	}

	const auto* Movement = Cast<UTicklineCharacterMovementComponent>(GetCharacterMovement());
	if (GEngine && Movement)
	{
		GEngine->AddOnScreenDebugMessage(
			-1, 0.0f, FColor::Yellow, FString::Printf(TEXT("Corrections: %d"), Movement->GetCorrectionCount()));
	}
}

void ASampleCharacter::PressButtons(APlayerController& Player) const
{
	for (TActorIterator<ASampleButton> It(GetWorld()); It; ++It)
	{
		It->Button->Press(&Player);
	}
}

void ASampleCharacter::ServerShoot_Implementation(const FSampleShot& Shot)
{
	constexpr double MuzzleTolerance = 150.0;

	const APlayerController* Shooter = Cast<APlayerController>(GetController());
	const FVector Eye = UTicklineBlueprintLibrary::GetRewoundViewLocation(Shooter, Shot.View);
	if (Shot.Number <= LastJudgedShot || FVector::Dist(Shot.Start, Eye) > MuzzleTolerance)
	{
		return;
	}
	LastJudgedShot = Shot.Number;
	const FVector End = Shot.Start + Shot.Direction.GetSafeNormal() * 10000.0;
	FHitResult Hit;
	UTicklineBlueprintLibrary::RewoundLineTraceByChannel(
		this, Shooter, Shot.View, Shot.Start, End, ECC_Visibility, {}, Hit);
	if (ASampleTarget* Target = Cast<ASampleTarget>(Hit.GetActor()))
	{
		Target->TakeHit();
	}
	else if (ACharacter* Victim = Cast<ACharacter>(Hit.GetActor()))
	{
		// No client could predict this, so the victim's counter goes up.
		Victim->LaunchCharacter(FVector(0.0, 0.0, 400.0), false, false);
	}
}
