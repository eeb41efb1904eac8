#pragma once

#include "CoreMinimal.h"
#include "Components/SceneComponent.h"
#include "InputCoreTypes.h"
#include "TicklineCallButtonComponent.generated.h"

class AActor;
class APlayerController;

/**
 * Calls a platform or a mover to a stop, or opens a door. Its actor must be placed in the level or replicated, so that
 * a client can name it to the server.
 */
UCLASS(ClassGroup = (Tickline), meta = (BlueprintSpawnableComponent))
class TICKLINE_API UTicklineCallButtonComponent : public USceneComponent
{
	GENERATED_BODY()

public:
	virtual void BeginPlay() override;

	/** On the player's own machine, or on the server. False if the player's pawn is out of reach. */
	UFUNCTION(BlueprintCallable, Category = "Tickline")
	bool Press(APlayerController* Player);

	/** A platform, or an actor with a mover component. With none, the button's own actor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	TObjectPtr<AActor> Target;

	/** For a door, 1 opens and 0 closes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ClampMin = "0"))
	int32 Stop = 0;

	/** Unless it is None, it takes the place of Stop. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	FName StopName;

	/** The server refuses a player who is further away. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ClampMin = "0"))
	double Reach = 300.0;

	/** Whether a click on its actor presses it. The player controller must have click events on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	bool bPressOnClick = true;

	/** Whether a player who begins to overlap its actor presses it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	bool bPressOnOverlap = false;

private:
	bool CallTarget() const;

	UFUNCTION()
	void HandleClick(AActor* TouchedActor, FKey ButtonPressed);

	UFUNCTION()
	void HandleOverlap(AActor* OverlappedActor, AActor* OtherActor);
};
