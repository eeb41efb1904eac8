#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "SampleDrone.generated.h"

/** One of a crowd that the server flies over the scene, each at its own pace. */
UCLASS()
class ASampleDrone : public AActor
{
	GENERATED_BODY()

public:
	ASampleDrone();

	virtual void Tick(float DeltaSeconds) override;

	FVector GetLocationAt(double Time) const;

	int32 Seed = 0;
};
