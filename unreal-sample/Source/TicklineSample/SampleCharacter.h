#pragma once

#include "CoreMinimal.h"
#include "TicklineCharacter.h"
#include "TicklineTypes.h"
#include "SampleCharacter.generated.h"

class APlayerController;

/** A shot as the player's own machine had it. */
USTRUCT()
struct FSampleShot
{
	GENERATED_BODY()

	UPROPERTY()
	int32 Number = 0;

	UPROPERTY()
	FTicklineView View = FTicklineView();

	UPROPERTY()
	FVector Start = FVector::ZeroVector;

	UPROPERTY()
	FVector Direction = FVector::ZeroVector;
};

/**
 * W, A, S and D walk, the mouse looks, Space jumps, E presses a button and the left mouse button shoots. Keys are
 * polled, to need no assets.
 */
UCLASS()
class ASampleCharacter : public ATicklineCharacter
{
	GENERATED_BODY()

public:
	explicit ASampleCharacter(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	virtual void Tick(float DeltaSeconds) override;

private:
	void PressButtons(APlayerController& Player) const;

	UFUNCTION(Server, Unreliable)
	void ServerShoot(const FSampleShot& Shot);

	FSampleShot ShotToSend;
	int32 LastJudgedShot = 0;
};
