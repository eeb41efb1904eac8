#include "Components/SplineComponent.h"
#include "Events.h"
#include "TicklineElevator.h"
#include "TicklineSettings.h"
#include "TicklineTrain.h"

class ARails : public AActor {
    STANDIN_CLASS(ARails, AActor)

    ARails() {
        RootComponent = Spline = CreateDefaultSubobject<USplineComponent>(TEXT("Spline"));
        Spline->SetSplinePoints({{1000, 0, 0}, {0, 1000, 0}, {-1000, 0, 0}, {0, -1000, 0}},
                                ESplineCoordinateSpace::Local);
        Spline->SetClosedLoop(true);
    }

    USplineComponent *Spline;
};

class ATram : public ATicklineTrain {
    STANDIN_CLASS(ATram, ATicklineTrain)

    ATram() {
        Trailer = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Trailer"));
        Trailer->SetupAttachment(RootComponent);
        FollowingCars = {{TEXT("Trailer"), 300}};
        StationPoints = {0, 2};
        StopNames = {TEXT("East"), TEXT("West")};
        StopService.Mode = ETicklineServiceMode::Loop;
        StopService.DwellSeconds = 1;
        Wheelbase = 0;
        Acceleration = Braking = 1000;
    }

    UStaticMeshComponent *Trailer;
};

static ATram &SpawnTramOnRails(FProcess &Process, FMachine &Server) {
    AActor *Rails = Process.Place(Server, [](UWorld &World) {
        return World.StandInSpawn(ARails::StaticClass(), {0, 0, 70}, FQuat::Identity);
    });
    return Spawn<ATram>(Server, {33, 44, 55}, 66, [&](ATram &Made) { Made.TrackActor = Rails; });
}

TEST(ATrainServesTheStationsOfASpline) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 30);
    ATram &Tram = SpawnTramOnRails(Process, Server);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_CABLE, 144);
    FEvents There, Here;
    There.Watch(Tram);
    Client.BeforeBeginPlay = [&](AActor &Copy) {
        Here.WatchIf<ATram>(Copy);
        if (ATram *Drawn = Cast<ATram>(&Copy))
            Drawn->OnArrived.StandInBind([Drawn](int32 Station, FName) {
                EXPECT(IsAt(Drawn, {Station ? -1000.0 : 1000.0, 0, 70}, 0.1));
            });
    };
    Process.Run(15.5);
    EXPECT(There.Text == "to West, at West, to East, at East, to West, at West, ");
    EXPECT(Here.Text == There.Text && Here.WorstGapTo(There) < Server.FrameTime);
    const FVector Trailer = Client.Find<ATram>()->Trailer->GetComponentLocation();
    EXPECT(Trailer.Y > 250 && IsAt(Client.Find<ATram>(), Trailer, 300));
    EXPECT(!Tram.Brake() && TakeError("only calls"));
}

/// When it first shows them, and for six seconds more.
static void ExpectTrueStatesAndFreshEvents(double JoinTime) {
    FProcess Process;
    FMachine &Server = Process.Start(NM_DedicatedServer, 30);
    ATram &Tram = SpawnTramOnRails(Process, Server);
    auto &Lift = Spawn<ATicklineElevator>(Server);
    Lift.StopService.Mode = ETicklineServiceMode::Shuttle;
    auto &Door = Spawn<ATicklineDoor>(Server);
    Door.Slide = {0, 100, 0};
    Door.bStartsOpen = true;
    Door.CloseAfterSeconds = 3;
    ATicklinePlatform *Platforms[] = {&Tram, &Lift, &Door};
    FEvents There[3], Here[3];
    There[0].Watch(Tram);
    There[1].Watch(Lift);
    There[2].Watch(Door);
    Process.Run(JoinTime);

    FMachine &Late = Process.StartClient(Server, TL_LINK_PRESET_BAD, 144);
    Late.BeforeBeginPlay = [&](AActor &Copy) {
        Here[0].WatchIf<ATram>(Copy);
        Here[1].WatchIf<ATicklineElevator>(Copy);
        Here[2].WatchIf<ATicklineDoor>(Copy);
    };
    int Synchronized = 0, Compared = 0, Untrue = 0;
    UTicklineSubsystem::Get(&Process.On(Late).World())->OnClockSynchronized.StandInBind([&] {
        Synchronized += Nodes::IsClockSynchronized(&Late.World());
    });
    double FirstShown[3] = {};
    Late.AfterActors = [&] {
        for (int Index = 0; Index < 3; ++Index) {
            const ATicklinePlatform *Copy = Late.Connection->Copy(Platforms[Index]);
            const double Time = Copy ? Copy->GetShownTime() : 0;
            Untrue += Copy && Time == 0 && Copy->IsAtRest();
            if (Time == 0 || FirstShown[Index] != 0)
                continue;
            FirstShown[Index] = Time;
            const double Present = Platforms[Index]->GetShownTime();
            Platforms[Index]->Show(Time, true);
            Untrue += !IsAt(Copy, Platforms[Index]->GetActorLocation(), 0.1);
            Platforms[Index]->Show(Present, true);
            ++Compared;
        }
    };
    Process.Run(6);
    EXPECT(Synchronized == 1 && Compared == 3 && Untrue == 0);
    for (int Index = 0; Index < 3; ++Index) {
        const auto Since = [&](const FEvents &Events, double Time) {
            return Events.Between(Time, Process.Now - 0.2).Text;
        };
        // The server notices an event up to a frame after its time.
        const std::string Got = Since(Here[Index], 0);
        EXPECT(Got == Since(There[Index], FirstShown[Index]) ||
               Got == Since(There[Index], FirstShown[Index] + Server.FrameTime));
        EXPECT(Platforms[Index] == &Door || !Got.empty());
    }
}

TEST(ALateJoinerSeesEachPlatformInItsTrueStateAndNoStaleEvent) {
    for (const double JoinTime : {2.3, 4.6, 9.2})
        ExpectTrueStatesAndFreshEvents(JoinTime);
}

TEST(ARouteIsPreviewedInTheEditorAndDrawnForDebugging) {
    UWorld *Editor = NewObject<UWorld>(nullptr);
    auto &Lift = *Cast<ATicklineElevator>(
        Editor->StandInSpawn(ATicklineElevator::StaticClass(), {10, 0, 0}, FQuat::Identity));
    MakeBox(*Lift.Mesh, FVector(0), FVector(100));
    EXPECT(!Lift.ShouldTickIfViewportsOnly());
    Lift.bPreviewRoute = true;
    Lift.PreviewShare = 0.25;
    Lift.Tick(0.1f);
    EXPECT(Lift.ShouldTickIfViewportsOnly() && IsAt(&Lift, {10, 0, 0}) &&
           Editor->StandInDrawn.back().first.Equals({10, 0, 100}));

    FMachine &Game = Process.Start(NM_Standalone, 60);
    Spawn<ATicklineElevator>(Game);
    Process.Run(0.1);
    EXPECT(Game.World().StandInDrawn.empty());
    GetMutableDefault<UTicklineSettings>()->bDrawTracks = true;
    Process.Run(0.1);
    EXPECT(Game.World().StandInDrawn.back().second.Equals({0, 0, 400}));
}
