#include "TicklineSubsystem.h"

#include "Engine/GameInstance.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "GameFramework/PlayerState.h"
#include "HAL/PlatformTime.h"
#include "TicklineSettings.h"
#include "TicklineSyncComponent.h"

UTicklineSubsystem* UTicklineSubsystem::Get(const UObject* WorldContextObject)
{
	const UWorld* World = WorldContextObject ? WorldContextObject->GetWorld() : nullptr;
	const UGameInstance* Game = World ? World->GetGameInstance() : nullptr;
	UTicklineSubsystem* Subsystem = Game ? Game->GetSubsystem<UTicklineSubsystem>() : nullptr;
	// A new world's actors begin play, and its packets arrive, before its first tick.
	return Subsystem && Subsystem->FollowWorld(Game->GetWorld()) ? Subsystem : nullptr;
}

UTicklineSubsystem* UTicklineSubsystem::GetSynchronized(const UObject* WorldContextObject)
{
	UTicklineSubsystem* Subsystem = Get(WorldContextObject);
	return Subsystem && Subsystem->Frame.started() ? Subsystem : nullptr;
}

double UTicklineSubsystem::GetRoundTripOf(const APlayerController& Player)
{
	const APlayerState* State = Player.PlayerState;
	return State && !Player.IsLocalController() ? State->GetPingInMilliseconds() / 1000.0 : 0.0;
}

bool UTicklineSubsystem::ShouldCreateSubsystem(UObject* Outer) const
{
	return TicklineNative::IsLoaded();
}

void UTicklineSubsystem::Initialize(FSubsystemCollectionBase& Collection)
{
	Super::Initialize(Collection);
	const UTicklineSettings& Settings = *GetDefault<UTicklineSettings>();
	SnapshotRate = FMath::Clamp(SnapshotRate > 0 ? SnapshotRate : Settings.SnapshotRate, 20, 120);
	MaxRewoundActors = MaxRewoundActors > 0 ? MaxRewoundActors : Settings.MaxRewoundActors;
	FWorldDelegates::OnWorldTickStart.AddUObject(this, &UTicklineSubsystem::OnTickStart);
	FWorldDelegates::OnWorldPreActorTick.AddUObject(this, &UTicklineSubsystem::OnPreActorTick);
	FWorldDelegates::OnWorldPostActorTick.AddUObject(this, &UTicklineSubsystem::OnPostActorTick);
}

void UTicklineSubsystem::Deinitialize()
{
	FWorldDelegates::OnWorldTickStart.RemoveAll(this);
	FWorldDelegates::OnWorldPreActorTick.RemoveAll(this);
	FWorldDelegates::OnWorldPostActorTick.RemoveAll(this);
	Clock.destroy();
	History = FTicklineHistory();
	Sender = FTicklineSender();
	Receiver = FTicklineReceiver();
	Super::Deinitialize();
}

double UTicklineSubsystem::GetArrivalTime() const
{
	return *Clock.server_time_at(FPlatformTime::Seconds());
}

TOptional<double> UTicklineSubsystem::GetDueSnapshotTime() const
{
	// An authority's view ends at its newest tick.
	return Frame.tick_count > 0 ? TOptional<double>(Frame.view_to_time) : TOptional<double>();
}

double UTicklineSubsystem::ScheduleStart() const
{
	TArray<double, TInlineAllocator<128>> RoundTrips;
	for (FConstPlayerControllerIterator It = GetGameInstance()->GetWorld()->GetPlayerControllerIterator(); It; ++It)
	{
		const APlayerController* Player = It->Get();
		if (Player && !Player->IsLocalController())
		{
			RoundTrips.Add(GetRoundTripOf(*Player));
		}
	}
	return tickline::schedule_start(GetPlatformTime(), RoundTrips).value_or(GetPlatformTime());
}

void UTicklineSubsystem::ReceivePong(const FTicklineBytes& Pong, int64 UtcTicksAtTimeZero)
{
	const tickline::Status Fed = Clock.feed_pong(FPlatformTime::Seconds(), Pong.Data);
	if (Fed == TL_OK || Fed == TL_CLOCK_RESET)
	{
		UtcAnchor = tickline::UtcAnchor(UtcTicksAtTimeZero, 0.0);
		Frame = *Clock.frame();
	}
	bReportedBadPong = bReportedBadPong || !TicklineNative::Succeeded(Fed, this);
}

void UTicklineSubsystem::ReceiveSnapshotTime(double SnapshotTime)
{
	// A clock that started from a snapshot would be out by the whole downlink delay.
	if (Frame.started() && Clock.feed_snapshot(FPlatformTime::Seconds(), SnapshotTime) == TL_CLOCK_RESET)
	{
		Frame = *Clock.frame();
	}
}

bool UTicklineSubsystem::FollowWorld(const UWorld* World)
{
	// The editor plays several game instances in one process, and each hears every world's delegates.
	if (World == nullptr || World != GetGameInstance()->GetWorld())
	{
		return false;
	}
	const bool bShouldServe = World->GetNetMode() != NM_Client;
	if (World != FollowedWorld.Get() || bShouldServe != bIsServer)
	{
		FollowedWorld = World;
		if (!Clock || bShouldServe != bIsServer)
		{
			bIsServer = bShouldServe;
			CreateClock();
		}
		else if (!bIsServer)
		{
			// The new world may be another server's.
			TicklineNative::Succeeded(Clock.clear(), this);
		}
		Receiver = FTicklineReceiver();
		bReportedBadPong = false;
		AnnouncedGeneration.Reset();
		Advance();
	}
	return static_cast<bool>(Clock);
}

void UTicklineSubsystem::CreateClock()
{
	tickline::ClockConfig Config;
	Config.role = bIsServer ? TL_CLOCK_ROLE_AUTHORITY : TL_CLOCK_ROLE_CLIENT;
	Config.tick_rate = static_cast<uint32>(SnapshotRate);
	Config.snapshot_rate = SnapshotRate;
	tickline::Result<tickline::Clock> Made = tickline::Clock::create(Config);
	TicklineNative::Succeeded(Made, this);
	Clock = MoveTemp(*Made);

	// The server runs a character's move as it arrives, so the predicted time leads by the uplink and no margin.
	// Clock::arrival_time would say much the same, but steps at every pong, and platforms would judder.
	tickline::DelayPolicy NoMargin;
	NoMargin.kind = TL_POLICY_FIXED;
	TicklineNative::Succeeded(Clock.set_input_policy(NoMargin), this);

	Sender = FTicklineSender();
	History = bIsServer ? FTicklineHistory(Clock, MaxRewoundActors) : FTicklineHistory();
	// A server's time is zero in the frame that follows at once. A client is told the anchor in each pong.
	UtcAnchor = tickline::UtcAnchor(FDateTime::UtcNow().GetTicks(), 0.0);
}

void UTicklineSubsystem::Advance()
{
	Frame = Clock.advance(FMath::Max(FPlatformTime::Seconds(), Frame.local_time)).value_or(Frame);
}

void UTicklineSubsystem::AdvanceStream()
{
	bIsServer ? Sender.Advance(*this) : Receiver.Advance(*this);
}

void UTicklineSubsystem::AddSyncComponents(const UWorld& World) const
{
	// Looking in every frame also finds the controllers that seamless travel swaps in without a login.
	for (FConstPlayerControllerIterator It = World.GetPlayerControllerIterator(); It; ++It)
	{
		APlayerController* Player = It->Get();
		if (Player && !Player->IsLocalController() && !Player->FindComponentByClass<UTicklineSyncComponent>())
		{
			NewObject<UTicklineSyncComponent>(Player)->RegisterComponent();
		}
	}
}

void UTicklineSubsystem::OnTickStart(UWorld* World, ELevelTick TickType, float DeltaSeconds)
{
	if (!FollowWorld(World))
	{
		return;
	}
	if (bIsServer)
	{
		AddSyncComponents(*World);
	}
	// A paused world skips the next delegate, but network time does not pause.
	if (World->IsPaused())
	{
		Advance();
		AdvanceStream();
		Sender.Flush();
	}
}

void UTicklineSubsystem::OnPreActorTick(UWorld* World, ELevelTick TickType, float DeltaSeconds)
{
	if (!FollowWorld(World))
	{
		return;
	}
	Advance();
	if (!Frame.started())
	{
		return;
	}
	Platforms.Advance(*this);
	AdvanceStream();
	if (!AnnouncedGeneration.IsSet() || AnnouncedGeneration.GetValue() != Frame.generation)
	{
		AnnouncedGeneration = Frame.generation;
		OnClockSynchronized.Broadcast();
	}
}

void UTicklineSubsystem::OnPostActorTick(UWorld* World, ELevelTick TickType, float DeltaSeconds)
{
	if (FollowWorld(World) && bIsServer)
	{
		History.Capture(Frame, GetDueSnapshotTime());
		Sender.Publish(*this);
		Sender.Flush();
	}
}
