#pragma once

#include "GameFramework/Pawn.h"

class UCapsuleComponent;
class UCharacterMovementComponent;
class UPrimitiveComponent;
class USkeletalMeshComponent;

class ACharacter : public APawn {
    STANDIN_CLASS(ACharacter, APawn)

    ACharacter(const FObjectInitializer &ObjectInitializer = FObjectInitializer::Get());

    static const FName CharacterMovementComponentName;

    UCharacterMovementComponent *GetCharacterMovement() const { return CharacterMovement; }
    UCapsuleComponent *GetCapsuleComponent() const { return CapsuleComponent; }
    USkeletalMeshComponent *GetMesh() const { return Mesh; }
    UPrimitiveComponent *GetMovementBase() const { return StandInBase; }
    FVector GetVelocity() const override;
    virtual void Jump() { bPressedJump = true; }
    virtual void LaunchCharacter(FVector LaunchVelocity, bool bXYOverride, bool bZOverride);

    bool bPressedJump = false;
    UPrimitiveComponent *StandInBase = nullptr;

private:
    USkeletalMeshComponent *Mesh;
    UCharacterMovementComponent *CharacterMovement;
    UCapsuleComponent *CapsuleComponent;
};
