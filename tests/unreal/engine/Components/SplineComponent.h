#pragma once

#include "Components/PrimitiveComponent.h"

namespace ESplineCoordinateSpace {
enum Type : int { Local, World };
}

/// Cubic Hermite pieces with automatic tangents. As in the engine, distances are floats, and come
/// from a coarse table.
class USplineComponent : public UPrimitiveComponent {
    STANDIN_CLASS(USplineComponent, UPrimitiveComponent)

    void SetSplinePoints(const TArray<FVector> &InPoints, ESplineCoordinateSpace::Type Space,
                         bool bUpdateSpline = true);
    void SetClosedLoop(bool bInClosedLoop, bool = true) { bClosedLoop = bInClosedLoop; }
    bool IsClosedLoop() const { return bClosedLoop; }
    int32 GetNumberOfSplinePoints() const { return Points.Num(); }
    float GetDistanceAlongSplineAtSplinePoint(int32 PointIndex) const;
    float GetSplineLength() const {
        return GetDistanceAlongSplineAtSplinePoint(Points.Num() - (bClosedLoop ? 0 : 1));
    }
    FVector GetLocationAtSplineInputKey(float InKey, ESplineCoordinateSpace::Type Space) const;

private:
    TArray<FVector> Points = {FVector(0), FVector(100, 0, 0)};
    bool bClosedLoop = false;
};
