#pragma once

#include "CoreMinimal.h"
#include "TicklineDoor.h"
#include "TicklineElevator.h"
#include "TicklineTrain.h"
#include "SamplePlatforms.generated.h"

class UTicklineCallButtonComponent;

// These only set properties, as a designer would in the Details panel.

/** Comes to any of its three floors when it is called. */
UCLASS()
class ASampleElevator : public ATicklineElevator
{
	GENERATED_BODY()

public:
	ASampleElevator();
};

/** Slides, and opens again for anyone in its way. */
UCLASS()
class ASampleDoor : public ATicklineDoor
{
	GENERATED_BODY()

public:
	ASampleDoor();
};

UCLASS()
class ASampleButton : public AActor
{
	GENERATED_BODY()

public:
	ASampleButton();

	UPROPERTY(VisibleAnywhere, Category = "Sample")
	TObjectPtr<UTicklineCallButtonComponent> Button;
};

/** Two cars that circle the scene on a spline, and stop at two stations. */
UCLASS()
class ASampleTrain : public ATicklineTrain
{
	GENERATED_BODY()

public:
	ASampleTrain();

	UPROPERTY(VisibleAnywhere, Category = "Sample")
	TObjectPtr<UStaticMeshComponent> Wagon;
};
