#pragma once

#include "UObject/Object.h"

struct FKSphereElem {
    FVector Center;
    float Radius;
};

/// X, Y and Z are whole lengths.
struct FKBoxElem {
    FVector Center;
    FRotator Rotation;
    float X, Y, Z;
};

/// Along its Z axis. `Length` leaves out the two ends.
struct FKSphylElem {
    FVector Center;
    FRotator Rotation;
    float Radius, Length;
};

struct FKAggregateGeom {
    TArray<FKSphereElem> SphereElems;
    TArray<FKBoxElem> BoxElems;
    TArray<FKSphylElem> SphylElems;
};

class USkeletalBodySetup : public UObject {
    STANDIN_CLASS(USkeletalBodySetup, UObject)

    FName BoneName;
    FKAggregateGeom AggGeom;
};
