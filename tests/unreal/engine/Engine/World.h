#pragma once

#include "CollisionQueryParams.h"
#include "CollisionShape.h"
#include "Engine/HitResult.h"
#include "GameFramework/Actor.h"

class APlayerController;
class UGameInstance;

class FConstPlayerControllerIterator {
public:
    explicit operator bool() const { return StandInIndex < StandInPlayers.size(); }
    void operator++() { ++StandInIndex; }
    const TWeakObjectPtr<APlayerController> *operator->() const {
        return &StandInPlayers[StandInIndex];
    }

    std::vector<TWeakObjectPtr<APlayerController>> StandInPlayers;
    size_t StandInIndex = 0;
};

class UWorld final : public UObject {
    STANDIN_CLASS(UWorld, UObject)

    UWorld *GetWorld() const override { return const_cast<UWorld *>(this); }
    UGameInstance *GetGameInstance() const { return StandInGame; }
    ENetMode GetNetMode() const { return StandInNetMode; }
    bool IsPaused() const { return bStandInPaused; }
    FConstPlayerControllerIterator GetPlayerControllerIterator() const;
    template <class T> T *SpawnActor(const FVector &Location, const FRotator &Rotation) {
        T *Actor =
            static_cast<T *>(StandInSpawn(T::StaticClass(), Location, Rotation.Quaternion()));
        Actor->StandInBeginPlay();
        return Actor;
    }

    bool IsGameWorld() const { return StandInGame != nullptr; }
    bool LineTraceSingleByChannel(FHitResult &OutHit, const FVector &Start, const FVector &End,
                                  ECollisionChannel Channel,
                                  const FCollisionQueryParams &Params) const {
        return SweepSingleByChannel(OutHit, Start, End, FQuat::Identity, Channel, {}, Params);
    }
    bool SweepSingleByChannel(FHitResult &OutHit, const FVector &Start, const FVector &End,
                              const FQuat &Rot, ECollisionChannel Channel,
                              const FCollisionShape &Shape,
                              const FCollisionQueryParams &Params) const;
    bool OverlapAnyTestByObjectType(const FVector &Pos, const FQuat &Rot,
                                    const FCollisionObjectQueryParams &Objects,
                                    const FCollisionShape &Shape,
                                    const FCollisionQueryParams &Params) const;

    /// What has been drawn for debugging: the two ends of a line, or a shape's centre twice.
    mutable std::vector<std::pair<FVector, FVector>> StandInDrawn;
    double StandInSeconds = 0;
    AActor *StandInSpawn(UClass *Class, const FVector &Location, const FQuat &Rotation);
    std::vector<AActor *> StandInActors;
    UGameInstance *StandInGame = nullptr;
    ENetMode StandInNetMode = NM_Standalone;
    bool bStandInPaused = false;
};

class FWorldDelegates {
public:
    class FOnWorldTick {
    public:
        template <class T>
        void AddUObject(T *Object, void (T::*Method)(UWorld *, ELevelTick, float)) {
            StandInListeners.emplace_back(Object, [=](UWorld *World, float Seconds) {
                (Object->*Method)(World, LEVELTICK_All, Seconds);
            });
        }
        void RemoveAll(const void *Object);

        std::vector<std::pair<const void *, std::function<void(UWorld *, float)>>> StandInListeners;
    };

    static FOnWorldTick OnWorldTickStart, OnWorldPreActorTick, OnWorldPostActorTick;
};
