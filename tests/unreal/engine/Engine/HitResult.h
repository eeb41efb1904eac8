#pragma once

#include "UObject/Object.h"

class AActor;
class UPrimitiveComponent;

struct FHitResult {
    FHitResult() = default;
    FHitResult(FVector Start, FVector End) : TraceStart(Start), TraceEnd(End) {}
    FHitResult(AActor *InActor, UPrimitiveComponent *InComponent, const FVector &HitLoc,
               const FVector &HitNorm)
        : Location(HitLoc), ImpactPoint(HitLoc), Normal(HitNorm), ImpactNormal(HitNorm),
          Actor(InActor), Component(InComponent) {}

    AActor *GetActor() const { return Actor; }
    UPrimitiveComponent *GetComponent() const { return Component; }

    float Time = 1, Distance = 0, PenetrationDepth = 0;
    FVector Location = FVector(0), ImpactPoint = FVector(0);
    FVector Normal = FVector(0), ImpactNormal = FVector(0);
    FVector TraceStart = FVector(0), TraceEnd = FVector(0);
    int32 Item = 0;
    bool bBlockingHit = false, bStartPenetrating = false;
    FName BoneName;

private:
    AActor *Actor = nullptr;
    UPrimitiveComponent *Component = nullptr;
};
