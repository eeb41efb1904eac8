#include "Ride.h"
#include "TicklineCharacter.h"
#include "TicklineCharacterMovementComponent.h"
#include "TicklineDoor.h"

enum EDoing { Standing, Pacing, Jumping, BoardingAndLeaving };

/// Plays a rider's part, by what its own machine shows.
struct FBot {
    void Act() {
        const bool bFalling = Rider.Own().GetCharacterMovement()->IsFalling();
        if (!bFalling && Rider.IsAboard() != bWasAboard) {
            bWasAboard = !bWasAboard;
            Since = Ride.Process.Now;
            Boardings += bWasAboard;
        }
        const double Held = Ride.Process.Now - Since;
        if (Doing == Pacing) {
            Rider.WalkAboard(FRotator(0, 130 * std::floor(Held / 0.7), 0).Vector() * 250);
        } else if (Doing == Jumping) {
            Rider.WalkAboard({0, 60, 0});
            if (Ride.Process.Now > LastJump + 1.7)
                Jump();
        } else if (Doing == BoardingAndLeaving && !bFalling) {
            BoardOrLeave(Held);
        }
    }

    void Jump() {
        Rider.Own().Jump();
        LastJump = Ride.Process.Now;
    }

    /// It leaves by a step and by a jump in turn.
    void BoardOrLeave(double Held) {
        const FVector Outwards =
            (Rider.Own().GetActorLocation() * FVector(1, 1, 0)).GetSafeNormal();
        const bool bHasCome =
            Ride.bTrain || Rider.Machine.Find<AShuttle>()->GetActorLocation().Z < 25;
        if (bWasAboard && Held < 1) {
            Rider.WalkAboard(FVector(0));
        } else if (bWasAboard) {
            Rider.WalkAboard({0, -2000, 0});
            if (Boardings % 2 && Held > 1.3)
                Jump();
        } else {
            Rider.WalkTo(Outwards * (Ride.bTrain ? ACarousel::Radius : bHasCome ? 0 : 470));
        }
    }

    FRide &Ride;
    FRider Rider;
    EDoing Doing;
    bool bWasAboard = true;
    double Since = 0, LastJump = 0;
    int Boardings = 0;
};

struct FRideCase {
    bool bTrain;
    EDoing Doing;
    uint32 Link;
    double ServerRate;
};

/// In percent: the moves that failed the server's check, and those that the client had corrected.
struct FErrors {
    double Wrong, Corrected, UplinkBytes;
};

static FErrors Play(const FRideCase &Case, UClass *Class, double Seconds) {
    FProcess Process;
    FRide Ride(Process, Case.bTrain, Case.ServerRate);
    FBot Bot{Ride, Ride.Board(Class, Case.Link), Case.Doing};
    Ride.SetOff();
    EXPECT(Bot.Rider.IsAboard());
    UCharacterMovementComponent &Judge = *Bot.Rider.OnServer.GetCharacterMovement(),
                                &Own = *Bot.Rider.Own().GetCharacterMovement();
    Judge.StandInChecked = Judge.StandInWrong = Own.StandInMoves = Own.StandInCorrections = 0;
    size_t &Bytes = Bot.Rider.Machine.Connection->Up.BytesSent = 0;
    Bot.Rider.Machine.AfterActors = [&] { Bot.Act(); };
    Process.Run(Seconds);
    if (Class != ACharacter::StaticClass())
        EXPECT(Case.Doing == BoardingAndLeaving ? Bot.Boardings >= Seconds / 10 : Bot.Since == 0);
    EXPECT(Judge.StandInChecked > 35 * Seconds);
    return {100.0 * Judge.StandInWrong / Judge.StandInChecked,
            100.0 * Own.StandInCorrections / Own.StandInMoves,
            static_cast<double>(Bytes) / Seconds};
}

TEST(RidersAreSeldomCorrected) {
    const char *Names[] = {"standing", "walking", "jumping", "boarding and leaving"};
    for (int Row = 0; Row < 32; ++Row) {
        const FRideCase Case = {Row >= 16, static_cast<EDoing>(Row / 4 % 4),
                                Row / 2 % 2 ? uint32{TL_LINK_PRESET_BAD} : TL_LINK_PRESET_CABLE,
                                Row % 2 ? 60.0 : 30.0};
        const bool bIsRoughest = Case.Link == TL_LINK_PRESET_BAD && Case.ServerRate == 30;
        if (!bFullTables && !(bIsRoughest && Case.Doing >= Jumping))
            continue;
        const double Seconds = bFullTables ? 120 : 12;
        const FErrors Stock = Play(Case, ACharacter::StaticClass(), Seconds),
                      Ours = Play(Case, ATicklineCharacter::StaticClass(), Seconds);
        std::printf("%s, %s, %s, server at %.0f: %.2f%% wrong, %.2f%% corrected, %.1f kB/s up; "
                    "stock %.1f%%, %.2f%%, %.1f kB/s\n",
                    Case.bTrain ? "train" : "elevator", Names[Case.Doing],
                    tickline::link_preset_name(Case.Link), Case.ServerRate, Ours.Wrong,
                    Ours.Corrected, Ours.UplinkBytes / 1000, Stock.Wrong, Stock.Corrected,
                    Stock.UplinkBytes / 1000);
        // One loss of many packets in a row is more than a hundredth of a short run.
        EXPECT(Ours.Corrected < 1 && (Ours.Wrong < 1 || !bFullTables));
        EXPECT(Case.Doing < Jumping || !bIsRoughest || Stock.Wrong > 2 * Ours.Wrong + 2);
    }
}

static UTicklineCharacterMovementComponent &MovementOf(const ACharacter &Character) {
    return *Cast<UTicklineCharacterMovementComponent>(Character.GetCharacterMovement());
}

static FVector PlaceAboard(const ACharacter &Character, const AActor *Platform) {
    return Platform->GetActorTransform().InverseTransformPositionNoScale(
        Character.GetActorLocation());
}

TEST(AShoveByTheServerIsCorrectedAndTheReplayEndsIt) {
    FRide Ride(Process, true, 30);
    const FRider Rider = Ride.Board(ATicklineCharacter::StaticClass(), TL_LINK_PRESET_MOBILE);
    Ride.SetOff();
    const auto Shove = [&](FVector Offset, FVector Launch) {
        const int Before = MovementOf(Rider.Own()).GetCorrectionCount();
        const FVector From = PlaceAboard(Rider.OnServer, Ride.Platform);
        Rider.OnServer.SetActorLocationAndRotation(Rider.OnServer.GetActorLocation() + Offset,
                                                   FQuat::Identity);
        Rider.OnServer.LaunchCharacter(Launch, false, false);
        Process.Run(2);
        const FVector To = PlaceAboard(Rider.OnServer, Ride.Platform);
        EXPECT(Rider.IsAboard() && FVector::Dist(From, To) > 40);
        EXPECT(FVector::Dist(PlaceAboard(Rider.Own(), Rider.Machine.Find<ACarousel>()), To) < 1.74);
        const int Corrections = MovementOf(Rider.Own()).GetCorrectionCount() - Before;
        EXPECT(Corrections >= 1 && Corrections <= 8);
    };
    Shove({50, 0, 0}, FVector(0));
    Shove(FVector(0), {100, 0, 300});
}

TEST(ARidersMovesRaiseNoOverlapsOnThePlatformAndLeaveItInItsPlace) {
    FRide Ride(Process, true, 30);
    Ride.Board(ATicklineCharacter::StaticClass(), TL_LINK_PRESET_BAD);
    Ride.SetOff();
    int Frames = 0, &Updates = Ride.Platform->GetRootComponent()->StandInOverlapUpdates = 0;
    Ride.Server.AfterActors = [&] { ++Frames; };
    Process.Run(1);
    EXPECT(Updates == Frames &&
           Ride.Platform->GetShownTime() == Nodes::GetPlatformTime(Ride.Platform));
}

TEST(AJumpKeepsTheTurnOfThePlatform) {
    FMachine &Game = Process.Start(NM_Standalone, 60);
    auto &Turntable = Spawn<ATicklineDoor>(Game, FVector(0), 0, [](ATicklineDoor &Made) {
        MakeBox(*Made.Mesh, FVector(0), {2000, 2000, 20});
        Made.OpenAngle = 360;
        Made.OpenSeconds = 2 * PI;
        Made.Easing = EEasingFunc::Linear;
    });
    auto &Rider = Spawn<ATicklineCharacter>(Game, {500, 0, 101});
    Process.Run(0.5);
    EXPECT(Turntable.SetOpen(true));
    Process.Run(1);
    const FVector Tangent = FVector::CrossProduct({0, 0, 1}, Rider.GetActorLocation());
    EXPECT(MovementOf(Rider).GetImpartedMovementBaseVelocity().Equals(Tangent, 0.01) &&
           Tangent.Size() > 499);
}

TEST(AJumpLandsOnTheSameSpotInSlowMotion) {
    FMachine &Game = Process.Start(NM_Standalone, 60);
    auto &Train = Spawn<ATicklineTrain>(Game, FVector(0), 0, [](ATicklineTrain &Made) {
        MakeBox(*Made.Mesh, FVector(0), {400, 400, 20});
        Made.Acceleration = 1000;
    });
    auto &Rider = Spawn<ATicklineCharacter>(Game, {0, 0, 101});
    Process.Run(0.5);
    EXPECT(Train.AccelerateTo(1000));
    Process.Run(2);
    Game.Dilation = 0.5;
    Rider.Jump();
    Process.Run(1.5);
    EXPECT(MovementOf(Rider).IsFalling() && std::fabs(PlaceAboard(Rider, &Train).X) < 0.1);
}

/// A straight train with one long car, for jumps that drift in no bend.
class AFlatcar : public ATicklineTrain {
    STANDIN_CLASS(AFlatcar, ATicklineTrain)

    AFlatcar() {
        MakeBox(*Mesh, FVector(0), {8000, 700, 20});
        Acceleration = 1000;
    }
};

struct FForged {
    /// How far along the car the server has the rider after five jumps, and how far in the world
    /// after it has jumped off.
    double OnCar, InWorld;
    int Clamped;
};

/// `Forge` is given the true stamp, and whether the rider is in the air.
static FForged PlayForger(std::function<double(double, bool)> Forge) {
    FProcess Process;
    FRide Ride(Process, true, 60);
    StandIn::Destroy(*Ride.Platform);
    Ride.Platform = &Spawn<AFlatcar>(Ride.Server, {-6000, 0, 10});
    const FRider Rider = Ride.Board(ATicklineCharacter::StaticClass(), TL_LINK_PRESET_CABLE);
    Ride.SetOff();
    MovementOf(Rider.Own()).StandInTamper = [&](FCharacterNetworkMoveData &Move) {
        double &Stamp = static_cast<FTicklineMoveData &>(Move).PlatformTime;
        Stamp = Forge(Stamp, Move.MovementMode == MOVE_Falling);
    };
    for (int Jump = 0; Jump < 5; ++Jump) {
        Process.Run(0.6);
        Rider.Own().Jump();
        Process.Run(1.2);
    }
    const double OnCar = PlaceAboard(Rider.OnServer, Ride.Platform).X;
    Rider.Machine.AfterActors = [&] { Rider.WalkAboard({OnCar, 5000, 0}); };
    Process.Run(2);
    EXPECT(Rider.OnServer.GetActorLocation().Y > 380);
    return {OnCar, Rider.OnServer.GetActorLocation().X,
            MovementOf(Rider.OnServer).GetClampedMoveCount()};
}

TEST(ForgedStampsAreClampedAndGainNoDistance) {
    const FForged Honest = PlayForger([](double Stamp, bool) { return Stamp; });
    EXPECT(Honest.Clamped == 0);
    const std::pair<const char *, double (*)(double, bool)> Forgeries[] = {
        {"a minute ahead", [](double Stamp, bool) { return Stamp + 60; }},
        {"held at zero", [](double, bool) { return 0.0; }},
        {"not a number", [](double, bool) -> double { return NAN; }},
        {"held back in the air", [](double Stamp, bool bAir) { return bAir ? 0 : Stamp + 0.05; }},
        {"rushed in the air", [](double Stamp, bool bAir) { return bAir ? Stamp + 0.05 : 0; }}};
    for (const auto &[Name, Forge] : Forgeries) {
        const FForged Forged = PlayForger(Forge);
        std::printf("stamps %s: %d clamped, %+.1f cm along the car, %+.1f cm after leaving\n", Name,
                    Forged.Clamped, Forged.OnCar - Honest.OnCar, Forged.InWorld - Honest.InWorld);
        EXPECT(Forged.Clamped > 100 && Forged.OnCar < Honest.OnCar + 2);
        // A lead within MaxMoveLead is granted, which is the same as stepping off that much later.
        const double Lead = std::strstr(Name, "air") ? 0.05 : 0;
        EXPECT(Forged.InWorld < Honest.InWorld + 1000 * Lead + 2);
    }
}
