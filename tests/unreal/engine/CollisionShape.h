#pragma once

#include "CoreMinimal.h"

/// Every shape is taken as its box.
struct FCollisionShape {
    static FCollisionShape MakeSphere(const float Radius) { return {FVector(Radius)}; }
    static FCollisionShape MakeBox(const FVector &HalfExtent) { return {HalfExtent}; }

    FVector StandInExtent = FVector(0);
};
