// How a character's moves are saved, sent, checked and replayed, with the engine's default
// settings.
#include "Components/PrimitiveComponent.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "StandIn/Reflection.h"

namespace Moves {
constexpr double MaxAcceleration = 2048, MaxPositionErrorSquared = 3, LargeCorrection = 15;
constexpr double TimeBetweenAcks = 0.1, TimeBetweenAdjustments = 0.1, TimeBetweenLargeOnes = 0.05;
constexpr double MaxClientUpdateInterval = 0.25;
constexpr float ClientNetSendMoveDeltaTime = 0.0166f, MaxMoveDeltaTime = 0.125f;
constexpr int32 MaxSavedMoveCount = 96;

/// A location is sent relative to a base only if that can move.
static bool IsRelative(const UPrimitiveComponent *Base) {
    return Base && Base->Mobility == EComponentMobility::Movable;
}

static FVector RelativeTo(const UPrimitiveComponent *Base, const FVector &World) {
    return IsRelative(Base) ? Base->GetComponentTransform().InverseTransformPositionNoScale(World)
                            : World;
}

static FVector InWorld(const UPrimitiveComponent *Base, const FVector &Sent) {
    return IsRelative(Base) ? Base->GetComponentTransform().TransformPositionNoScale(Sent) : Sent;
}

static FVector Rounded(const FVector &V, double Parts) {
    return FVector(std::round(V.X * Parts), std::round(V.Y * Parts), std::round(V.Z * Parts)) /
           Parts;
}

static void WireRounded(FArchive &Ar, FVector &V, double Parts) {
    for (int Axis = 0; Axis < 3; ++Axis) {
        int32 Whole = Ar.IsLoading() ? 0 : static_cast<int32>(std::lround(V[Axis] * Parts));
        StandIn::Wire(Ar, Whole);
        V[Axis] = Whole * (1 / Parts);
    }
}
} // namespace Moves

void FSavedMove_Character::SetMoveFor(ACharacter *C, float InDeltaTime, FVector const &NewAccel,
                                      FNetworkPredictionData_Client_Character &ClientData) {
    const UCharacterMovementComponent &Movement = *C->GetCharacterMovement();
    TimeStamp = ClientData.CurrentTimeStamp;
    DeltaTime = InDeltaTime;
    Acceleration = Moves::Rounded(NewAccel, 10);
    bPressedJump = C->bPressedJump;
    StartLocation = C->GetActorLocation();
    StartVelocity = Movement.Velocity;
    StartPackedMovementMode = Movement.PackNetworkMovementMode();
    StartBase = C->GetMovementBase();
    StartBaseLocation = Movement.OldBaseLocation;
    StartBaseRotation = Movement.OldBaseQuat;
}

void FSavedMove_Character::PostUpdate(ACharacter *C, EPostUpdateMode) {
    EndBase = C->GetMovementBase();
    EndPackedMovementMode = C->GetCharacterMovement()->PackNetworkMovementMode();
    SavedLocation = C->GetActorLocation();
    SavedRelativeLocation = Moves::RelativeTo(EndBase.Get(), SavedLocation);
    SavedVelocity = C->GetVelocity();
}

bool FSavedMove_Character::CanCombineWith(const FSavedMovePtr &NewMove, ACharacter *,
                                          float MaxDelta) const {
    return !bPressedJump && !NewMove->bPressedJump && DeltaTime + NewMove->DeltaTime < MaxDelta &&
           Acceleration.Equals(NewMove->Acceleration, 1) &&
           StartVelocity.IsZero() == NewMove->StartVelocity.IsZero() &&
           StartPackedMovementMode == NewMove->StartPackedMovementMode &&
           StartBase.Get() == NewMove->StartBase.Get();
}

bool FSavedMove_Character::IsImportantMove(const FSavedMovePtr &LastAckedMove) const {
    return bPressedJump != LastAckedMove->bPressedJump ||
           EndPackedMovementMode != LastAckedMove->EndPackedMovementMode ||
           !Acceleration.Equals(LastAckedMove->Acceleration, Moves::MaxAcceleration / 4);
}

int32 FNetworkPredictionData_Client_Character::GetSavedMoveIndex(float TimeStamp) const {
    return SavedMoves.IndexOfByPredicate(
        [=](const FSavedMovePtr &Move) { return Move->TimeStamp == TimeStamp; });
}

void FCharacterNetworkMoveData::ClientFillNetworkMoveData(const FSavedMove_Character &ClientMove,
                                                          ENetworkMoveType) {
    TimeStamp = ClientMove.TimeStamp;
    Acceleration = ClientMove.Acceleration;
    CompressedMoveFlags = ClientMove.bPressedJump;
    MovementMode = ClientMove.EndPackedMovementMode;
    MovementBase = Moves::IsRelative(ClientMove.EndBase.Get()) ? ClientMove.EndBase.Get() : nullptr;
    Location = ClientMove.SavedRelativeLocation;
}

bool FCharacterNetworkMoveData::Serialize(UCharacterMovementComponent &, FArchive &Ar,
                                          UPackageMap *, ENetworkMoveType MoveType) {
    NetworkMoveType = MoveType;
    StandIn::Wire(Ar, TimeStamp);
    Moves::WireRounded(Ar, Acceleration, 10);
    Moves::WireRounded(Ar, Location, 100);
    StandIn::Wire(Ar, CompressedMoveFlags);
    if (MoveType == ENetworkMoveType::NewMove) {
        StandIn::Wire(Ar, MovementMode);
        StandIn::Wire(Ar, MovementBase);
    }
    return !Ar.IsError();
}

FNetworkPredictionData_Client *UCharacterMovementComponent::GetPredictionData_Client() const {
    if (!ClientPredictionData)
        ClientPredictionData = new FNetworkPredictionData_Client_Character(*this);
    return ClientPredictionData;
}

FNetworkPredictionData_Client_Character *
UCharacterMovementComponent::GetPredictionData_Client_Character() const {
    return static_cast<FNetworkPredictionData_Client_Character *>(GetPredictionData_Client());
}

void UCharacterMovementComponent::TickComponent(float DeltaTime, ELevelTick,
                                                FActorComponentTickFunction *) {
    const FVector Input = std::exchange(CharacterOwner->StandInInput, FVector(0));
    const bool bIsRemotePlayer =
        CharacterOwner->Controller && !CharacterOwner->IsLocallyControlled();
    if (GetOwnerRole() == ROLE_SimulatedProxy) {
        // Between updates, a proxy carries on by its last velocity.
        Teleport(UpdatedComponent->GetComponentLocation() + Velocity * DeltaTime);
    } else if (bIsRemotePlayer) {
        UpdateBasedMovement(DeltaTime);
        SaveBaseLocation();
        const double Silence = GetWorld()->StandInSeconds - StandInServerData.ServerTimeStamp;
        if (StandInServerData.ServerTimeStamp > 0 && Silence > Moves::MaxClientUpdateInterval) {
            ForcePositionUpdate(std::min(static_cast<float>(Silence), Moves::MaxMoveDeltaTime));
            StandInServerData.ServerTimeStamp = GetWorld()->StandInSeconds;
        }
    } else {
        if (GetOwnerRole() == ROLE_AutonomousProxy)
            ClientUpdatePositionAfterServerUpdate();
        CheckJumpInput();
        Acceleration = Input.GetClampedToMaxSize(1) * Moves::MaxAcceleration;
        GetOwnerRole() == ROLE_Authority ? PerformMovement(DeltaTime)
                                         : ReplicateMoveToServer(DeltaTime, Acceleration);
    }
}

void UCharacterMovementComponent::ReplicateMoveToServer(float DeltaTime,
                                                        const FVector &NewAcceleration) {
    FNetworkPredictionData_Client_Character &Data = *GetPredictionData_Client_Character();
    const float Before = std::exchange(Data.CurrentTimeStamp, Data.CurrentTimeStamp + DeltaTime);
    FSavedMovePtr OldMove;
    for (int32 Index = 0;
         Data.LastAckedMove.IsValid() && Index < Data.SavedMoves.Num() - 1 && !OldMove.IsValid();
         ++Index) {
        if (Data.SavedMoves[Index]->IsImportantMove(Data.LastAckedMove))
            OldMove = Data.SavedMoves[Index];
    }
    if (Data.SavedMoves.Num() >= Moves::MaxSavedMoveCount) {
        Data.SavedMoves.Reset();
        Data.PendingMove = FSavedMovePtr();
    }

    const FSavedMovePtr Move = Data.AllocateNewMove();
    Move->Clear();
    Move->SetMoveFor(CharacterOwner,
                     std::min(Data.CurrentTimeStamp - Before, Moves::MaxMoveDeltaTime),
                     NewAcceleration, Data);
    if (Data.PendingMove.IsValid() &&
        Data.PendingMove->CanCombineWith(Move, CharacterOwner, Moves::MaxMoveDeltaTime)) {
        // The pending move is undone, and both are made as one.
        const FSavedMovePtr Undone = std::exchange(Data.PendingMove, FSavedMovePtr());
        Teleport(Move->StartLocation = Undone->StartLocation);
        Velocity = Move->StartVelocity = Undone->StartVelocity;
        OldBaseLocation = Move->StartBaseLocation = Undone->StartBaseLocation;
        OldBaseQuat = Move->StartBaseRotation = Undone->StartBaseRotation;
        Move->DeltaTime += Undone->DeltaTime;
        Data.SavedMoves.RemoveAt(Data.SavedMoves.Num() - 1);
    }
    Acceleration = Move->Acceleration;
    PerformMovement(Move->DeltaTime);
    Move->PostUpdate(CharacterOwner, FSavedMove_Character::PostUpdate_Record);
    ++StandInMoves;
    if (!CharacterOwner->IsReplicatingMovement())
        return;

    Data.SavedMoves.Add(Move);
    if (!Data.PendingMove.IsValid() &&
        Data.CurrentTimeStamp - Data.ClientUpdateRealTime < Moves::ClientNetSendMoveDeltaTime) {
        Data.PendingMove = Move;
        return;
    }
    Data.ClientUpdateRealTime = Data.CurrentTimeStamp;
    CallServerMovePacked(Move.Get(), Data.PendingMove.Get(), OldMove.Get());
    Data.PendingMove = FSavedMovePtr();
}

void UCharacterMovementComponent::CallServerMovePacked(const FSavedMove_Character *NewMove,
                                                       const FSavedMove_Character *PendingMove,
                                                       const FSavedMove_Character *OldMove) {
    FArchive Writer;
    int Index = 0;
    for (const FSavedMove_Character *Move : {OldMove, PendingMove, NewMove}) {
        const auto Type = static_cast<FCharacterNetworkMoveData::ENetworkMoveType>(2 - Index);
        FCharacterNetworkMoveData &MoveData = *MoveContainer->StandInMove(Index++);
        bool bPresent = Move != nullptr;
        StandIn::Wire(Writer, bPresent);
        if (!bPresent)
            continue;
        MoveData.ClientFillNetworkMoveData(*Move, Type);
        if (StandInTamper)
            StandInTamper(MoveData);
        check(MoveData.Serialize(*this, Writer, nullptr, Type));
    }
    StandIn::SendCall(*this, {true, false}, Writer.StandInBytes,
                      [](UObject &Server, FArchive &Reader) {
                          static_cast<UCharacterMovementComponent &>(Server).ReceiveMoves(Reader);
                      });
}

// Each move runs as it arrives, before anything ticks.
void UCharacterMovementComponent::ReceiveMoves(FArchive &Reader) {
    for (int Index = 0; Index < 3; ++Index) {
        const auto Type = static_cast<FCharacterNetworkMoveData::ENetworkMoveType>(2 - Index);
        FCharacterNetworkMoveData &MoveData = *MoveContainer->StandInMove(Index);
        bool bPresent = false;
        StandIn::Wire(Reader, bPresent);
        if (bPresent && MoveData.Serialize(*this, Reader, nullptr, Type))
            ServerMove_PerformMovement(MoveData);
    }
}

bool UCharacterMovementComponent::IsClientTimeStampValid(
    float TimeStamp, const FNetworkPredictionData_Server_Character &ServerData,
    bool &bTimeStampResetDetected) const {
    bTimeStampResetDetected = false;
    return TimeStamp > ServerData.CurrentClientTimeStamp;
}

// Lost moves are not made up: the next one lasts longer.
void UCharacterMovementComponent::ServerMove_PerformMovement(
    const FCharacterNetworkMoveData &MoveData) {
    bool bReset = false;
    if (!IsClientTimeStampValid(MoveData.TimeStamp, StandInServerData, bReset))
        return;
    const float Before =
        std::exchange(StandInServerData.CurrentClientTimeStamp, MoveData.TimeStamp);
    StandInServerData.ServerTimeStamp = GetWorld()->StandInSeconds;
    MoveAutonomous(MoveData.TimeStamp,
                   std::min(MoveData.TimeStamp - Before, Moves::MaxMoveDeltaTime),
                   MoveData.CompressedMoveFlags, MoveData.Acceleration);
    if (MoveData.NetworkMoveType == FCharacterNetworkMoveData::ENetworkMoveType::NewMove)
        CheckClientError(MoveData);
}

bool UCharacterMovementComponent::ForcePositionUpdate(float DeltaTime) {
    StandInServerData.CurrentClientTimeStamp += DeltaTime;
    PerformMovement(DeltaTime);
    return true;
}

void UCharacterMovementComponent::MoveAutonomous(float, float DeltaTime, uint8 CompressedFlags,
                                                 const FVector &NewAccel) {
    CharacterOwner->bPressedJump = CompressedFlags != 0;
    CheckJumpInput();
    Acceleration = NewAccel.GetClampedToMaxSize(Moves::MaxAcceleration + 0.1);
    PerformMovement(DeltaTime);
}

void UCharacterMovementComponent::CheckClientError(const FCharacterNetworkMoveData &MoveData) {
    const FVector Location = UpdatedComponent->GetComponentLocation();
    const double Error =
        FVector::Dist(Location, Moves::InWorld(MoveData.MovementBase, MoveData.Location));
    FClientAdjustment &Answer = StandInServerData.PendingAdjustment;
    Answer.TimeStamp = MoveData.TimeStamp;
    Answer.bAckGoodMove = Error * Error <= Moves::MaxPositionErrorSquared &&
                          MoveData.MovementMode == PackNetworkMovementMode();
    Answer.NewBase = GetMovementBase();
    Answer.bBaseRelativePosition = Moves::IsRelative(Answer.NewBase);
    Answer.NewLoc = Moves::RelativeTo(Answer.NewBase, Location);
    Answer.NewVel = Velocity;
    Answer.MovementMode = PackNetworkMovementMode();
    bLargeCorrection = Error > Moves::LargeCorrection;
    ++StandInChecked;
    StandInWrong += !Answer.bAckGoodMove;
}

void UCharacterMovementComponent::SendClientAdjustment() {
    FClientAdjustment Answer = std::exchange(StandInServerData.PendingAdjustment, {});
    double &LastTime = Answer.bAckGoodMove ? LastAckTime : LastAdjustmentTime;
    const double Wait = Answer.bAckGoodMove ? Moves::TimeBetweenAcks
                        : bLargeCorrection  ? Moves::TimeBetweenLargeOnes
                                            : Moves::TimeBetweenAdjustments;
    if (Answer.TimeStamp == 0 || GetWorld()->StandInSeconds - LastTime <= Wait)
        return;
    LastTime = GetWorld()->StandInSeconds;
    FArchive Writer;
    StandIn::Wire(Writer, Answer.NewBase);
    StandIn::SendCall(
        *this, {false, false}, Writer.StandInBytes, [Answer](UObject &Client, FArchive &Reader) {
            FCharacterMoveResponseDataContainer Response{Answer};
            StandIn::Wire(Reader, Response.ClientAdjustment.NewBase);
            static_cast<UCharacterMovementComponent &>(Client).ClientHandleMoveResponse(Response);
        });
}

void UCharacterMovementComponent::ClientHandleMoveResponse(
    const FCharacterMoveResponseDataContainer &MoveResponse) {
    const FClientAdjustment &Answer = MoveResponse.ClientAdjustment;
    FNetworkPredictionData_Client_Character &Data = *GetPredictionData_Client_Character();
    const int32 Index = Data.GetSavedMoveIndex(Answer.TimeStamp);
    if (Index == INDEX_NONE || (Answer.bBaseRelativePosition && !Answer.NewBase))
        return;
    Data.LastAckedMove = Data.SavedMoves[Index];
    Data.SavedMoves.RemoveAt(0, Index + 1);
    if (Answer.bAckGoodMove)
        return;
    Teleport(Moves::InWorld(Answer.NewBase, Answer.NewLoc));
    ApplyNetworkMovementMode(Answer.MovementMode);
    Velocity = Answer.NewVel;
    SetBase(Answer.NewBase);
    SaveBaseLocation();
    Data.bUpdatePosition = true;
    ++StandInCorrections;
}

bool UCharacterMovementComponent::ClientUpdatePositionAfterServerUpdate() {
    FNetworkPredictionData_Client_Character &Data = *GetPredictionData_Client_Character();
    if (!std::exchange(Data.bUpdatePosition, false))
        return false;
    const TGuardValue<bool> KeepsInput(CharacterOwner->bPressedJump, false);
    for (const FSavedMovePtr &Move : Data.SavedMoves) {
        Move->PrepMoveFor(CharacterOwner);
        MoveAutonomous(Move->TimeStamp, Move->DeltaTime, Move->bPressedJump, Move->Acceleration);
        Move->PostUpdate(CharacterOwner, FSavedMove_Character::PostUpdate_Replay);
    }
    // A pending move has a new start now, so it may no longer be undone.
    if (Data.PendingMove.IsValid())
        Data.PendingMove->StartPackedMovementMode = MOVE_None;
    return !Data.SavedMoves.IsEmpty();
}
