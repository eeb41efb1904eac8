#include "SampleDrone.h"

#include "Components/StaticMeshComponent.h"
#include "SampleShapes.h"
#include "TicklineBlueprintLibrary.h"
#include "TicklineInterpolationComponent.h"

ASampleDrone::ASampleDrone()
{
	PrimaryActorTick.bCanEverTick = true;
	bReplicates = true;
	CreateDefaultSubobject<UTicklineInterpolationComponent>(TEXT("Interpolation"));

	UStaticMeshComponent* Ball = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Ball"));
	Ball->SetMobility(EComponentMobility::Movable);
	Ball->SetCollisionEnabled(ECollisionEnabled::NoCollision);
	SampleShapes::MakeBall(*Ball, 15.0);
	RootComponent = Ball;
}

FVector ASampleDrone::GetLocationAt(double Time) const
{
	const auto Wave = [&](double Spread) {
		return FMath::Sin((0.2 + 0.3 * FMath::Frac(Seed * Spread)) * Time + Seed * Spread);
	};
	return FVector(1500.0 * Wave(0.618), 1500.0 * Wave(1.414), 1500.0 + 300.0 * Wave(2.718));
}

void ASampleDrone::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	if (HasAuthority())
	{
		const double Time = UTicklineBlueprintLibrary::GetServerTime(this);
		RootComponent->ComponentVelocity = (GetLocationAt(Time + 0.01) - GetLocationAt(Time)) / 0.01;
		SetActorLocationAndRotation(GetLocationAt(Time), RootComponent->ComponentVelocity.Rotation().Quaternion());
	}
}
