#pragma once

#include "GameFramework/Actor.h"
#include "InputCoreTypes.h"

class APlayerState;

class AController : public AActor {
    STANDIN_CLASS(AController, AActor)

    virtual bool IsLocalController() const { return bStandInLocal; }
    APawn *GetPawn() const { return StandInPawn; }

    TObjectPtr<APlayerState> PlayerState;
    APawn *StandInPawn = nullptr;
    FRotator StandInAim = FRotator::ZeroRotator;
    bool bStandInLocal = false;
};

class APlayerController : public AController {
    STANDIN_CLASS(APlayerController, AController)

    APlayerController() { bReplicates = true; }

    AActor *GetViewTarget() const;
    void GetPlayerViewPoint(FVector &Location, FRotator &Rotation) const;
    bool IsInputKeyDown(FKey Key) const { return WasInputKeyJustPressed(Key); }
    bool WasInputKeyJustPressed(FKey Key) const { return Key.StandInCode == StandInPressed; }
    void GetInputMouseDelta(float &DeltaX, float &DeltaY) const { DeltaX = DeltaY = 0; }

    char StandInPressed = 0;
};
