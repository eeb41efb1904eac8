#pragma once

#include "UObject/Object.h"

class USkeletalBodySetup;

class UPhysicsAsset : public UObject {
    STANDIN_CLASS(UPhysicsAsset, UObject)

    TArray<TObjectPtr<USkeletalBodySetup>> SkeletalBodySetups;
};
