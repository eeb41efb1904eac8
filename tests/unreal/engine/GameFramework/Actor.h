#pragma once

#include "Components/ActorComponent.h"
#include "InputCoreTypes.h"

class APawn;
class USceneComponent;

class AActor : public UObject {
    STANDIN_CLASS(AActor, UObject)

    virtual void Tick(float) { StandInLocationInTick = GetActorLocation(); }
    virtual bool ShouldTickIfViewportsOnly() const { return false; }
    virtual void AddTickPrerequisiteComponent(UActorComponent *PrerequisiteComponent) {
        PrerequisiteComponent->bStandInTicksBeforeOwner = true;
    }

    virtual void ForceNetUpdate() {
        FlushNetDormancy();
        bStandInUpdateForced = true;
    }
    void FlushNetDormancy();
    virtual void SetReplicateMovement(bool bInReplicateMovement) {
        bReplicateMovement = bInReplicateMovement;
    }
    void SetReplicatingMovement(bool bInReplicateMovement) {
        bReplicateMovement = bInReplicateMovement;
    }
    void SetReplicates(bool bInReplicates) { bReplicates = bInReplicates; }
    bool IsReplicatingMovement() const { return bReplicateMovement; }
    bool GetIsReplicated() const { return bReplicates; }
    bool HasAuthority() const { return StandInRole == ROLE_Authority; }
    ENetRole GetLocalRole() const { return StandInRole; }
    ENetMode GetNetMode() const;
    /// Distance is not simulated, and a copy stays once it has been sent.
    virtual bool IsNetRelevantFor(const AActor *RealViewer, const AActor *, const FVector &) const {
        return !bOnlyRelevantToOwner || Owner == RealViewer;
    }

    USceneComponent *GetRootComponent() const { return RootComponent; }
    const FTransform &GetActorTransform() const;
    FVector GetActorLocation() const { return GetActorTransform().GetLocation(); }
    FQuat GetActorQuat() const { return GetActorTransform().GetRotation(); }
    FVector GetActorScale3D() const { return GetActorTransform().GetScale3D(); }
    FVector GetActorForwardVector() const { return GetActorQuat().RotateVector({1, 0, 0}); }
    FVector GetActorRightVector() const { return GetActorQuat().RotateVector({0, 1, 0}); }
    virtual FVector GetVelocity() const;
    virtual FBox GetComponentsBoundingBox(bool bNonColliding = false) const;
    bool SetActorLocationAndRotation(FVector NewLocation, const FQuat &NewRotation);
    void SetActorScale3D(FVector NewScale3D);
    void AttachToActor(AActor *ParentActor, const FAttachmentTransformRules &AttachmentRules);
    template <class T, class Allocator>
    void GetComponents(TArray<T *, Allocator> &OutComponents) const {
        for (UActorComponent *Component : StandInComponents) {
            if (T *Found = Cast<T>(Component))
                OutComponents.Add(Found);
        }
    }
    template <class T> T *FindComponentByClass() const {
        for (UActorComponent *Component : StandInComponents) {
            if (T *Found = Cast<T>(Component))
                return Found;
        }
        return nullptr;
    }

#if WITH_EDITOR
    bool GetIsSpatiallyLoaded() const {
        return bIsSpatiallyLoaded;
    }
    void SetIsSpatiallyLoaded(bool bInIsSpatiallyLoaded) {
        check(CanChangeIsSpatiallyLoadedFlag());
        bIsSpatiallyLoaded = bInIsSpatiallyLoaded;
    }
    virtual bool CanChangeIsSpatiallyLoadedFlag() const {
        return true;
    }
#endif

    FActorTickFunction PrimaryActorTick;
    bool bAlwaysRelevant = false;
    bool bOnlyRelevantToOwner = false;
    TEnumAsByte<ENetDormancy> NetDormancy = DORM_Awake;
    StandIn::TEvent<AActor *, AActor *> OnActorBeginOverlap;
    StandIn::TEvent<AActor *, FKey> OnClicked;

    void StandInBeginPlay() {
        BeginPlay();
    }
    void StandInEndPlay() {
        EndPlay(EEndPlayReason::Destroyed);
    }
    std::vector<UActorComponent *> StandInComponents;
    FVector StandInLocationInTick = FVector(0);
    ENetRole StandInRole = ROLE_Authority;
    bool bStandInUpdateForced = false;

    // Mostly unused, but a local of the same name is an error in the engine.
    TObjectPtr<AActor> Owner;
    TObjectPtr<APawn> Instigator;
    int32 Role = 0, Tags = 0, Children = 0, Layers = 0;

protected:
    virtual void BeginPlay();
    virtual void EndPlay(const EEndPlayReason::Type EndPlayReason);

    TObjectPtr<USceneComponent> RootComponent;
    bool bReplicates = false;
#if WITH_EDITORONLY_DATA
    bool bIsSpatiallyLoaded = true;
#endif

private:
    bool bReplicateMovement = true;
};
