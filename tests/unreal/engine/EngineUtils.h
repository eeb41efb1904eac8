#pragma once

#include "Engine/World.h"

template <class T> class TActorIterator {
public:
    explicit TActorIterator(const UWorld *World) {
        for (AActor *Actor : World->StandInActors) {
            if (T *Found = Cast<T>(Actor))
                Actors.push_back(Found);
        }
    }

    explicit operator bool() const { return Index < Actors.size(); }
    void operator++() { ++Index; }
    T *operator->() const { return Actors[Index]; }

private:
    std::vector<T *> Actors;
    size_t Index = 0;
};
