#pragma once

#include "Components/PrimitiveComponent.h"

class UCapsuleComponent : public UPrimitiveComponent {
    STANDIN_CLASS(UCapsuleComponent, UPrimitiveComponent)

    UCapsuleComponent() {
        StandInExtent = {34, 34, 88};
        bStandInIsPawn = true;
        Mobility = EComponentMobility::Movable;
    }

    float GetScaledCapsuleRadius() const { return static_cast<float>(StandInExtent.X); }
    float GetScaledCapsuleHalfHeight() const { return static_cast<float>(StandInExtent.Z); }
};
