#pragma once

#include "Components/SceneComponent.h"

/// Its shape is a box, whose half sizes are scaled by the component.
class UPrimitiveComponent : public USceneComponent {
    STANDIN_CLASS(UPrimitiveComponent, USceneComponent)

    virtual void SetCollisionEnabled(ECollisionEnabled::Type NewType) {
        bStandInCollides = NewType != ECollisionEnabled::NoCollision;
    }
    bool IsCollisionEnabled() const { return bStandInCollides; }
    void SetOwnerNoSee(bool) {}
    FBoxSphereBounds CalcBounds(const FTransform &LocalToWorld) const override;

    FVector StandInExtent = FVector(0);
    bool bStandInCollides = true;
    /// A pawn's capsule is found by overlaps, and stops neither traces nor other pawns.
    bool bStandInIsPawn = false;
};
