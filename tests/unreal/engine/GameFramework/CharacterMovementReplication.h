#pragma once

#include "CoreMinimal.h"

class FSavedMove_Character;
class UCharacterMovementComponent;
class UPackageMap;
class UPrimitiveComponent;

struct FCharacterNetworkMoveData {
    enum class ENetworkMoveType { NewMove, PendingMove, OldMove };

    virtual ~FCharacterNetworkMoveData() = default;
    virtual void ClientFillNetworkMoveData(const FSavedMove_Character &ClientMove,
                                           ENetworkMoveType MoveType);
    virtual bool Serialize(UCharacterMovementComponent &CharacterMovement, FArchive &Ar,
                           UPackageMap *PackageMap, ENetworkMoveType MoveType);

    ENetworkMoveType NetworkMoveType = ENetworkMoveType::NewMove;
    float TimeStamp = 0;
    FVector Acceleration = FVector(0);
    /// Relative to the base, if that can move.
    FVector Location = FVector(0);
    uint8 CompressedMoveFlags = 0;
    uint8 MovementMode = 0;
    UPrimitiveComponent *MovementBase = nullptr;
};

struct FCharacterNetworkMoveDataContainer {
    FCharacterNetworkMoveDataContainer() = default;
    FCharacterNetworkMoveDataContainer(const FCharacterNetworkMoveDataContainer &) = delete;
    virtual ~FCharacterNetworkMoveDataContainer() = default;

    /// In the order in which the server runs them.
    FCharacterNetworkMoveData *StandInMove(int Index) const {
        return Index == 0 ? OldMoveData : Index == 1 ? PendingMoveData : NewMoveData;
    }

protected:
    FCharacterNetworkMoveData *NewMoveData = &BaseDefaultMoveData[0];
    FCharacterNetworkMoveData *PendingMoveData = &BaseDefaultMoveData[1];
    FCharacterNetworkMoveData *OldMoveData = &BaseDefaultMoveData[2];

private:
    FCharacterNetworkMoveData BaseDefaultMoveData[3];
};

struct FClientAdjustment {
    float TimeStamp = 0;
    FVector NewLoc = FVector(0), NewVel = FVector(0);
    UPrimitiveComponent *NewBase = nullptr;
    bool bAckGoodMove = false, bBaseRelativePosition = false;
    uint8 MovementMode = 0;
};

struct FCharacterMoveResponseDataContainer {
    bool IsCorrection() const { return !ClientAdjustment.bAckGoodMove; }

    FClientAdjustment ClientAdjustment;
};
