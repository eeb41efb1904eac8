#include "Ride.h"
#include "SampleDrone.h"
#include "TicklineCharacter.h"
#include "TicklineSubsystem.h"

static void PlayCrowd(uint32 Link, double ServerRate, double Seconds) {
    FProcess Process;
    FMachine &Server = Process.Start(NM_DedicatedServer, ServerRate);
    FMachine &Client = Process.StartClient(Server, Link, 144);
    std::vector<ASampleDrone *> Drones;
    for (int Seed = 0; Seed < 500; ++Seed)
        (Drones.emplace_back(&Spawn<ASampleDrone>(Process.On(Server))))->Seed = Seed;

    size_t &Sent = Client.Connection->Down.BytesSent, Busiest = 0;
    double Error = 0, Lag = 0, Samples = 0;
    const double Settled = bFullTables ? 6 : 3;
    while (Process.Now < Settled + Seconds) {
        Sent = 0;
        for (int Look = 0; Look < 10; ++Look) {
            Process.Run(0.1);
            for (size_t Index = 0; Index < Drones.size() && Process.Now > Settled; ++Index) {
                const AActor *Copy = Client.Connection->Copy(Drones[Index]);
                const double Time = Nodes::GetAnimationTime(Copy);
                Error +=
                    FVector::Dist(Copy->GetActorLocation(), Drones[Index]->GetLocationAt(Time));
                Lag += Nodes::GetRenderTime(Copy) - Time;
                ++Samples;
            }
        }
        Busiest = Process.Now > Settled ? std::max(Busiest, Sent) : 0;
    }
    std::printf(
        "500 actors, %s, server at %.0f: at most %zu bytes a second; on average %.2f cm off, "
        "and %.0f ms behind the render time\n",
        tickline::link_preset_name(Link), ServerRate, Busiest, Error / Samples,
        1000 * Lag / Samples);
    EXPECT(Busiest < 100000 && Error / Samples < 1 && Lag / Samples < 0.15);
}

TEST(FiveHundredMovingActorsFitInAConnection) {
    GetMutableDefault<UTicklineSettings>()->MaxInterpolatedActors = 500;
    if (!bFullTables)
        return PlayCrowd(TL_LINK_PRESET_CABLE, 30, 1);
    for (const uint32 Link : {TL_LINK_PRESET_CABLE, TL_LINK_PRESET_BAD}) {
        for (const double ServerRate : {30, 60})
            PlayCrowd(Link, ServerRate, 20);
    }
}

template <class Base> class TInterpolated : public Base {
    STANDIN_CLASS(TInterpolated, Base)

    TInterpolated() {
        this->bReplicates = true;
        if (!this->RootComponent)
            this->RootComponent = this->template CreateDefaultSubobject<USceneComponent>(TEXT("R"));
        this->RootComponent->SetMobility(EComponentMobility::Movable);
        Playback =
            this->template CreateDefaultSubobject<UTicklineInterpolationComponent>(TEXT("I"));
    }

    UTicklineInterpolationComponent *Playback;
};
using ACrate = TInterpolated<AActor>;

static FVector PlaceOn(const AActor *Carrier, const AActor *Rider) {
    return Carrier->GetActorTransform().InverseTransformPositionNoScale(Rider->GetActorLocation());
}

TEST(ActorsStayOnTheirParentsWithTheirScaleAndVelocity) {
    FRide Ride(Process, true, 30);
    const FRider Rider =
        Ride.Board(TInterpolated<ATicklineCharacter>::StaticClass(), TL_LINK_PRESET_BAD);
    const auto Aboard = [&](const AActor &Holder, FVector Local) -> ACrate & {
        return Spawn<ACrate>(Process.On(Ride.Server),
                             Holder.GetActorTransform().TransformPosition(Local));
    };
    const auto &Keep = FAttachmentTransformRules::KeepWorldTransform;
    // The lid is spawned first, so that it ticks before what it is attached to.
    ACrate &Lid = Aboard(*Ride.Platform, {300, 0, 90}),
           &Loose = Aboard(*Ride.Platform, {300, 0, 50}),
           &Held = Aboard(Rider.OnServer, {40, 0, 0});
    Lid.AttachToActor(&Loose, Keep);
    Held.AttachToActor(&Rider.OnServer, Keep);
    Loose.Playback->RidesOn = Ride.Platform->Mesh;
    Loose.GetRootComponent()->ComponentVelocity = {12, -34, 0};
    Held.SetActorScale3D({2, 0.5, 3});
    Ride.Server.AfterActors = [&] {
        const FTransform &Car = Ride.Platform->GetActorTransform();
        Loose.SetActorLocationAndRotation(Car.TransformPosition({300, 0, 50}), Car.GetRotation());
    };
    Ride.SetOff();

    const auto Drawn = [&](AActor *Actor) { return Rider.Machine.Connection->Copy(Actor); };
    const FVector LidAtRest = PlaceOn(&Loose, &Lid);
    double Worst = 0;
    Rider.Machine.AfterActors = [&] {
        Rider.WalkAboard({std::fmod(Process.Now, 2) < 1 ? 200.0 : -200.0, 0, 0});
        Worst = std::max({Worst,
                          FVector::Dist(PlaceOn(Drawn(Ride.Platform), Drawn(&Loose)), {300, 0, 50}),
                          FVector::Dist(PlaceOn(Drawn(&Loose), Drawn(&Lid)), LidAtRest),
                          FVector::Dist(PlaceOn(&Rider.Own(), Drawn(&Held)), {40, 0, 0})});
    };
    Process.Run(3);
    EXPECT(Worst < 0.3 && Drawn(&Loose)->GetVelocity().Equals({12, -34, 0}));
    EXPECT(Drawn(&Held)->GetActorScale3D().Equals({2, 0.5, 3}));
}

TEST(AnotherPlayersCharacterIsPlayedBackWithItsMovementMode) {
    FRide Ride(Process, true, 60);
    UClass *Class = TInterpolated<ATicklineCharacter>::StaticClass();
    const FRider Jumper = Ride.Board(Class, TL_LINK_PRESET_CABLE),
                 Watcher = Ride.Board(Class, TL_LINK_PRESET_CABLE, {0, 300, 0});
    Ride.SetOff();
    const ACharacter &Seen = *Watcher.Machine.Connection->Copy(&Jumper.OnServer);
    const AActor *Train = Watcher.Machine.Find<ACarousel>();
    FVector Last = PlaceOn(Train, &Seen);
    double LongestStep = 0, Highest = 0;
    Watcher.Machine.AfterActors = [&] {
        const FVector Place = PlaceOn(Train, &Seen);
        LongestStep = std::max(LongestStep, FVector::Dist(Place, std::exchange(Last, Place)));
        if (Seen.GetCharacterMovement()->IsFalling())
            Highest = std::max(Highest, Place.Z);
    };
    Jumper.Own().Jump();
    Process.Run(2);
    EXPECT(Highest > 180 && LongestStep < 10 && !Seen.GetCharacterMovement()->IsFalling());
    EXPECT(Last.Equals(PlaceOn(Ride.Platform, &Jumper.OnServer), 0.1));
}

TEST(AnotherPlayerRunsEvenlyThoughItsMovesArriveUnevenly) {
    FRide Ride(Process, true, 60);
    UClass *Class = TInterpolated<ATicklineCharacter>::StaticClass();
    const FRider Runner = Ride.Board(Class, TL_LINK_PRESET_BAD, {-2500, 0, 0}),
                 Watcher = Ride.Board(Class, TL_LINK_PRESET_LAN);
    Runner.Machine.AfterActors = [&] { Runner.WalkTo({-9000, 0, 0}); };
    Process.Run(1);
    const AActor *Seen = Watcher.Machine.Connection->Copy(&Runner.OnServer);
    double Last = Seen->GetActorLocation().X;
    int Rough = 0;
    Watcher.Machine.AfterActors = [&] {
        const double Step =
            std::exchange(Last, Seen->GetActorLocation().X) - Seen->GetActorLocation().X;
        Rough += std::fabs(Step * 144 - 600) > 120;
    };
    Process.Run(3);
    EXPECT(Rough < 10);
}

TEST(APossessedPawnIsMovedOnItsOwnClientUnlessAskedNotToBe) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 144);
    auto *Car = Cast<TInterpolated<APawn>>(
        Process.Possess(Client, TInterpolated<APawn>::StaticClass(), FVector(0)));
    for (const double X : {100, 200}) {
        Process.Run(1);
        Client.Connection->Copy(Car)->Playback->bMovesOwnPawn = X == 100;
        Car->SetActorLocationAndRotation({X, 0, 0}, FQuat::Identity);
        Process.Run(1);
        EXPECT(IsAt(Client.Connection->Copy(Car), {100, 0, 0}));
    }
}

static uint32 StreamedTo(FMachine &Client) {
    return UTicklineSubsystem::Get(&Client.World())->GetReceiver().GetClient().stats()->entities;
}

TEST(TheStreamKeepsToRelevancyAndOutlastsPausesAndTravel) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 30),
             &Other = Process.Start(NM_DedicatedServer, 30);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 60);
    const auto ExpectToFollow = [&](ACrate &Crate) {
        Process.Run(0.5);
        Crate.SetActorLocationAndRotation({Process.Now, 7, 0}, FQuat::Identity);
        Process.Run(1);
        EXPECT(IsAt(Client.Connection->Copy(&Crate), Crate.GetActorLocation(), 0.051));
    };
    ACrate &Open = Spawn<ACrate>(Process.On(Server)), &Secret = Spawn<ACrate>(Server);
    Secret.bOnlyRelevantToOwner = true;
    ExpectToFollow(Open);
    EXPECT(StreamedTo(Client) == 1);
    Secret.Owner = Client.Connection->Player;
    ExpectToFollow(Secret);
    StandIn::Destroy(Secret);

    Server.World().bStandInPaused = Client.World().bStandInPaused = true;
    Process.Run(20);
    Server.World().bStandInPaused = Client.World().bStandInPaused = false;
    ExpectToFollow(Open);
    EXPECT(StreamedTo(Client) == 1);
    Process.TravelSeamlessly(Server);
    ExpectToFollow(Spawn<ACrate>(Process.On(Server)));
    Process.Join(Client, Other, TL_LINK_PRESET_CABLE);
    ExpectToFollow(Spawn<ACrate>(Other));
}

TEST(AnActorPastTheLimitIsReportedOnceAndSentWhenThereIsRoom) {
    GetMutableDefault<UTicklineSettings>()->MaxInterpolatedActors = 1;
    FMachine &Server = Process.Start(NM_DedicatedServer, 30);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 60);
    ACrate &First = Spawn<ACrate>(Process.On(Server)), &Extra = Spawn<ACrate>(Server, {0.5, 0, 0});
    Process.Run(1);
    EXPECT(TakeError("raise Max Interpolated Actors"));
    StandIn::Destroy(First);
    Process.Run(1);
    EXPECT(IsAt(Client.Connection->Copy(&Extra), {0.5, 0, 0}));
}
