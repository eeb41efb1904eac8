#pragma once

#include <cstdio>

#include "../simulation/Objects.h"
#include "../simulation/Process.h"
#include "Components/StaticMeshComponent.h"
#include "TicklineBlueprintLibrary.h"
#include "TicklineSettings.h"

using StandIn::FMachine;
using StandIn::FProcess;
using Nodes = UTicklineBlueprintLibrary;

struct FCase {
    const char *Name;
    void (*Body)(FProcess &);
};

bool Register(FCase Case);
void Expect(bool bHolds, const char *Claim, const char *File, int Line);
/// Whether exactly one error was logged, with these words. An error that nothing takes fails the
/// test.
bool TakeError(const char *Words);
void RestartModule();
/// Whether to play every case of each table, and for long, as `--full` asks.
inline bool bFullTables = false;

#define TEST(Name)                                                                                 \
    static void Name(FProcess &Process);                                                           \
    static const bool Name##IsRegistered = Register({#Name, Name});                                \
    static void Name([[maybe_unused]] FProcess &Process)
#define EXPECT(...) Expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

/// Spawns an actor on a machine, with `SetUp` called before it begins play.
template <class T, class Function>
T &Spawn(FMachine &Machine, FVector Location, double Yaw, Function SetUp) {
    T &Actor = *Cast<T>(
        Machine.World().StandInSpawn(T::StaticClass(), Location, FRotator(0, Yaw, 0).Quaternion()));
    SetUp(Actor);
    Actor.StandInBeginPlay();
    return Actor;
}

/// Adds a component as a Blueprint does, before its actor begins play.
template <class T> T &AddComponent(AActor &Actor) {
    T &Component = *NewObject<T>(&Actor);
    Actor.StandInComponents.push_back(&Component);
    Component.StandInRegister();
    return Component;
}

inline void MakeBox(UPrimitiveComponent &Component, FVector Center, FVector Size) {
    Component.StandInExtent = Size / 2;
    Component.SetRelativeLocation(Center);
}

template <class T> T &Spawn(FMachine &Machine, FVector Location = FVector(0), double Yaw = 0) {
    return Spawn<T>(Machine, Location, Yaw, [](T &) {});
}

inline bool IsAt(const AActor *Actor, FVector Place, double Tolerance = 1e-6) {
    return Actor && (Actor->GetActorLocation() - Place).Size() <= Tolerance;
}

inline double YawOf(const AActor *Actor) {
    return 2 * std::atan2(Actor->GetActorQuat().Z, Actor->GetActorQuat().W) /
           FMath::DegreesToRadians(1);
}

/// Where one machine has had an actor, frame by frame.
class FTrail {
public:
    struct FPoint {
        double TrueTime;
        double PlatformTime;
        double RenderTime;
        FVector Place;
    };

    template <class T> void Follow(FProcess &Process, FMachine &Machine) {
        Machine.AfterActors = [this, &Process, &Machine] {
            if (const T *Actor = Machine.Find<T>())
                Points.push_back({Process.Now, Nodes::GetPlatformTime(Actor),
                                  Nodes::GetRenderTime(Actor), Actor->GetActorLocation()});
        };
    }

    /// The place at which `Timeline` read `Time`, between two frames.
    FVector At(double FPoint::*Timeline, double Time) const {
        const auto After =
            std::partition_point(Points.begin() + 1, Points.end() - 1,
                                 [&](const FPoint &Point) { return Point.*Timeline < Time; });
        const FPoint &From = After[-1], &To = *After;
        return From.Place + (To.Place - From.Place) *
                                ((Time - From.*Timeline) / (To.*Timeline - From.*Timeline));
    }

    /// The largest value of `Measure` over the frames in a span of true time.
    template <class Function> double Worst(double From, double To, Function Measure) const {
        double Largest = -1;
        for (size_t Index = 1; Index < Points.size(); ++Index) {
            if (Points[Index].TrueTime >= From && Points[Index].TrueTime <= To)
                Largest = std::max(Largest, Measure(Points[Index], Points[Index - 1]));
        }
        EXPECT(Largest >= 0);
        return Largest;
    }

    double TopSpeed(double From, double To) const {
        return Worst(From, To, [](const FPoint &Point, const FPoint &Last) {
            return (Point.Place - Last.Place).Size() / (Point.TrueTime - Last.TrueTime);
        });
    }

    std::vector<FPoint> Points;
};
