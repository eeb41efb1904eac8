#pragma once

#include "Components/ActorComponent.h"

struct FHitResult;

/// Sockets are not simulated, and a component is static until it is told otherwise.
class USceneComponent : public UActorComponent {
    STANDIN_CLASS(USceneComponent, UActorComponent)

    virtual void SetMobility(EComponentMobility::Type NewMobility) { Mobility = NewMobility; }
    void SetupAttachment(USceneComponent *Parent);
    bool AttachToComponent(USceneComponent *Parent, const FAttachmentTransformRules &Rules);
    USceneComponent *GetAttachParent() const { return AttachParent; }
    FName GetAttachSocketName() const { return NAME_None; }
    const TArray<TObjectPtr<USceneComponent>> &GetAttachChildren() const { return AttachChildren; }
    virtual FTransform GetSocketTransform(FName) const { return ToWorld; }

    const FTransform &GetComponentTransform() const { return ToWorld; }
    FVector GetComponentLocation() const { return ToWorld.GetLocation(); }
    FQuat GetComponentQuat() const { return ToWorld.GetRotation(); }
    FVector GetComponentScale() const { return ToWorld.GetScale3D(); }
    virtual FBoxSphereBounds CalcBounds(const FTransform &LocalToWorld) const {
        return {LocalToWorld.GetLocation(), FVector(0)};
    }

    void SetRelativeLocation(FVector Location);
    void SetRelativeRotation(FRotator Rotation);
    void SetRelativeScale3D(FVector Scale);
    void SetWorldScale3D(FVector Scale);
    void SetWorldLocationAndRotation(FVector Location, const FQuat &Rotation, bool bSweep = false,
                                     FHitResult *OutSweepHitResult = nullptr,
                                     ETeleportType Teleport = ETeleportType::None);
    void SetRelativeLocation_Direct(const FVector Location);
    void SetRelativeRotation_Direct(const FRotator Rotation);
    void UpdateComponentToWorld(EUpdateTransformFlags Flags = EUpdateTransformFlags::None,
                                ETeleportType Teleport = ETeleportType::None);

    TEnumAsByte<EComponentMobility::Type> Mobility = EComponentMobility::Static;
    FVector ComponentVelocity = FVector::ZeroVector;

    FTransform StandInRelative;
    /// How often it was moved in a way that raises overlap events.
    int StandInOverlapUpdates = 0;

private:
    FTransform ToWorld;
    USceneComponent *AttachParent = nullptr;
    TArray<TObjectPtr<USceneComponent>> AttachChildren;
};
