#include "Events.h"
#include "Ride.h"
#include "TicklineCharacter.h"

/// Closed, it fills the origin. It slides 3 m along Y.
static void MakeGate(ATicklineDoor &Made) {
    MakeBox(*Made.Mesh, {0, 0, 125}, {10, 200, 250});
    Made.Slide = {0, 300, 0};
}

TEST(ADoorStartsOpenClosesByItselfAndNoticesWhoIsInTheWay) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 30);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 144);
    Spawn<AGround>(Process.On(Server), {0, 0, -50});
    auto &Door = Spawn<ATicklineDoor>(Server, FVector(0), 0, [](ATicklineDoor &Made) {
        MakeGate(Made);
        Made.bStartsOpen = Made.bReopensWhenBlocked = true;
        Made.CloseAfterSeconds = 2;
    });
    FEvents There, Here;
    There.Watch(Door);
    Client.BeforeBeginPlay = [&](AActor &Copy) { Here.WatchIf<ATicklineDoor>(Copy); };
    Process.Run(1.5);
    EXPECT(IsAt(Client.Find<ATicklineDoor>(), {0, 300, 0}) && Door.IsOpen());
    Process.Run(2);
    EXPECT(Here.Text == "closed, " && Client.Find<ATicklineDoor>()->IsClosed());

    EXPECT(Door.SetOpen(true));
    Process.Run(3.3);
    auto &Walker = Spawn<ATicklineCharacter>(Process.On(Server), {0, -50, 91});
    Process.Run(1.5);
    EXPECT(Here.Text == "closed, opened, blocked, opened, " && IsAt(&Walker, {0, -50, 90}, 2));
    StandIn::Destroy(Walker);
    Process.Run(4);
    EXPECT(Here.Text == "closed, opened, blocked, opened, closed, " && Here.Text == There.Text);
    EXPECT(Here.WorstGapTo(There) < Server.FrameTime);
}

class AGate : public ATicklineDoor {
    STANDIN_CLASS(AGate, ATicklineDoor)

    AGate() { MakeGate(*this); }
    void Tick(float) override {
        if (HasAuthority() && IsAtRest())
            Toggle();
    }
};

/// The moves that fail the server's check while a player leans on the edge of a busy gate.
static int WrongMovesAtAGate(UClass *Class) {
    FProcess Process;
    FMachine &Server = Process.Start(NM_DedicatedServer, 30);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 144);
    Spawn<AGround>(Process.On(Server), {0, 0, -50});
    Spawn<AGate>(Server);
    Process.Run(2);
    const FRider Rider{Client, *Cast<ACharacter>(Process.Possess(Client, Class, {0, -200, 91}))};
    Process.Run(1);
    int &Wrong = Rider.OnServer.GetCharacterMovement()->StandInWrong = 0;
    Client.AfterActors = [&] { Rider.WalkTo({0, 500, 0}); };
    Process.Run(10);
    return Wrong;
}

TEST(BrushingADoorIsNotCorrected) {
    const int Stock = WrongMovesAtAGate(ACharacter::StaticClass()),
              Ours = WrongMovesAtAGate(ATicklineCharacter::StaticClass());
    std::printf("at a gate: %d moves wrong; stock %d\n", Ours, Stock);
    EXPECT(Stock > 10 && Ours == 0);
}
