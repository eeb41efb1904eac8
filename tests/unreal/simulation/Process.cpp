#include "Process.h"

#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerState.h"
#include "HAL/PlatformTime.h"
#include "Objects.h"
#include "TicklineSubsystem.h"

namespace StandIn {

static FProcess *Running = nullptr;
/// The share of a frame that passes between receiving packets and sending them.
constexpr double BusyShare = 0.4;

static void Broadcast(const FWorldDelegates::FOnWorldTick &Delegate, const FMachine &Machine) {
    for (const auto &Listener : Delegate.StandInListeners)
        Listener.second(&Machine.World(), static_cast<float>(Machine.FrameTime));
}

static void TickGroup(const FMachine &Machine, ETickingGroup Group) {
    const auto IsDue = [&](const FTickFunction &Tick) {
        return Tick.bCanEverTick && Tick.TickGroup == Group &&
               (Tick.bTickEvenWhenPaused || !Machine.World().IsPaused());
    };
    const float Seconds = static_cast<float>(Machine.FrameTime * Machine.Dilation);
    // A character waits for its base, which is no pawn.
    std::vector<AActor *> Actors, Pawns;
    for (AActor *Actor : Machine.World().StandInActors)
        (Cast<APawn>(Actor) ? Pawns : Actors).push_back(Actor);
    Actors.insert(Actors.end(), Pawns.begin(), Pawns.end());
    for (AActor *Actor : Actors) {
        const auto TickComponents = [&](bool bBeforeOwner) {
            for (UActorComponent *Component : Actor->StandInComponents) {
                FActorComponentTickFunction &Tick = Component->PrimaryComponentTick;
                if (Component->bStandInTicksBeforeOwner == bBeforeOwner &&
                    Component->bStandInTickEnabled && IsDue(Tick))
                    Component->TickComponent(Seconds, LEVELTICK_All, &Tick);
            }
        };
        TickComponents(true);
        if (IsDue(Actor->PrimaryActorTick))
            Actor->Tick(Seconds);
        TickComponents(false);
    }
}

FProcess::FProcess() : Outer(std::exchange(Running, this)) {}

FProcess::~FProcess() {
    for (FMachine &Machine : Machines) {
        if (Machine.Game->StandInSubsystem)
            Machine.Game->StandInSubsystem->Deinitialize();
    }
    Running = Outer;
    if (!Outer)
        FreeObjects();
}

FMachine &FProcess::Start(ENetMode Mode, double FrameRate, UClass *GameMode) {
    FMachine &Machine = On(Machines.emplace_back());
    const double Number = static_cast<double>(Machines.size());
    Machine.FrameTime = 1 / FrameRate;
    Machine.ClockOffset = 16777216 + 1234.567 * Number;
    Machine.CalendarOffset = 1.7 * Number;
    Machine.Drift = 40e-6 * Number;
    Machine.NextStep = Now + 0.0013 * Number;
    Machine.Game = NewObject<UGameInstance>(nullptr);
    UGameInstanceSubsystem *Subsystem = NewObject<UTicklineSubsystem>(Machine.Game);
    if (Subsystem->ShouldCreateSubsystem(Machine.Game)) {
        FSubsystemCollectionBase Collection;
        Subsystem->Initialize(Collection);
        Machine.Game->StandInSubsystem = Subsystem;
    }
    LoadMap(Machine, Mode, GameMode);
    return Machine;
}

FMachine &FProcess::StartClient(FMachine &Server, uint32 LinkPreset, double FrameRate) {
    FMachine &Client = Start(NM_Client, FrameRate);
    Join(Client, Server, LinkPreset);
    return Client;
}

void FProcess::Join(FMachine &Client, FMachine &Server, uint32 LinkPreset) {
    LoadMap(Client, NM_Client);
    const tickline::LinkConditions Conditions = *tickline::link_preset(LinkPreset);
    APlayerController &Player = Login(On(Server));
    Player.PlayerState->StandInPing =
        static_cast<float>(2000 * (Conditions.delay + Conditions.jitter));
    Client.Server = &Server;
    Client.Connection =
        std::make_unique<FConnection>(Player, Client.World(), Conditions, ++Connections);
    Client.Connection->BeginPlayOf = [&Client](AActor &Actor) {
        if (Client.BeforeBeginPlay)
            Client.BeforeBeginPlay(Actor);
        Actor.StandInBeginPlay();
    };
    for (const auto &[Actor, Load] : Server.Placed) {
        AActor *Loaded = Load(On(Client).World());
        Loaded->StandInRole = ROLE_SimulatedProxy;
        Client.Connection->Pair(*Actor, *Loaded);
        Loaded->StandInBeginPlay();
    }
    On(Server);
}

AActor *FProcess::Place(FMachine &Server, std::function<AActor *(UWorld &)> Load) {
    AActor *Actor = Server.Placed.emplace_back(Load(On(Server).World()), Load).first;
    Actor->StandInBeginPlay();
    return Actor;
}

static APawn *SpawnPawn(APlayerController &Player, UClass *Class, const FVector &Location) {
    APawn *Pawn = Cast<APawn>(Player.GetWorld()->StandInSpawn(Class, Location, FQuat::Identity));
    Player.StandInPawn = Pawn;
    Pawn->Controller = &Player;
    Pawn->StandInBeginPlay();
    return Pawn;
}

APawn *FProcess::Possess(FMachine &Client, UClass *Class, const FVector &Location) {
    On(*Client.Server);
    return SpawnPawn(*Client.Connection->Player, Class, Location);
}

APlayerController &FProcess::Login(FMachine &Server) {
    auto *Player = Server.World().SpawnActor<APlayerController>(FVector(0), FRotator::ZeroRotator);
    Player->PlayerState = NewObject<APlayerState>(Player);
    if (const AGameModeBase *GameMode = Server.Find<AGameModeBase>())
        SpawnPawn(*Player, GameMode->DefaultPawnClass, FVector(0));
    return *Player;
}

void FProcess::LoadMap(FMachine &Machine, ENetMode Mode, UClass *GameMode) {
    if (UWorld *Old = On(Machine).Game->GetWorld()) {
        while (!Old->StandInActors.empty())
            Destroy(*Old->StandInActors.back());
        Old->bStandInDestroyed = true;
    }
    Machine.Server = nullptr;
    Machine.Connection = nullptr;
    Machine.Placed.clear();
    UWorld *World = Machine.Game->StandInWorld = NewObject<UWorld>(nullptr);
    World->StandInGame = Machine.Game;
    World->StandInNetMode = Mode;
    if (GameMode)
        Cast<AGameModeBase>(World->StandInSpawn(GameMode, FVector(0), FQuat::Identity))
            ->StartPlay();
    if (Mode == NM_Standalone || Mode == NM_ListenServer)
        Login(Machine).bStandInLocal = true;
}

void FProcess::TravelSeamlessly(FMachine &Server) {
    for (FMachine &Machine : Machines) {
        if (&Machine != &Server && Machine.Server != &Server)
            continue;
        UWorld &Old = Machine.World();
        UWorld *World = Machine.Game->StandInWorld = NewObject<UWorld>(nullptr);
        World->StandInGame = Machine.Game;
        World->StandInNetMode = Old.GetNetMode();
        for (AActor *Actor : std::vector(Old.StandInActors)) {
            if (Cast<AController>(Actor)) {
                Actor->StandInOuter = World;
                World->StandInActors.push_back(Actor);
            } else {
                Destroy(*Actor);
            }
        }
        Old.bStandInDestroyed = true;
        if (Machine.Connection)
            Machine.Connection->ClientWorld = World;
    }
}

void FProcess::Run(double Seconds) {
    const double End = Now + Seconds;
    const auto Sooner = [](auto &A, auto &B) { return A.NextStep < B.NextStep; };
    while (On(*std::min_element(Machines.begin(), Machines.end(), Sooner)).NextStep < End) {
        FMachine &Machine = *Current;
        Now = Machine.NextStep;
        Machine.bMidFrame = !Machine.bMidFrame;
        Machine.bMidFrame ? BeginFrame(Machine) : EndFrame(Machine);
        Machine.NextStep += Machine.FrameTime * (Machine.bMidFrame ? BusyShare : 1 - BusyShare);
    }
    Now = End;
}

void FProcess::BeginFrame(FMachine &Machine) {
    Broadcast(FWorldDelegates::OnWorldTickStart, Machine);
    for (FMachine &Client : Machines) {
        if (Client.Server == &Machine)
            Client.Connection->Up.Dispatch(Now);
    }
    if (Machine.Connection)
        Machine.Connection->Down.Dispatch(Now);
    if (!Machine.World().IsPaused()) {
        Machine.World().StandInSeconds += Machine.FrameTime * Machine.Dilation;
        Broadcast(FWorldDelegates::OnWorldPreActorTick, Machine);
    }
    if (Machine.BeforeActors)
        Machine.BeforeActors();
    TickGroup(Machine, TG_PrePhysics);
    TickGroup(Machine, TG_DuringPhysics);
    if (Machine.AfterActors)
        Machine.AfterActors();
}

void FProcess::EndFrame(FMachine &Machine) {
    TickGroup(Machine, TG_PostUpdateWork);
    if (!Machine.World().IsPaused())
        Broadcast(FWorldDelegates::OnWorldPostActorTick, Machine);
    const bool bPeriodic = Now - Machine.LastPeriodicUpdate > 0.1;
    if (bPeriodic)
        Machine.LastPeriodicUpdate = Now;
    for (FMachine &Client : Machines) {
        if (Client.Server == &Machine) {
            Client.Connection->Replicate(bPeriodic);
            Client.Connection->Down.Flush(Now);
        }
    }
    for (AActor *Actor : Machine.World().StandInActors)
        Actor->bStandInUpdateForced = false;
    if (Machine.Connection)
        Machine.Connection->Up.Flush(Now);
}

void SendCall(UObject &Sender, FRoute Route, const std::vector<uint8> &Arguments, FInvoke Invoke) {
    for (FMachine &Client : Running->Machines) {
        if (Client.Connection && Client.Connection->SendCall(Sender, Route, Arguments, Invoke))
            return;
    }
    if (Route.bToServer && Sender.GetWorld()->GetNetMode() != NM_Client) {
        FArchive Reader(Arguments);
        Reader.StandInResolve = [](UObject *Named) { return Named; };
        Invoke(Sender, Reader);
    }
}

} // namespace StandIn

void AActor::FlushNetDormancy() {
    if (NetDormancy < DORM_DormantAll)
        return;
    NetDormancy = DORM_DormantAll;
    for (StandIn::FMachine &Client : StandIn::Running->Machines) {
        if (Client.Server && &Client.Server->World() == GetWorld())
            Client.Connection->Wake(*this);
    }
}

double FPlatformTime::Seconds() {
    const StandIn::FMachine &Machine = *StandIn::Running->Current;
    return Machine.ClockOffset + StandIn::Running->Now * (1 + Machine.Drift);
}

FDateTime FDateTime::UtcNow() {
    constexpr int64 Year2025 = 638712864000000000;
    return Year2025 +
           std::llround((StandIn::Running->Now + StandIn::Running->Current->CalendarOffset) * 1e7);
}
