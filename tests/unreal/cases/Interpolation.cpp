#include "Harness.h"
#include "SampleTarget.h"
#include "TicklineInterpolationComponent.h"

static UTicklineInterpolationComponent &InterpolationOf(const AActor &Actor) {
    return *Actor.FindComponentByClass<UTicklineInterpolationComponent>();
}

/// A target that moves only when the test moves it.
static ASampleTarget &SpawnBall(FMachine &Server, FVector Place) {
    return Spawn<ASampleTarget>(Server, Place, 0,
                                [](auto &Ball) { Ball.PrimaryActorTick.bCanEverTick = false; });
}

TEST(AnActorIsDrawnSmoothlyTenThousandKilometresOut) {
    // At 47 frames a second, no snapshot falls on a frame.
    FMachine &Server = Process.Start(NM_DedicatedServer, 47);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 144);
    const auto PlaceAt = [](double Time) { return FVector(1e9 + 500 * Time, 0, 0); };
    ASampleTarget &Ball = SpawnBall(Process.On(Server), PlaceAt(0));
    Server.BeforeActors = [&] {
        Ball.SetActorLocationAndRotation(PlaceAt(Nodes::GetServerTime(&Ball)), FQuat::Identity);
    };
    FTrail Drawn;
    Drawn.Follow<ASampleTarget>(Process, Client);
    Process.Run(10);
    const auto Error = [&](const FTrail::FPoint &Point, const FTrail::FPoint &) {
        return (Point.Place - PlaceAt(Point.RenderTime)).Size();
    };
    EXPECT(Drawn.Worst(2, 10, Error) < 1e-3 && Drawn.TopSpeed(2, 10) < 555);
    EXPECT(!Ball.IsReplicatingMovement());
}

TEST(TheLabsRenderPolicyAppliesThroughTheReceiver) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_LAN, 60);
    SpawnBall(Process.On(Server), FVector(0));
    Process.Run(1);
    UTicklineSubsystem &Subsystem = *UTicklineSubsystem::Get(&Client.World());
    tickline::DelayPolicy Policy;
    Policy.added_delay = 0.2;
    EXPECT(tl_client_set_render_policy(Subsystem.GetReceiver().GetClient().handle(), &Policy) ==
           TL_OK);
    Process.Run(10);
    EXPECT(Nodes::GetServerTime(&Client.World()) - Nodes::GetRenderTime(&Client.World()) > 0.2);
}

TEST(ATeleportShowsNoPlaceInBetweenAndRestIsExactIfAsked) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_BAD, 144);
    ASampleTarget &Ball = SpawnBall(Process.On(Server), FVector(0));
    InterpolationOf(Ball).bExact = true;
    FTrail Drawn;
    Drawn.Follow<ASampleTarget>(Process, Client);
    const FVector Away(5000.125, 0, 0);
    for (int Jump = 0; Jump <= 20; ++Jump) {
        Process.Run(0.507);
        Ball.SetActorLocationAndRotation(Jump % 2 ? FVector(0) : Away,
                                         FRotator(0, 45, 0).Quaternion());
        InterpolationOf(Ball).MarkTeleported();
    }
    Process.Run(2);
    const auto Astray = [&](const FTrail::FPoint &Point, const FTrail::FPoint &) {
        return std::min(Point.Place.Size(), (Point.Place - Away).Size());
    };
    EXPECT(Drawn.Worst(2, 13, Astray) < 1e-6);

    Process.Run(5);
    FMachine &Late = Process.StartClient(Server, TL_LINK_PRESET_BAD, 144);
    Process.Run(3);
    for (const FMachine *Machine : {&Client, &Late})
        EXPECT(IsAt(Machine->Find<ASampleTarget>(), Away, 0) &&
               std::fabs(YawOf(Machine->Find<ASampleTarget>()) - 45) < 1e-9);
}

TEST(AnActorsOwnTickSeesThisFramesPlace) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 144);
    Spawn<ASampleTarget>(Process.On(Server));
    Process.Run(2);
    const ASampleTarget *Copy = Client.Find<ASampleTarget>();
    EXPECT(!IsAt(Copy, FVector(0), 1000) && IsAt(Copy, Copy->StandInLocationInTick, 0));
}

TEST(AnActorThatDoesNotReplicateIsReportedOnce) {
    const auto Unreplicated = [](auto &Ball) { Ball.SetReplicates(false); };
    Spawn<ASampleTarget>(Process.Start(NM_Standalone, 60), FVector(0), 0, Unreplicated);
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    Spawn<ASampleTarget>(Server, FVector(0), 0, Unreplicated).SetReplicates(true);
    Spawn<ASampleTarget>(Server, FVector(0), 0, Unreplicated);
    Process.Run(1);
    EXPECT(TakeError("turn on its Replicates"));
}

TEST(AClientIsToldThatItCannotRewind) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_LAN, 60);
    Process.Run(1);
    FTicklineHit Hit;
    EXPECT(!Nodes::RewoundLineTrace(&Client.World(), nullptr, {}, FVector(0), FVector(1), Hit) &&
           TakeError("only the server"));
}

TEST(AHitNamesTheActorAndTheHitboxUntilTheActorIsGone) {
    FMachine &Game = Process.Start(NM_Standalone, 60);
    ASampleTarget &Ball = SpawnBall(Game, FVector(1000, 0, 0));
    InterpolationOf(Ball).Hitboxes.Add({FVector(0, 0, 200), 10, 50});
    Process.Run(0.5);
    FTicklineHit Hit;
    const auto Trace = [&](double Height, double Reach) {
        return Nodes::RewoundLineTrace(&Game.World(), Game.Find<APlayerController>(),
                                       Nodes::GetView(&Game.World()), FVector(0, 0, Height),
                                       FVector(Reach, 0, Height), Hit);
    };
    EXPECT(Trace(235, 2000) && Hit.Actor == &Ball && Hit.Hitbox == 1);
    EXPECT((Hit.Location - FVector(990, 0, 235)).Size() < 1e-3 && Hit.Normal.X < -0.999);
    EXPECT(!Trace(251, 2000) && !Trace(235, 980) && !Trace(NAN, 2000) && !Trace(0, 0) &&
           !Hit.Actor);
    StandIn::Destroy(Ball);
    EXPECT(!Trace(0, 2000));
    Process.Run(0.5);
    EXPECT(!Trace(0, 2000));
}

TEST(AHitboxOfNoSizeIsOffAndTheOthersKeepTheirNumbers) {
    FMachine &Game = Process.Start(NM_Standalone, 60);
    auto &Hitboxes = InterpolationOf(SpawnBall(Game, FVector(1000, 0, 0))).Hitboxes;
    Hitboxes.Add({FVector(0, 0, 200), 0, 50});
    Hitboxes.Add({FVector(0, 0, 400), 1e-60, 0});
    Hitboxes.Add({FVector(0, 0, 600), 10, 0});
    Process.Run(0.5);
    FTicklineHit Hit;
    const auto Trace = [&](double Height) {
        return Nodes::RewoundLineTrace(&Game.World(), nullptr, {}, FVector(0, 0, Height),
                                       FVector(2000, 0, Height), Hit);
    };
    EXPECT(!Trace(200) && !Trace(400) && Trace(600) && Hit.Hitbox == 3);
}
