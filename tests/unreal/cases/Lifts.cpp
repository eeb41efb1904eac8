#include "Curves/CurveFloat.h"
#include "Events.h"
#include "Ride.h"
#include "TicklineCallButtonComponent.h"
#include "TicklineCharacter.h"
#include "TicklineDoor.h"
#include "TicklineMoverComponent.h"

static void GiveThreeFloors(ATicklineElevator &Made) {
    Made.Floors = {FVector(0), FVector(0, 0, 200), FVector(0, 0, 400)};
    Made.StopNames = {TEXT("Cellar"), TEXT("Hall"), TEXT("Roof")};
    Made.StopService.DwellSeconds = 1;
}

TEST(ALoopingLiftTellsEveryMachineOfEachStopOnceAndOnTime) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 30);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_BAD, 144);
    Process.Run(2);
    auto &Lift = Spawn<ATicklineElevator>(Process.On(Server), FVector(0), 0, [](auto &Made) {
        GiveThreeFloors(Made);
        Made.StopService.Mode = ETicklineServiceMode::Loop;
        Made.StopService.StartStop = 1;
    });
    FEvents There, Here;
    There.Watch(Lift);
    Client.BeforeBeginPlay = [&](AActor &Copy) { Here.WatchIf<ATicklineElevator>(Copy); };
    Process.Run(1.5);
    EXPECT(Lift.GetPresentStop() == -1 && Lift.GetTargetStop() == Lift.FindStop(TEXT("Roof")));
    Process.Run(6.2);
    EXPECT(There.Text == "to Roof, at Roof, to Cellar, at Cellar, to Hall, at Hall, ");
    EXPECT(Here.Text == There.Text && Here.WorstGapTo(There) < Server.FrameTime);
    const ATicklineElevator *Copy = Client.Find<ATicklineElevator>();
    EXPECT(Copy->GetPresentStop() == 1 && IsAt(Copy, FVector(0, 0, 200)));
}

/// A button on a wall.
class AWallButton : public AActor {
    STANDIN_CLASS(AWallButton, AActor)

    AWallButton() {
        bReplicates = true;
        RootComponent = Button = CreateDefaultSubobject<UTicklineCallButtonComponent>(TEXT("B"));
    }

    UTicklineCallButtonComponent *Button;
};

TEST(AClientCallsALiftWithAButtonWithinReach) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_BAD, 144);
    auto &Lift = Spawn<ATicklineElevator>(Process.On(Server), FVector(0), 0, GiveThreeFloors);
    Spawn<AGround>(Server, {0, 0, -50});
    auto &Wall = Spawn<AWallButton>(Server, {1000, 0, 100});
    Wall.Button->Target = &Lift;
    Wall.Button->StopName = TEXT("Roof");
    APawn *Pawn = Process.Possess(Client, ATicklineCharacter::StaticClass(), {0, 0, 100});
    Process.Run(2);
    AWallButton &Seen = *Client.Find<AWallButton>();
    APlayerController *Player = Process.On(Client).Find<APlayerController>();
    EXPECT(!Seen.Button->Press(Player));
    // The server measures for itself.
    Seen.Button->Reach = 1e6;
    EXPECT(Seen.Button->Press(Player));
    Process.Run(1);
    EXPECT(Lift.IsAtRest() && Lift.GetPresentStop() == 0);

    Pawn->SetActorLocationAndRotation({900, 0, 100}, FQuat::Identity);
    Seen.OnClicked.Broadcast(&Seen, EKeys::LeftMouseButton);
    Process.Run(4);
    EXPECT(Client.Find<ATicklineElevator>()->GetPresentStop() == 2);

    Wall.Button->StopName = TEXT("Hall");
    Wall.Button->bPressOnOverlap = true;
    Wall.OnActorBeginOverlap.Broadcast(&Wall, Pawn);
    Process.Run(3);
    EXPECT(Lift.GetPresentStop() == 1);
    Wall.Button->StopName = TEXT("Rooof");
    EXPECT(!Wall.Button->Press(Client.Connection->Player) && TakeError("no stop named 'Rooof'"));
    auto &Door = Spawn<ATicklineDoor>(Process.On(Server));
    Wall.Button->Target = &Door;
    EXPECT(!Wall.Button->Press(Client.Connection->Player) && TakeError("no stop named 'Rooof'"));
    EXPECT(!Door.CallToStop(-1) && TakeError("no stop -1") && !Door.IsOpen());
    Wall.Button->Target = nullptr;
    EXPECT(!Wall.Button->Press(Client.Connection->Player) && TakeError("no platform"));
}

TEST(ALiftAndItsDoorsNeverMoveAtOnce) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 30);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 144);
    auto &Lift = Spawn<ATicklineElevator>(Process.On(Server), FVector(0), 0, GiveThreeFloors);
    const auto Sliding = [](ATicklineDoor &Made) { Made.Slide = {0, 100, 0}; };
    auto &Inner = Spawn<ATicklineDoor>(Server, {150, 0, 0}, 0, Sliding);
    auto &Landing = Spawn<ATicklineDoor>(Server, {170, 0, 400}, 0, Sliding);
    Inner.AttachToActor(&Lift, FAttachmentTransformRules::KeepWorldTransform);
    Lift.StopService.Doors = {{&Inner, -1}, {&Landing, 2}};
    Process.Run(1);
    EXPECT(!Landing.SetOpen(true) && !Landing.Toggle() && TakeError("interlock"));

    FEvents Events;
    Events.Watch(*Client.Connection->Copy(&Lift));
    Events.Watch(*Client.Connection->Copy(&Inner));
    double WorstSlip = 0, WidestLanding = 0;
    Client.AfterActors = [&] {
        const double Height = Client.Connection->Copy(&Lift)->GetActorLocation().Z;
        const FVector Leaf = Client.Connection->Copy(&Inner)->GetActorLocation();
        const double Outer = Client.Connection->Copy(&Landing)->GetActorLocation().Y;
        WorstSlip = std::max(WorstSlip, std::fabs(Leaf.Z - Height));
        WidestLanding = std::max(WidestLanding, Outer);
        if (Outer > 1e-6 && Height < 399.999)
            WorstSlip = INFINITY;
    };
    EXPECT(Process.On(Server).Find<ATicklineElevator>()->CallToStop(2));
    Process.Run(3);
    EXPECT(Lift.GoToFloor(1));
    Process.Run(10);
    EXPECT(Events.Text == "to Roof, at Roof, opened, closed, to Hall, at Hall, opened, closed, ");
    EXPECT(WorstSlip < 1e-6 && std::fabs(WidestLanding - 100) < 1e-6);
    EXPECT(!Landing.SetOpen(true) && TakeError("interlock"));
}

/// Static, and not replicated, as a mesh is when it is dragged into a level.
class AProp : public AActor {
    STANDIN_CLASS(AProp, AActor)

    AProp() {
        RootComponent = Box = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Box"));
        Box->StandInExtent = {100, 100, 10};
    }

    UStaticMeshComponent *Box;
};

/// A prop that rises, with a flap on it that turns three quarters of a circle.
static AActor *LoadPropWithMovers(UWorld &World) {
    AActor *Prop = World.StandInSpawn(AProp::StaticClass(), {500, 0, 0}, FQuat::Identity);
    auto &Flap = AddComponent<UTicklineMoverComponent>(*Prop);
    Flap.SetupAttachment(Prop->GetRootComponent());
    Flap.SetRelativeLocation({0, 80, 0});
    Flap.bMovesActor = false;
    Flap.Stops[1] = {TEXT("Turned"), FVector(0), FRotator(0, 270, 0)};
    AddComponent<UTicklineMoverComponent>(*Prop).Stops[1].Name = TEXT("Top");
    return Prop;
}

static UTicklineMoverComponent &MoverOf(AActor *Prop, size_t Index) {
    return *Cast<UTicklineMoverComponent>(Prop->StandInComponents[Index]);
}

TEST(MoverComponentsMoveAnyActorAndRideOnEachOther) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    AActor *Prop = Process.Place(Server, LoadPropWithMovers);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 144);
    Process.Run(1);
    AActor *Copy = Client.Connection->Copy(Prop);
    FEvents Events;
    Events.Watch(MoverOf(Copy, 1));
    Events.Watch(MoverOf(Copy, 2));
    Process.On(Server);
    EXPECT(MoverOf(Prop, 1).GoToStop(1) && MoverOf(Prop, 2).CallToStop(1));
    Process.Run(1);
    const UTicklineMoverComponent &Flap = MoverOf(Copy, 1);
    EXPECT(!Flap.IsAtRest() && Flap.ComponentVelocity.Z > 200 &&
           Flap.GetComponentLocation().Equals(Copy->GetActorLocation() + FVector(0, 80, 0)));
    Process.Run(2);
    EXPECT(Events.Text == "to Turned, to Top, at Turned, at Top, " && IsAt(Copy, {500, 0, 400}));
    EXPECT(std::fabs(Flap.GetComponentQuat().Rotator().Yaw + 90) < 1e-6 && Flap.IsAtRest());

    EXPECT(!MoverOf(Copy, 1).Stop() && TakeError("only the server"));
    EXPECT(!MoverOf(Prop, 1).GoToStop(2) && TakeError("stop"));
    EXPECT(!MoverOf(Prop, 1).GoToStop(-1) && TakeError("no stop -1"));
    EXPECT(!MoverOf(Prop, 1).CallToStop(-1) && TakeError("no stop -1"));
#if WITH_EDITOR
    EXPECT(!Prop->GetIsSpatiallyLoaded() && !GetDefault<ATicklineTrain>()->GetIsSpatiallyLoaded());
#endif
}

TEST(ACurveAssetEasesATripOnEveryMachine) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 144);
    UCurveFloat *Square = NewObject<UCurveFloat>(nullptr);
    Square->StandInLength = 3;
    Square->StandInValue = [](float Time) { return 5 + Time * Time; };
    auto &Lift = Spawn<ATicklineElevator>(Process.On(Server));
    Lift.EasingCurve = Square;
    Process.Run(1);
    const double Start = UTicklineSubsystem::Get(&Lift)->ScheduleStart();
    EXPECT(Lift.GoToFloor(1));
    Process.Run(1);
    for (const AActor *Drawn : {&Lift, Client.Connection->Copy(&Lift)}) {
        const double Elapsed = Nodes::GetPlatformTime(Drawn) - Start;
        EXPECT(IsAt(Drawn, {0, 0, 100 * Elapsed * Elapsed}, 0.01) &&
               std::fabs(Drawn->GetVelocity().Z - 200 * Elapsed) < 0.1);
    }
    // It turns back from where the curve has brought it.
    FTrail Trail;
    Trail.Follow<ATicklineElevator>(Process, Client);
    EXPECT(Lift.GoToFloor(0));
    Process.Run(3);
    EXPECT(IsAt(Client.Connection->Copy(&Lift), FVector(0)) && Trail.TopSpeed(2, 5) < 400);
}

TEST(ADormantLiftIsHeardBeforeAndAfterItsFirstOrder) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.Start(NM_Client, 144);
    auto *Lift = Cast<ATicklineElevator>(Process.Place(Server, [](UWorld &World) {
        AActor *Made =
            World.StandInSpawn(ATicklineElevator::StaticClass(), FVector(0), FQuat::Identity);
        Made->NetDormancy = DORM_Initial;
        Cast<ATicklineElevator>(Made)->StopService.StartStop = 1;
        return Made;
    }));
    Process.Join(Client, Server, TL_LINK_PRESET_BAD);
    Process.Run(2);
    const ATicklineElevator *Copy = Client.Connection->Copy(Lift);
    EXPECT(Copy->IsAtRest() && IsAt(Copy, {0, 0, 400}));
    for (const int Floor : {0, 1}) {
        EXPECT(Process.On(Server).Find<ATicklineElevator>()->GoToFloor(Floor));
        Process.Run(3);
        EXPECT(IsAt(Copy, {0, 0, 400.0 * Floor}));
    }
}

TEST(AClientWhoseClockStartsAfreshKeepsItsLiftAndHearsNothingTwice) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 60);
    auto &Lift = Spawn<ATicklineElevator>(Process.On(Server), FVector(0), 0, GiveThreeFloors);
    Process.Run(1);
    FEvents Events;
    Events.Watch(*Client.Connection->Copy(&Lift));
    EXPECT(Lift.GoToFloor(2));
    Process.Run(1);
    EXPECT(UTicklineSubsystem::Get(&Process.On(Client).World())->GetClock().clear());
    Process.Run(2);
    EXPECT(Events.Text == "to Roof, at Roof, " &&
           IsAt(Client.Connection->Copy(&Lift), {0, 0, 400}));
}
