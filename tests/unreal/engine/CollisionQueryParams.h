#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"

class AActor;

struct FCollisionQueryParams {
    void AddIgnoredActor(const AActor *InIgnoreActor) { StandInIgnored.Add(InIgnoreActor); }

    TArray<const AActor *> StandInIgnored;
};

struct FCollisionObjectQueryParams {
    void AddObjectTypesToQuery(ECollisionChannel Channel) { bStandInPawns |= Channel == ECC_Pawn; }

    bool bStandInPawns = false;
};
