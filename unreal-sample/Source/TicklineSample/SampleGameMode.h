#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "GameFramework/GameModeBase.h"
#include "SampleGameMode.generated.h"

/** The ground and the sun. */
UCLASS()
class ASampleScenery : public AActor
{
	GENERATED_BODY()

public:
	ASampleScenery();
};

/** Spawns the whole demonstration into an empty map. */
UCLASS()
class ASampleGameMode : public AGameModeBase
{
	GENERATED_BODY()

public:
	ASampleGameMode();

	virtual void StartPlay() override;

	UPROPERTY(EditAnywhere, Category = "Sample")
	int32 DroneCount = 500;
};
