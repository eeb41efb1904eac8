#pragma once

#include "UObject/Object.h"

namespace StandIn {
bool IsConstructing();
}

struct ConstructorHelpers {
    template <class T> struct FObjectFinder {
        explicit FObjectFinder(const TCHAR *Path) : Object(NewObject<T>(nullptr)) {
            Object->StandInName = Path;
            check(StandIn::IsConstructing());
        }

        TObjectPtr<T> Object;
    };
};
