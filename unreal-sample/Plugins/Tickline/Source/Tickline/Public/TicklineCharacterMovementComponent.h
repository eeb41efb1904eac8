#pragma once

#include "CoreMinimal.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "TicklineSavedMove.h"
#include "TicklineCharacterMovementComponent.generated.h"

class FTicklinePlatformRewind;
class USceneComponent;

/**
 * Character movement whose moves carry their platform time. The server, and a client that replays, run each move
 * against the platforms as that client saw them.
 */
UCLASS(ClassGroup = (Tickline), meta = (BlueprintSpawnableComponent))
class TICKLINE_API UTicklineCharacterMovementComponent : public UCharacterMovementComponent
{
	GENERATED_BODY()

public:
	UTicklineCharacterMovementComponent();

	virtual FNetworkPredictionData_Client* GetPredictionData_Client() const override;
	virtual void ServerMove_PerformMovement(const FCharacterNetworkMoveData& MoveData) override;
	virtual bool ForcePositionUpdate(float DeltaTime) override;
	virtual void ClientHandleMoveResponse(const FCharacterMoveResponseDataContainer& MoveResponse) override;
	virtual FVector GetImpartedMovementBaseVelocity() const override;

	/** On its own client: how many corrections the server has sent. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	int32 GetCorrectionCount() const { return Corrections; }

	/** On the server: how many moves claimed a platform time that was not granted. Lag causes this too. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	int32 GetClampedMoveCount() const { return ClampedMoves; }

	/**
	 * The platform that it stands on or has jumped from, or null. OutCarrierTransform is where that was when the
	 * character was where it is now.
	 */
	USceneComponent* GetCarrier(FTransform& OutCarrierTransform) const;

	/** On the server: how far it will have come on its carrier by Time, since the last move that has arrived. */
	FVector GetAdvanceTo(double Time) const;

protected:
	virtual void PerformMovement(float DeltaTime) override;
	virtual void OnMovementModeChanged(EMovementMode PreviousMovementMode, uint8 PreviousCustomMode) override;
	virtual bool ClientUpdatePositionAfterServerUpdate() override;
	virtual void CallServerMovePacked(const FSavedMove_Character* NewMove, const FSavedMove_Character* PendingMove,
		const FSavedMove_Character* OldMove) override;

private:
	friend class FTicklineSavedMove;

	FBox GetSurroundings() const;
	USceneComponent* FindCarrierUnderfoot() const;
	double ClampMoveTime(double Claimed, float DeltaTime);
	void RunMoveAt(double Time, TFunctionRef<void()> Move);
	void StayOnBase();
	void PrepareReplay(double Time);

	TTicklineMoveDataContainer<FTicklineMoveData> TicklineMoveData;

	/** The platform time of the move that is being run, unless that is the present, and of the one before. */
	TOptional<double> MoveTime;
	TOptional<double> LastMoveTime;

	/** While it falls: the velocity that it had from the platform that it left. */
	FVector InheritedVelocity = FVector::ZeroVector;
	TWeakObjectPtr<USceneComponent> LastCarrier;
	FTransform LastCarrierTransform;

	FTicklinePlatformRewind* Replay = nullptr;
	bool bIsBeingCorrected = false;
	int32 Corrections = 0;
	int32 ClampedMoves = 0;
};
