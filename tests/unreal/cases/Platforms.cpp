#include "Components/StaticMeshComponent.h"
#include "Ride.h"
#include "SamplePlatforms.h"

using FPoint = FTrail::FPoint;

/// Compares a client's platform with the server's, once the client's clock has settled.
template <class T> static void Compare(FProcess &Process, const char *Label, double Seconds) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_BAD, 144);
    Spawn<T>(Process.On(Server), FVector(1000.25, -2000.5, 30.125), 33);
    FTrail True, Drawn;
    True.Follow<T>(Process, Server);
    Drawn.Follow<T>(Process, Client);
    const double From = Process.Now + 3, To = From + Seconds;
    // The server runs a move when it is delivered, against the platform of its own last frame.
    double OnArrival = 0;
    Client.BeforeActors = [&] {
        if (Process.Now < From || Process.Now > To)
            return;
        const auto Measure = [&, Seen = Client.Find<T>()->GetActorLocation()] {
            OnArrival = std::max(OnArrival, (Server.Find<T>()->GetActorLocation() - Seen).Size());
        };
        Client.Connection->Up.Queue({0, Measure, nullptr});
    };
    Process.Run(Seconds + 4);
    Server.AfterActors = Client.AfterActors = nullptr;

    const double AtSameTime = Drawn.Worst(From, To, [&](const FPoint &Point, const FPoint &) {
        return (Point.Place - True.At(&FPoint::PlatformTime, Point.PlatformTime)).Size();
    });
    const double TopSpeed = True.TopSpeed(From, To),
                 SpeedRatio = Drawn.TopSpeed(From, To) / TopSpeed;
    std::printf("%s, at up to %.0f cm/s: worst gap %.2f cm at the same time, %.2f cm on arrival; "
                "top speed x%.3f\n",
                Label, TopSpeed, AtSameTime, OnArrival, SpeedRatio);
    EXPECT(TopSpeed > 300 && AtSameTime < 0.5);
    // Far more than the engine lets pass, which is why moves carry their platform time.
    EXPECT(OnArrival > 10 && OnArrival < TopSpeed * 0.15);
    // The clock steers by up to a tenth.
    EXPECT(SpeedRatio < 1.11);
}

TEST(AClientsElevatorMatchesTheServersOverABadLink) {
    Compare<AShuttle>(Process, "elevator", bFullTables ? 60 : 20);
}

TEST(AClientsTrainMatchesTheServersOverABadLink) {
    Compare<ASampleTrain>(Process, "train", bFullTables ? 60 : 15);
}

TEST(APlatformIsSetUpToCarryCharacters) {
    FMachine &Game = Process.Start(NM_Standalone, 60);
    auto &Elevator = Spawn<ATicklineElevator>(Game, FVector(5, 6, 7));
    EXPECT(Elevator.GetIsReplicated() && Elevator.bAlwaysRelevant &&
           !Elevator.IsReplicatingMovement());
    EXPECT(Elevator.PrimaryActorTick.TickGroup == TG_PrePhysics &&
           !Elevator.Mesh->StandInName.IsNone());

    // With nobody to wait for, an order given before the first tick starts at once.
    Elevator.Easing = EEasingFunc::Linear;
    EXPECT(Elevator.IsAtRest() && Elevator.GoToFloor(1) && !Elevator.IsAtRest());
    Process.Run(1);
    EXPECT(IsAt(&Elevator, FVector(5, 6, 7 + 200 * Nodes::GetServerTime(&Elevator))));
    EXPECT((Elevator.GetRootComponent()->ComponentVelocity - FVector(0, 0, 200)).Size() < 1e-6);

    const FVector Reached = Elevator.GetActorLocation();
    EXPECT(Elevator.Stop());
    Process.Run(1);
    EXPECT(IsAt(&Elevator, Reached) && Elevator.IsAtRest() &&
           Elevator.GetRootComponent()->ComponentVelocity.IsZero());
}

TEST(ALateJoinerFindsTheElevatorUnderWay) {
    FMachine &Host = Process.Start(NM_ListenServer, 60);
    const FVector Home(1e9 + 0.123, 0.456, 0.789);
    auto &Elevator = Spawn<ATicklineElevator>(Host, Home, 90, [](auto &Made) {
        Made.Floors = {FVector(0), FVector(0, 0, 900), FVector(300, 0, 900)};
    });
    Elevator.GoToFloor(2);
    Process.Run(2);
    FMachine &Client = Process.StartClient(Host, TL_LINK_PRESET_BAD, 144);
    Process.Run(2);
    EXPECT(IsAt(Client.Find<ATicklineElevator>(), Elevator.GetActorLocation(), 40) &&
           !Elevator.IsAtRest());
    Process.Run(3);
    EXPECT(IsAt(&Elevator, Home + FVector(0, 300, 900)));
    EXPECT(IsAt(Client.Find<ATicklineElevator>(), Elevator.GetActorLocation(), 0));
}

TEST(AnOrderHeardAfterAnOutageIsBlendedIn) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 144);
    auto &Elevator = Spawn<ATicklineElevator>(Process.On(Server));
    FTrail Drawn;
    Drawn.Follow<ATicklineElevator>(Process, Client);
    Process.Run(2);
    tickline::Link &Link = Client.Connection->Down.Link;
    tickline::LinkConditions Outage = *Link.conditions();
    Outage.loss = 1;
    EXPECT(Link.set_conditions(Outage) && Elevator.GoToFloor(1));
    Process.Run(0.8);
    EXPECT(IsAt(Client.Find<ATicklineElevator>(), FVector(0)) &&
           Elevator.GetActorLocation().Z > 50);
    EXPECT(Link.set_conditions(*tickline::link_preset(TL_LINK_PRESET_CABLE)));
    Process.Run(2);
    EXPECT(IsAt(Client.Find<ATicklineElevator>(), FVector(0, 0, 400)));
    EXPECT(Drawn.TopSpeed(2, 5) / 144 < 15);
}

TEST(DoorsSwingAndSlideOnEveryMachine) {
    FMachine &Host = Process.Start(NM_ListenServer, 60);
    FMachine &Client = Process.StartClient(Host, TL_LINK_PRESET_BAD, 144);
    auto &Swinging = Spawn<ATicklineDoor>(Process.On(Host), FVector(0), 20,
                                          [](auto &Door) { Door.OpenAngle = -110; });
    auto &Sliding = Spawn<ATicklineDoor>(Host, FVector(0), 90,
                                         [](auto &Door) { Door.Slide = FVector(150, 0, 0); });
    Process.Run(2);
    const ATicklineDoor *SwingingCopy = Client.Connection->Copy(&Swinging);
    const int UpdatesBefore = Client.Connection->Updates;
    Host.BeforeActors = [&] { Swinging.SetOpen(true); };
    EXPECT(!Sliding.IsOpen() && Sliding.Toggle() && Sliding.IsOpen());
    Process.Run(2);
    EXPECT(std::fabs(YawOf(&Swinging) + 90) < 1e-9 && YawOf(SwingingCopy) == YawOf(&Swinging));
    EXPECT(IsAt(Client.Connection->Copy(&Sliding), FVector(0, 150, 0)) && SwingingCopy->IsOpen());
    EXPECT(Client.Connection->Updates - UpdatesBefore < 6);

    Host.BeforeActors = nullptr;
    EXPECT(Swinging.Toggle());
    Process.Run(2);
    EXPECT(std::fabs(YawOf(SwingingCopy) - 20) < 1e-9 && !SwingingCopy->IsOpen());
}

TEST(ADoorTakesAnotherTimeBetweenOrders) {
    auto &Door = Spawn<ATicklineDoor>(Process.Start(NM_Standalone, 60));
    Process.Run(1);
    Door.OpenSeconds = -1;
    EXPECT(!Door.Toggle() && TakeError("seconds"));
    Door.OpenSeconds = 4;
    EXPECT(Door.Toggle());
    Process.Run(2);
    EXPECT(std::fabs(YawOf(&Door) - 45) < 1);
    Door.OpenSeconds = 0;
    EXPECT(Door.Toggle());
    Process.Run(0.05);
    EXPECT(YawOf(&Door) == 0);
}

TEST(AScaledPlatformGoesWhereTheEditorDrawsItsWidgets) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 60);
    const auto Stretch = [](AActor &Made) { Made.SetActorScale3D(FVector(0.1, 3, 0.25)); };
    auto &Elevator = Spawn<ATicklineElevator>(Process.On(Server), FVector(0), 0, Stretch);
    auto &Train = Spawn<ATicklineTrain>(Server, FVector(0), 90, Stretch);
    auto &Door = Spawn<ATicklineDoor>(Server, FVector(0), 0, Stretch);
    Door.Slide = FVector(0, 50, 0);
    EXPECT(Elevator.GoToFloor(1) && Train.StopAtPoint(1) && Door.Toggle());
    Process.Run(5);
    EXPECT(IsAt(Client.Find<ATicklineElevator>(), FVector(0, 0, 100)));
    EXPECT(IsAt(Client.Find<ATicklineTrain>(), FVector(0, 500, 0), 0.01));
    EXPECT(IsAt(Client.Find<ATicklineDoor>(), FVector(0, 150, 0)));
}

TEST(ATrainStopsAtItsStationWithItsCarsBehind) {
    FMachine &Game = Process.Start(NM_Standalone, 30);
    auto &Train = Spawn<ATicklineTrain>(Game, FVector(0, 0, 50), 0, [](auto &Made) {
        Made.Track = {FVector(0), FVector(0, 1000, 0), FVector(0, 2000, 0)};
    });
    UStaticMeshComponent *Wagon = &AddComponent<UStaticMeshComponent>(Train);
    Train.AddCar(Wagon, 650);
    EXPECT(Train.StopAtPoint(1));
    Process.Run(6);
    EXPECT(IsAt(&Train, FVector(0, 1000, 50), 0.01) && Train.IsAtRest() &&
           std::fabs(YawOf(&Train) - 90) < 1e-6);
    EXPECT((Wagon->GetComponentLocation() - FVector(0, 350, 50)).Size() < 0.01);

    EXPECT(Train.AccelerateTo(-100));
    Process.Run(1);
    EXPECT((Wagon->ComponentVelocity - FVector(0, -100, 0)).Size() < 0.01 && Train.Brake());
    Process.Run(1);
    EXPECT(Train.IsAtRest() && !Train.StopAtPoint(3) && TakeError("index"));
    EXPECT(!Train.StopAtPoint(-1) && TakeError("no point -1"));
    for (USceneComponent *NoCar :
         {Train.GetRootComponent(), static_cast<USceneComponent *>(nullptr)}) {
        Train.AddCar(NoCar, 650);
        EXPECT(TakeError("other than the root"));
    }
}

TEST(MistakesAreReportedOnceAndMoveNothing) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_LAN, 60);
    auto &Elevator = Spawn<ATicklineElevator>(Process.On(Server));
    Process.Run(1);
    EXPECT(!Elevator.GoToFloor(2) && TakeError("index"));
    EXPECT(!Elevator.GoToFloor(-1) && TakeError("no floor -1"));
    EXPECT(!Elevator.CallToStop(-1) && TakeError("no stop -1"));
    EXPECT(!Client.Find<ATicklineElevator>()->GoToFloor(1) && TakeError("only the server"));
    Elevator.Speed = 0;
    EXPECT(!Elevator.GoToFloor(1) && TakeError("speed"));

    auto &Broken =
        Spawn<ATicklineElevator>(Server, FVector(1), 0, [](auto &Made) { Made.Floors.Reset(); });
    Process.Run(1);
    EXPECT(Broken.IsAtRest() && TakeError("point"));
    EXPECT(!Broken.GoToFloor(0) && TakeError("earlier error"));
    EXPECT(!Broken.Stop() && TakeError("earlier error"));
    auto &Derailed =
        Spawn<ATicklineTrain>(Server, FVector(1), 0, [](auto &Made) { Made.Wheelbase = -1; });
    Process.Run(1);
    EXPECT(TakeError("wheelbase") && IsAt(&Derailed, FVector(1)) && IsAt(&Elevator, FVector(0)));
}
