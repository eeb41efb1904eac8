#pragma once

// A scene for riders: the ground, and an elevator or a train on a circle.

#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Harness.h"
#include "TicklineElevator.h"
#include "TicklineTrain.h"

class AGround : public AActor {
    STANDIN_CLASS(AGround, AActor)

    AGround() {
        bReplicates = true;
        RootComponent = Box = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Box"));
        Box->StandInExtent = {1e4, 1e4, 50};
    }

    UStaticMeshComponent *Box;
};

/// Goes up 3 m and down again, at up to 3.1 m/s.
class AShuttle : public ATicklineElevator {
    STANDIN_CLASS(AShuttle, ATicklineElevator)

    AShuttle() {
        MakeBox(*Mesh, FVector(0), {800, 800, 20});
        Floors = {FVector(0), FVector(0, 0, 300)};
    }
    void Tick(float DeltaSeconds) override {
        Super::Tick(DeltaSeconds);
        if (HasAuthority() && IsAtRest())
            GoToFloor(GetActorLocation().Z < 150);
    }
};

/// Four flat cars, evenly spread, that go round at 10 m/s.
class ACarousel : public ATicklineTrain {
    STANDIN_CLASS(ACarousel, ATicklineTrain)

    static constexpr double Radius = 2500;

    ACarousel() {
        Track.Reset();
        for (int Point = 0; Point < 16; ++Point)
            Track.Add(FRotator(0, 22.5 * Point, 0).Vector() * Radius);
        bLoop = true;
        Acceleration = 1000;
        for (const TCHAR *Name : {TEXT("A"), TEXT("B"), TEXT("C")})
            Decks.push_back(CreateDefaultSubobject<UStaticMeshComponent>(Name));
        for (UStaticMeshComponent *Deck : Decks) {
            Deck->SetMobility(EComponentMobility::Movable);
            Deck->SetupAttachment(RootComponent);
            MakeBox(*Deck, FVector(0), {1600, 700, 20});
        }
        MakeBox(*Mesh, FVector(0), {1600, 700, 20});
    }
    void BeginPlay() override {
        Super::BeginPlay();
        for (size_t Index = 0; Index < Decks.size(); ++Index)
            AddCar(Decks[Index], Radius * PI / 2 * static_cast<double>(Index + 1));
    }

    std::vector<UStaticMeshComponent *> Decks;
};

/// A player, with the pawn as its own machine and as the server have it.
struct FRider {
    FMachine &Machine;
    ACharacter &OnServer;

    ACharacter &Own() const { return *Machine.Connection->Copy(&OnServer); }
    bool IsAboard() const {
        const UPrimitiveComponent *Base = Own().GetMovementBase();
        return Base && Base->Mobility == EComponentMobility::Movable;
    }
    void WalkTo(FVector Place) const {
        const FVector Way = (Place - Own().GetActorLocation()) * FVector(1, 1, 0);
        if (Way.Size() > 40)
            Own().AddMovementInput(Way.GetSafeNormal());
    }
    /// To a place on whatever it stands on.
    void WalkAboard(FVector Local) const {
        if (IsAboard())
            WalkTo(Own().GetMovementBase()->GetComponentTransform().TransformPosition(Local));
    }
};

struct FRide {
    FRide(FProcess &InProcess, bool bInTrain, double ServerRate)
        : Process(InProcess), Server(Process.Start(NM_DedicatedServer, ServerRate)),
          bTrain(bInTrain) {
        Spawn<AGround>(Server, {0, 0, -50});
        if (bTrain)
            Platform = &Spawn<ACarousel>(Server, {0, 0, 10});
        else
            Platform = &Spawn<AShuttle>(Server, {0, 0, 10});
    }

    /// Drops a new player onto the platform.
    FRider Board(UClass *Class, uint32 Link, FVector Offset = FVector(0)) {
        FMachine &Client = Process.StartClient(Server, Link, 144);
        Process.Run(2);
        const FVector Place = Platform->GetActorLocation() + Offset;
        APawn *Pawn = Process.Possess(Client, Class, {Place.X, Place.Y, bTrain ? 120.0 : 420.0});
        Process.Run(2);
        return {Client, *Cast<ACharacter>(Pawn)};
    }

    void SetOff() {
        Process.On(Server);
        if (bTrain)
            EXPECT(Cast<ATicklineTrain>(Platform)->AccelerateTo(1000));
        Process.Run(2);
    }

    FProcess &Process;
    FMachine &Server;
    bool bTrain;
    ATicklinePlatform *Platform;
};
