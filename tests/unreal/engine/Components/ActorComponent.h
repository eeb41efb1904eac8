#pragma once

#include "Engine/EngineBaseTypes.h"
#include "Engine/EngineTypes.h"
#include "UObject/Object.h"

class AActor;

class UActorComponent : public UObject {
    STANDIN_CLASS(UActorComponent, UObject)

    UActorComponent() { PrimaryComponentTick.TickGroup = TG_DuringPhysics; }

    virtual void BeginPlay() { bHasBegunPlay = true; }
    virtual void EndPlay(const EEndPlayReason::Type) { bHasBegunPlay = false; }
    virtual void TickComponent(float, ELevelTick, FActorComponentTickFunction *) {}
    virtual void SetComponentTickEnabled(bool bEnabled) { bStandInTickEnabled = bEnabled; }
    void RegisterComponent();
    bool HasBegunPlay() const { return bHasBegunPlay; }
    bool GetIsReplicated() const { return bReplicates; }
    AActor *GetOwner() const;
    ENetRole GetOwnerRole() const;
    ENetMode GetNetMode() const;

    FActorComponentTickFunction PrimaryComponentTick;
    bool bTickInEditor = false;
    void StandInRegister() { OnRegister(); }
    bool bStandInTickEnabled = true;
    bool bStandInTicksBeforeOwner = false;

protected:
    virtual void OnRegister() {}
    void SetIsReplicatedByDefault(bool bNewReplicates) { bReplicates = bNewReplicates; }

private:
    bool bReplicates = false;
    bool bHasBegunPlay = false;
};
