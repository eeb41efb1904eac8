#pragma once

#include "GameFramework/Actor.h"

class AController;

class APawn : public AActor {
    STANDIN_CLASS(APawn, AActor)

    APawn() { bReplicates = true; }

    AController *GetController() const { return Controller; }
    FRotator GetControlRotation() const;
    virtual FVector GetPawnViewLocation() const { return GetActorLocation() + FVector(0, 0, 64); }
    bool IsLocallyControlled() const;
    virtual void AddMovementInput(FVector Direction, float Scale = 1, bool = false) {
        StandInInput += Direction * Scale;
    }
    virtual void AddControllerYawInput(float) {}
    virtual void AddControllerPitchInput(float) {}

    TObjectPtr<AController> Controller;
    FVector StandInInput = FVector(0);
};
