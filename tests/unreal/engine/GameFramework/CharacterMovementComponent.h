#pragma once

// A model of networked character movement, after Epic's "Understanding Networked Movement" and the
// remarks of the API reference. A character walks, jumps and falls among upright boxes.

#include "Components/ActorComponent.h"
#include "Engine/HitResult.h"
#include "GameFramework/CharacterMovementReplication.h"

class ACharacter;
class FNetworkPredictionData_Client_Character;
class USceneComponent;

using FSavedMovePtr = TSharedPtr<FSavedMove_Character>;

class FSavedMove_Character {
public:
    enum EPostUpdateMode { PostUpdate_Record, PostUpdate_Replay };

    virtual ~FSavedMove_Character() = default;
    virtual void Clear() {}
    virtual void SetMoveFor(ACharacter *C, float InDeltaTime, FVector const &NewAccel,
                            FNetworkPredictionData_Client_Character &ClientData);
    virtual void PrepMoveFor(ACharacter *) {}
    virtual void PostUpdate(ACharacter *C, EPostUpdateMode PostUpdateMode);
    virtual bool CanCombineWith(const FSavedMovePtr &NewMove, ACharacter *InCharacter,
                                float MaxDelta) const;
    virtual bool IsImportantMove(const FSavedMovePtr &LastAckedMove) const;

    float TimeStamp = 0, DeltaTime = 0;
    bool bPressedJump = false, bOldTimeStampBeforeReset = false;
    FVector Acceleration = FVector(0);
    FVector StartLocation = FVector(0), StartVelocity = FVector(0);
    FVector StartBaseLocation = FVector(0);
    FQuat StartBaseRotation = FQuat::Identity;
    FVector SavedLocation = FVector(0), SavedRelativeLocation = FVector(0);
    FVector SavedVelocity = FVector(0);
    uint8 StartPackedMovementMode = 0, EndPackedMovementMode = 0;
    TWeakObjectPtr<UPrimitiveComponent> StartBase, EndBase;
};

class FNetworkPredictionData_Client {
public:
    virtual ~FNetworkPredictionData_Client() = default;
};

class FNetworkPredictionData_Client_Character : public FNetworkPredictionData_Client {
public:
    FNetworkPredictionData_Client_Character(const UCharacterMovementComponent &) {}

    virtual FSavedMovePtr AllocateNewMove() { return FSavedMovePtr(new FSavedMove_Character); }
    int32 GetSavedMoveIndex(float TimeStamp) const;

    TArray<FSavedMovePtr> SavedMoves;
    FSavedMovePtr PendingMove, LastAckedMove;
    float CurrentTimeStamp = 0, ClientUpdateRealTime = 0;
    bool bUpdatePosition = false;
};

class FNetworkPredictionData_Server_Character {
public:
    float CurrentClientTimeStamp = 0;
    /// When the last move came, by the world's time.
    double ServerTimeStamp = 0;
    FClientAdjustment PendingAdjustment;
};

class UCharacterMovementComponent : public UActorComponent {
    STANDIN_CLASS(UCharacterMovementComponent, UActorComponent)

    UCharacterMovementComponent();
    ~UCharacterMovementComponent() override { delete ClientPredictionData; }

    void TickComponent(float DeltaTime, ELevelTick TickType,
                       FActorComponentTickFunction *ThisTickFunction) override;
    virtual bool IsFalling() const { return MovementMode == MOVE_Falling; }
    virtual void SetMovementMode(EMovementMode NewMovementMode, uint8 NewCustomMode = 0);
    virtual uint8 PackNetworkMovementMode() const { return static_cast<uint8>(MovementMode); }
    virtual void ApplyNetworkMovementMode(const uint8 ReceivedMode) {
        SetMovementMode(static_cast<EMovementMode>(ReceivedMode));
    }
    virtual void UpdateProxyAcceleration() { Acceleration = Velocity.GetSafeNormal(); }
    FVector GetCurrentAcceleration() const { return Acceleration; }
    UPrimitiveComponent *GetMovementBase() const;
    virtual FVector GetImpartedMovementBaseVelocity() const;
    virtual void UpdateBasedMovement(float DeltaSeconds);
    virtual void SaveBaseLocation();
    bool SafeMoveUpdatedComponent(const FVector &Delta, const FQuat &NewRotation, bool bSweep,
                                  FHitResult &OutHit);

    virtual FNetworkPredictionData_Client *GetPredictionData_Client() const;
    FNetworkPredictionData_Client_Character *GetPredictionData_Client_Character() const;
    FNetworkPredictionData_Server_Character *GetPredictionData_Server_Character() const {
        return &StandInServerData;
    }
    void SetNetworkMoveDataContainer(FCharacterNetworkMoveDataContainer &PersistentDataStorage) {
        MoveContainer = &PersistentDataStorage;
    }
    virtual void ServerMove_PerformMovement(const FCharacterNetworkMoveData &MoveData);
    virtual void ClientHandleMoveResponse(const FCharacterMoveResponseDataContainer &MoveResponse);
    virtual bool ForcePositionUpdate(float DeltaTime);
    virtual void SendClientAdjustment();

    TObjectPtr<USceneComponent> UpdatedComponent;
    FVector Velocity = FVector(0);
    FVector PendingLaunchVelocity = FVector(0);
    TEnumAsByte<EMovementMode> MovementMode = MOVE_Falling;
    ENetworkSmoothingMode NetworkSmoothingMode = ENetworkSmoothingMode::Exponential;
    bool bImpartBaseVelocityX = true, bImpartBaseVelocityY = true, bImpartBaseVelocityZ = true;
    bool bImpartBaseAngularVelocity = true;
    FVector OldBaseLocation = FVector(0);
    FQuat OldBaseQuat = FQuat::Identity;

    /// The server's count of the moves whose result it has checked, and of those that were wrong.
    int StandInChecked = 0, StandInWrong = 0;
    /// The client's count of the moves that it has made, and of the corrections that it got.
    int StandInMoves = 0, StandInCorrections = 0;
    mutable FNetworkPredictionData_Server_Character StandInServerData;
    /// Lets a test edit each move as it leaves.
    std::function<void(FCharacterNetworkMoveData &)> StandInTamper;

protected:
    void BeginPlay() override;
    virtual void PerformMovement(float DeltaTime);
    virtual void OnMovementModeChanged(EMovementMode PreviousMovementMode,
                                       uint8 PreviousCustomMode);
    virtual void MoveAutonomous(float ClientTimeStamp, float DeltaTime, uint8 CompressedFlags,
                                const FVector &NewAccel);
    virtual void ReplicateMoveToServer(float DeltaTime, const FVector &NewAcceleration);
    virtual void CallServerMovePacked(const FSavedMove_Character *NewMove,
                                      const FSavedMove_Character *PendingMove,
                                      const FSavedMove_Character *OldMove);
    virtual bool ClientUpdatePositionAfterServerUpdate();
    bool IsClientTimeStampValid(float TimeStamp,
                                const FNetworkPredictionData_Server_Character &ServerData,
                                bool &bTimeStampResetDetected) const;

    TObjectPtr<ACharacter> CharacterOwner;
    FVector Acceleration = FVector(0);
    mutable FNetworkPredictionData_Client_Character *ClientPredictionData = nullptr;

private:
    void CheckJumpInput();
    void SetBase(UPrimitiveComponent *NewBase);
    void Teleport(const FVector &Location);
    void Slide(const FVector &Delta);
    bool SnapToFloor(double Above, double Below);
    void PhysWalking(double Seconds);
    void PhysFalling(double Seconds);
    void ReceiveMoves(FArchive &Reader);
    void CheckClientError(const FCharacterNetworkMoveData &MoveData);

    FCharacterNetworkMoveDataContainer DefaultMoveContainer;
    FCharacterNetworkMoveDataContainer *MoveContainer = &DefaultMoveContainer;
    double LastAckTime = -1, LastAdjustmentTime = -1;
    bool bLargeCorrection = false;
};
