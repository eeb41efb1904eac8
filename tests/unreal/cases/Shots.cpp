#include "Components/SkeletalMeshComponent.h"
#include "PhysicsEngine/PhysicsAsset.h"
#include "PhysicsEngine/SkeletalBodySetup.h"
#include "Ride.h"
#include "SampleTarget.h"
#include "TicklineCharacter.h"
#include "TicklineHitboxComponent.h"

/// A head, a chest, and an arm that swings 40 degrees each way one and a half times a second.
class ARunner : public ATicklineCharacter {
    STANDIN_CLASS(ARunner, ATicklineCharacter)

    static constexpr float ArmRadius = 6;
    /// Whether each machine animates by its own world's time, as an ordinary graph does.
    static inline bool bRunsFree = false;

    explicit ARunner(const FObjectInitializer &Initializer) : Super(Initializer) {
        Hitboxes = CreateDefaultSubobject<UTicklineHitboxComponent>(TEXT("Hitboxes"));
        USkeletalMeshComponent &Skin = *GetMesh();
        Skin.StandInAsset = NewObject<UPhysicsAsset>(nullptr);
        const auto AddBone = [&](FName Name, FVector Place) -> FKAggregateGeom & {
            Skin.StandInBoneNames.Add(Name);
            Skin.StandInBones.Add(FTransform(Place));
            USkeletalBodySetup *Setup = NewObject<USkeletalBodySetup>(nullptr);
            Setup->BoneName = Name;
            Skin.StandInAsset->SkeletalBodySetups.Add(Setup);
            return Setup->AggGeom;
        };
        AddBone(TEXT("arm"), Shoulder).SphylElems.Add({{0, 0, -30}, {0, 0, 0}, ArmRadius, 50});
        AddBone(TEXT("head"), {0, 0, 70}).SphereElems.Add({{0, 0, 5}, 12});
        AddBone(TEXT("chest"), {0, 0, 30}).BoxElems.Add({FVector(0), {0, 90, 0}, 40, 20, 50});
        Skin.StandInAnimate = [this, &Skin] {
            const double Time =
                bRunsFree ? GetWorld()->StandInSeconds : Nodes::GetAnimationTime(this);
            const FRotator Swing(40 * std::sin(Time * 1.5 * UE_DOUBLE_TWO_PI), 0, 0);
            Skin.StandInBones[0] = FTransform(Swing.Quaternion(), Shoulder);
        };
    }

    /// Far enough out for a shot along the actor's Y axis to be aimed at the arm alone.
    const FVector Shoulder = {-100, 0, 50};
    UTicklineHitboxComponent *Hitboxes;
};

static FHitResult TraceAs(FMachine &Server, const APlayerController *Shooter,
                          const FTicklineView &View, FVector Start, FVector End,
                          double Radius = 0) {
    FHitResult Hit;
    const bool bHit = Nodes::RewoundSphereTraceByChannel(&Server.World(), Shooter, View, Start, End,
                                                         Radius, ECC_Visibility, {}, Hit);
    EXPECT(bHit == Hit.bBlockingHit);
    return Hit;
}

struct FShotCase {
    bool bOnTrain;
    uint32 Link;
    double ServerRate;
    /// Otherwise each goes unreliably in every frame for 80 ms, as in the sample.
    bool bReliable = false;
};

/// The percentages judged as seen, and judged so with no rewind. Each shot passes 1 cm inside or
/// outside the forearm of a player who runs about.
static std::pair<double, double> PlayShots(const FShotCase &Case, int Count) {
    FProcess Process;
    FRide Ride(Process, true, Case.ServerRate);
    const FVector Aside = Case.bOnTrain ? FVector(0) : FVector(-2500, 0, 0);
    const FRider Runner = Ride.Board(ARunner::StaticClass(), Case.Link, Aside),
                 Shooter =
                     Ride.Board(ARunner::StaticClass(), Case.Link, Aside + FVector(0, 500, 0));
    Ride.SetOff();
    EXPECT(Runner.IsAboard() == Case.bOnTrain && Shooter.IsAboard() == Case.bOnTrain);
    Runner.Machine.AfterActors = [&] {
        const FVector Goal =
            FRotator(0, 150 * std::floor(Process.Now / 0.9), 0).Vector() * FVector(600, 250, 0);
        Case.bOnTrain ? Runner.WalkAboard(Goal) : Runner.WalkTo(Goal);
    };

    int Fired = 0, Judged = 0, Agreed = 0, Unrewound = 0;
    double FiredAt = 0;
    std::function<void()> Judge;
    StandIn::FConnection &Connection = *Shooter.Machine.Connection;
    Shooter.Machine.AfterActors = [&] {
        if (Fired < Count && Process.Now > FiredAt + 0.083) {
            FiredAt = Process.Now;
            const bool bSeenToHit = ++Fired % 2 == 0;
            const double Edge =
                (ARunner::ArmRadius + (bSeenToHit ? -1 : 1)) * (Fired % 4 < 2 ? 1 : -1);
            const FTransform Arm =
                Connection.Copy(&Runner.OnServer)->GetMesh()->GetBoneTransform(0);
            Judge = [&, bSeenToHit, View = Nodes::GetView(&Shooter.Machine.World()),
                     Start = Arm.TransformPosition({Edge, 300, -45}),
                     End = Arm.TransformPosition({Edge, -300, -45}),
                     bIsJudged = std::make_shared<bool>()] {
                if (std::exchange(*bIsJudged, true))
                    return;
                const auto Agrees = [&](const APlayerController *As) {
                    FHitResult Hit;
                    Nodes::RewoundLineTraceByChannel(&Ride.Server.World(), As, View, Start, End,
                                                     ECC_Visibility, {&Shooter.OnServer}, Hit);
                    return (Hit.BoneName == TEXT("arm")) == bSeenToHit;
                };
                ++Judged;
                Agreed += Agrees(Connection.Player);
                Unrewound += Agrees(nullptr);
            };
            if (Case.bReliable)
                Connection.Up.QueueReliable(Judge);
        }
        if (!Case.bReliable && Process.Now < FiredAt + 0.08)
            Connection.Up.Queue({0, Judge, nullptr});
    };
    Process.Run(0.0834 * Count + 1.5);
    EXPECT(Fired == Count && Judged > 0.99 * Count);
    return {100.0 * Agreed / Count, 100.0 * Unrewound / Count};
}

static double ReportShots(const FShotCase &Case, const char *Note = "") {
    const auto [Agreed, Unrewound] = PlayShots(Case, bFullTables ? 2000 : 150);
    std::printf(
        "limb shots, %s, %s, server at %.0f%s: %.2f%% judged as seen, %.1f%% with no rewind\n",
        Case.bOnTrain ? "rider to rider" : "on the ground", tickline::link_preset_name(Case.Link),
        Case.ServerRate, Note, Agreed, Unrewound);
    EXPECT(Unrewound < 60);
    return Agreed;
}

TEST(EdgeShotsOnARunnersLimbAreJudgedAsSeen) {
    for (int Row = 0; Row < 8; ++Row) {
        const FShotCase Case = {Row >= 4,
                                Row / 2 % 2 ? uint32{TL_LINK_PRESET_BAD} : TL_LINK_PRESET_CABLE,
                                Row % 2 ? 60.0 : 30.0};
        if (bFullTables || Row == 1 || Row == 6)
            EXPECT(ReportShots(Case) >= 99);
    }
    if (bFullTables) {
        ReportShots({true, TL_LINK_PRESET_BAD, 30, true}, ", sent once and reliably");
        const TGuardValue<bool> Free(ARunner::bRunsFree, true);
        ReportShots({false, TL_LINK_PRESET_CABLE, 60}, ", animated freely");
    }
}

TEST(TracesNameTheBoneAndStopAtWalls) {
    FMachine &Host = Process.Start(NM_ListenServer, 60);
    FMachine &Client = Process.StartClient(Host, TL_LINK_PRESET_CABLE, 144);
    Spawn<AGround>(Process.On(Host), {0, 0, -50});
    ARunner &First = Spawn<ARunner>(Host, {500, 0, 90.15}),
            &Further = Spawn<ARunner>(Host, {800, 0, 90.15});
    AGround &Wall = Spawn<AGround>(Host, {1000, 0, 0});
    Wall.Box->StandInExtent = {10, 500, 500};
    Spawn<ARunner>(Host, {1500, 0, 90.15});
    Process.Run(2);
    for (FMachine *Machine : {&Host, &Client}) {
        const APlayerController *Shooter =
            Machine == &Host ? Host.Find<APlayerController>() : Client.Connection->Player;
        const FTicklineView View = Nodes::GetView(&Machine->World());
        Process.On(Host);
        const auto Trace = [&](double Y, double Z, double Radius = 0) {
            return TraceAs(Host, Shooter, View, {450, Y, Z}, {2000, Y, Z}, Radius);
        };
        const FHitResult Head = Trace(0, 165.15), Chest = Trace(19, 120),
                         Graze = Trace(21, 165.15, 10);
        EXPECT(Head.GetActor() == &First && Head.GetComponent() == First.GetMesh() &&
               Head.BoneName == TEXT("head") && Head.ImpactNormal.X < -0.999);
        EXPECT(Head.ImpactPoint.Equals({488, 0, 165.15}, 0.1) &&
               std::fabs(Head.Distance - 38) < 0.1);
        EXPECT(Chest.BoneName == TEXT("chest") && Chest.ImpactPoint.Equals({490, 19, 120}, 0.1));
        EXPECT(Trace(21, 165.15).GetActor() == &Wall && Trace(21, 120).GetActor() == &Wall);
        EXPECT(Graze.BoneName == TEXT("head") &&
               std::fabs(FVector::Dist(Graze.Location, Graze.ImpactPoint) - 10) < 1e-3);
        EXPECT(!Trace(0, 900).bBlockingHit && !Trace(NAN, 0).bBlockingHit &&
               !Trace(0, 165, -1).bBlockingHit);

        TArray<FHitResult> Hits;
        EXPECT(Nodes::RewoundMultiLineTraceByChannel(&Wall, Shooter, View, {450, 0, 165},
                                                     {2000, 0, 165}, ECC_Visibility, {}, Hits));
        EXPECT(Hits.Num() == 3 && Hits[1].GetActor() == &Further && Hits[2].GetActor() == &Wall);
    }
    First.Hitboxes->bCanBeHit = false;
    GetMutableDefault<UTicklineSettings>()->bDrawShots = true;
    Process.Run(0.1);
    const FHitResult Behind = TraceAs(Host, nullptr, {}, {450, 0, 165}, {2000, 0, 165});
    EXPECT(Behind.GetActor() == &Further &&
           Host.World().StandInDrawn.at(1).first == Behind.ImpactPoint);
}

class ATargetLift : public AShuttle {
    STANDIN_CLASS(ATargetLift, AShuttle)

    ATargetLift() { CreateDefaultSubobject<UTicklineHitboxComponent>(TEXT("Hitboxes")); }
};

TEST(PlatformsAreHitWhereTheShooterSawThemWithOrWithoutHitboxes) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 30);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_MOBILE, 144);
    AActor *Lifts[] = {&Spawn<AShuttle>(Process.On(Server)),
                       &Spawn<ATargetLift>(Server, {2000, 0, 0})};
    Process.Run(3);
    while (std::fabs(Lifts[0]->GetVelocity().Z) < 250)
        Process.Run(0.05);
    const FTicklineView View = Nodes::GetView(&Client.World());
    const FVector Seen[] = {Client.Connection->Copy(Lifts[0])->GetActorLocation(),
                            Client.Connection->Copy(Lifts[1])->GetActorLocation()};
    Process.Run(0.2);
    for (int Index = 0; Index < 2; ++Index) {
        const FVector Present = Lifts[Index]->GetActorLocation(), Up(0, 0, 500);
        const FHitResult Hit = TraceAs(Process.On(Server), Client.Connection->Player, View,
                                       Seen[Index] + Up, Seen[Index] - Up);
        EXPECT(Hit.GetActor() == Lifts[Index] &&
               Hit.ImpactPoint.Equals(Seen[Index] + FVector(0, 0, 10), 0.1));
        EXPECT(IsAt(Lifts[Index], Present) && FVector::Dist(Present, Seen[Index]) > 10);
    }
}

TEST(ARidersEyeIsCarriedBackAndAForgedViewIsClamped) {
    FRide Ride(Process, true, 30);
    const FRider Rider = Ride.Board(ARunner::StaticClass(), TL_LINK_PRESET_CABLE);
    Ride.SetOff();
    FTicklineView View = Nodes::GetView(&Rider.Machine.World());
    const FVector Eye = Rider.Own().GetPawnViewLocation();
    Process.Run(0.2);
    const auto Rewound = [&] {
        return Nodes::GetRewoundViewLocation(Rider.Machine.Connection->Player, View);
    };
    const FVector Present = Process.On(Ride.Server).Find<ARunner>()->GetPawnViewLocation();
    EXPECT(Rewound().Equals(Eye, 1.74) && FVector::Dist(Present, Eye) > 100);
    for (const double Forged : {1e-9, 1e9, double{NAN}}) {
        View.PlatformTime = Forged;
        EXPECT(FVector::Dist(Rewound(), Present) < 501);
    }
}

TEST(TheFirstTraceNodeJudgesShotsAsTheClientSawThem) {
    FMachine &Server = Process.Start(NM_DedicatedServer, 60);
    FMachine &Client = Process.StartClient(Server, TL_LINK_PRESET_BAD, 144);
    Spawn<ASampleTarget>(Process.On(Server));
    Process.Run(3);
    int Agreed = 0;
    for (int Shot = 0; Shot < 100; ++Shot) {
        Process.Run(0.083);
        // From above, a centimetre inside or outside the edge of the 40 cm ball.
        const bool bSeenToHit = Shot % 2 == 0;
        const FVector Start = Client.Find<ASampleTarget>()->GetActorLocation() +
                              FVector(0, 0, 500) +
                              FRotator(0, 37 * Shot, 0).Vector() * (bSeenToHit ? 39 : 41);
        Client.Connection->Up.QueueReliable(
            [&, Start, bSeenToHit, View = Nodes::GetView(&Client.World())] {
                FTicklineHit Hit;
                Agreed +=
                    Nodes::RewoundLineTrace(&Server.World(), Client.Connection->Player, View, Start,
                                            Start - FVector(0, 0, 1000), Hit) == bSeenToHit;
            });
    }
    Process.Run(2);
    EXPECT(Agreed >= 95);
}
