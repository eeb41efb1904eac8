#pragma once

#include "CoreMinimal.h"

class UEngine {
public:
    void AddOnScreenDebugMessage(int32, float, FColor, const FString &DebugMessage) {
        StandInMessage = *DebugMessage;
    }

    std::u16string StandInMessage;
};

extern UEngine *GEngine;
