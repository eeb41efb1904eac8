#include "Engine/Engine.h"
#include "Harness.h"
#include "SampleCharacter.h"
#include "SampleGameMode.h"
#include "SamplePlatforms.h"
#include "SampleTarget.h"

class AQuietSample : public ASampleGameMode {
    STANDIN_CLASS(AQuietSample, ASampleGameMode)

    AQuietSample() { DroneCount = 5; }
};

static void Tap(FProcess &Process, FMachine &Machine, FKey Key, double Wait) {
    APlayerController &Player = *Machine.Find<APlayerController>();
    Player.StandInPressed = Key.StandInCode;
    Machine.AfterActors = [&] { Player.StandInPressed = 0; };
    Process.Run(Wait);
}

/// Aims the local player at an actor as it is drawn, and clicks.
static void Shoot(FProcess &Process, FMachine &Shooter, const AActor &Drawn) {
    APlayerController &Player = *Shooter.Find<APlayerController>();
    Player.StandInAim =
        (Drawn.GetActorLocation() - Player.GetPawn()->GetPawnViewLocation()).Rotation();
    Tap(Process, Shooter, EKeys::LeftMouseButton, 0.6);
}

TEST(TheSamplePlaysOnAListenServer) {
    const UTicklineSettings &Defaults = *NewObject<UTicklineSettings>(nullptr);
    for (const auto Limit : {&UTicklineSettings::MaxInterpolatedActors,
                             &UTicklineSettings::MaxRewoundActors, &UTicklineSettings::MaxClients})
        GetMutableDefault<UTicklineSettings>()->*Limit = Defaults.*Limit;
    FMachine &Host = Process.Start(NM_ListenServer, 60, AQuietSample::StaticClass());
    FMachine &Client = Process.StartClient(Host, TL_LINK_PRESET_MOBILE, 144);
    APawn &Guest = *Client.Connection->Player->GetPawn();
    Guest.SetActorLocationAndRotation({400, -600, 0}, FQuat::Identity);
    Process.Run(5);
    EXPECT(Client.Find<ASampleScenery>() &&
           Client.Find<ASampleTrain>()->GetActorLocation().Y > 500);
    for (FMachine *Shooter : {&Client, &Host}) {
        const FVector Before = Host.Find<ASampleTarget>()->GetActorLocation();
        Shoot(Process, *Shooter, *Shooter->Find<ASampleTarget>());
        EXPECT(!IsAt(Host.Find<ASampleTarget>(), Before, 2000));
    }

    std::u16string Counter;
    const auto ReadCounter = [&] {
        Client.AfterActors = [&] { Counter = GEngine->StandInMessage; };
        Process.Run(1);
        return Counter;
    };
    const std::u16string Unshot = ReadCounter();
    Shoot(Process, Host, Guest);
    EXPECT(Unshot.find(u"Corrections: ") == 0 && ReadCounter() != Unshot);

    Tap(Process, Client, EKeys::E, 2);
    EXPECT(Client.Find<ASampleDoor>()->IsOpen());
    Guest.SetActorLocationAndRotation({750, -400, -40}, FQuat::Identity);
    Process.Run(0.5);
    Tap(Process, Client, EKeys::E, 8);
    EXPECT(Client.Find<ASampleElevator>()->GetPresentStop() == 2 &&
           Client.Connection->Copy(&Guest)->GetActorLocation().Z > 700);
}
