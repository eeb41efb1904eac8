#include "Ride.h"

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
        const FVector Outwards = (Rider.Own().GetActorLocation() * FVector(1, 1, 0)).GetSafeNormal();
        const bool bHasCome = Ride.bTrain || Rider.Machine.Find<AShuttle>()->GetActorLocation().Z < 25;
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
            100.0 * Own.StandInCorrections / Own.StandInMoves, static_cast<double>(Bytes) / Seconds};
}

TEST(RidersAreSeldomCorrected) {
    const char *Names[] = {"standing", "walking", "jumping", "boarding and leaving"};
    for (int Row = 0; Row < 32; ++Row) {
        const FRideCase Case = {Row >= 16, static_cast<EDoing>(Row / 4 % 4),
                                Row / 2 % 2 ? uint32{TL_LINK_PRESET_BAD} : TL_LINK_PRESET_CABLE,
                                Row % 2 ? 60.0 : 30.0};
        const FErrors Stock = Play(Case, ACharacter::StaticClass(), 20);
        std::printf("%s, %s, %s, server at %.0f: stock %.1f%% wrong, %.2f%% corrected\n",
                    Case.bTrain ? "train" : "elevator", Names[Case.Doing],
                    tickline::link_preset_name(Case.Link), Case.ServerRate, Stock.Wrong,
                    Stock.Corrected);
    }
}
