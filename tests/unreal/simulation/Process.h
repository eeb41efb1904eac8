#pragma once

#include <list>

#include "Connection.h"
#include "Engine/GameInstance.h"
#include "GameFramework/GameModeBase.h"
#include "GameFramework/PlayerController.h"

namespace StandIn {

/// One game instance, with a frame rate and clocks of its own.
struct FMachine {
    UWorld &World() const { return *Game->GetWorld(); }
    /// The first actor of a class, or null.
    template <class T> T *Find() const {
        for (AActor *Actor : World().StandInActors) {
            if (T *Found = Cast<T>(Actor))
                return Found;
        }
        return nullptr;
    }

    double FrameTime = 1.0 / 60;
    /// Seconds by which the monotonic clock and the calendar are ahead of the true time.
    double ClockOffset = 0;
    double CalendarOffset = 0;
    double Drift = 0;
    /// Run in each frame, before and after the actors' ticks.
    std::function<void()> BeforeActors, AfterActors;
    /// Run on each actor that arrives from the server.
    std::function<void(AActor &)> BeforeBeginPlay;

    /// The world's time passes this many times as fast as the true time.
    double Dilation = 1;

    UGameInstance *Game = nullptr;
    /// A server's: the actors that are part of its map, and how each is loaded.
    std::vector<std::pair<AActor *, std::function<AActor *(UWorld &)>>> Placed;
    /// A client's.
    FMachine *Server = nullptr;
    std::unique_ptr<FConnection> Connection;

    double NextStep = 0;
    double LastPeriodicUpdate = 0;
    bool bMidFrame = false;
};

/// Game instances that share the engine's globals, as in the editor, and run in virtual time.
class FProcess {
public:
    FProcess();
    ~FProcess();

    FMachine &Start(ENetMode Mode, double FrameRate, UClass *GameMode = nullptr);
    FMachine &StartClient(FMachine &Server, uint32 LinkPreset, double FrameRate);
    void Join(FMachine &Client, FMachine &Server, uint32 LinkPreset);
    void LoadMap(FMachine &Machine, ENetMode Mode, UClass *GameMode = nullptr);
    /// Server and clients load a new world, and keep their controllers and connections.
    void TravelSeamlessly(FMachine &Server);
    /// Makes an actor part of the server's map, for clients that join later.
    AActor *Place(FMachine &Server, std::function<AActor *(UWorld &)> Load);
    /// Spawns a pawn for a client's player.
    APawn *Possess(FMachine &Client, UClass *Class, const FVector &Location);
    void Run(double Seconds);
    /// Makes the engine's clocks read as this machine's until the next step.
    FMachine &On(FMachine &Machine) { return *(Current = &Machine); }

    /// The true time.
    double Now = 0;
    FMachine *Current = nullptr;
    std::list<FMachine> Machines;

private:
    APlayerController &Login(FMachine &Server);
    void BeginFrame(FMachine &Machine);
    void EndFrame(FMachine &Machine);

    /// The one that was running when this one began.
    FProcess *Outer;
    uint64 Connections = 0;
};

} // namespace StandIn
