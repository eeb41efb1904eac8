#pragma once

#include "Engine/World.h"

inline void DrawDebugLine(const UWorld *World, const FVector &Start, const FVector &End,
                          const FColor &, bool = false, float = -1) {
    World->StandInDrawn.emplace_back(Start, End);
}

inline void DrawDebugBox(const UWorld *World, const FVector &Center, const FVector &, const FQuat &,
                         const FColor &, bool = false, float = -1) {
    World->StandInDrawn.emplace_back(Center, Center);
}

inline void DrawDebugCapsule(const UWorld *World, const FVector &Center, float, float,
                             const FQuat &, const FColor &, bool = false, float = -1) {
    World->StandInDrawn.emplace_back(Center, Center);
}
