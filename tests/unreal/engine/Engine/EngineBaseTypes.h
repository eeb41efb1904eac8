#pragma once

#include "CoreMinimal.h"

enum ELevelTick : int { LEVELTICK_ViewportsOnly = 1, LEVELTICK_All };
enum ETickingGroup : int { TG_PrePhysics, TG_DuringPhysics = 2, TG_PostUpdateWork = 5 };
enum ENetMode { NM_Standalone, NM_DedicatedServer, NM_ListenServer, NM_Client };

struct FTickFunction {
    ETickingGroup TickGroup = TG_PrePhysics;
    bool bCanEverTick = false;
    bool bTickEvenWhenPaused = false;
};

struct FActorTickFunction : FTickFunction {};
struct FActorComponentTickFunction : FTickFunction {};
