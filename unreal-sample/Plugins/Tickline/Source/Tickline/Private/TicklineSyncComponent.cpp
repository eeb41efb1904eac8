#include "TicklineSyncComponent.h"

#include "GameFramework/PlayerController.h"
#include "HAL/PlatformTime.h"
#include "TicklineCallButtonComponent.h"
#include "TicklineSubsystem.h"

UTicklineSyncComponent::UTicklineSyncComponent()
{
	SetIsReplicatedByDefault(true);
	PrimaryComponentTick.bCanEverTick = true;
	PrimaryComponentTick.bTickEvenWhenPaused = true;
	// Packets leave at the end of a frame. Stamped any earlier, the frame's work would count as travel time.
	PrimaryComponentTick.TickGroup = TG_PostUpdateWork;
}

void UTicklineSyncComponent::TickComponent(
	float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	if (UTicklineSubsystem* Subsystem = UTicklineSubsystem::Get(this))
	{
		if (GetNetMode() == NM_Client)
		{
			TickClient(*Subsystem);
		}
		else if (bClientIsListening)
		{
			TickServer(*Subsystem);
		}
	}
}

void UTicklineSyncComponent::TickClient(UTicklineSubsystem& Subsystem)
{
	constexpr double SettledInterval = 0.1;
	constexpr double SettlingInterval = 0.025;

	const double Now = FPlatformTime::Seconds();
	if (Now < NextPingTime)
	{
		return;
	}
	NextPingTime = Now + (Subsystem.GetFrame().settled() ? SettledInterval : SettlingInterval);
	uint8 Room[TL_MAX_PING_SIZE];
	if (const tickline::Result<tickline::Bytes> Written = Subsystem.GetClock().write_ping(Now, Room))
	{
		FTicklineBytes Ping;
		Ping.Assign(*Written);
		ServerPing(Ping);
	}
}

void UTicklineSyncComponent::TickServer(UTicklineSubsystem& Subsystem)
{
	if (UnansweredPing.Data.Num() > 0)
	{
		// A malformed ping is not logged, or a client could fill the server's log.
		uint8 Room[TL_MAX_PING_SIZE];
		if (const tickline::Result<tickline::Bytes> Written =
				Subsystem.GetClock().write_pong(PingArrival, FPlatformTime::Seconds(), UnansweredPing.Data, Room))
		{
			FTicklineBytes Pong;
			Pong.Assign(*Written);
			ClientPong(Pong, Subsystem.GetUtcAnchor().utc_ticks);
		}
		UnansweredPing.Data.Reset();
	}
	const TOptional<double> SnapshotTime = Subsystem.GetDueSnapshotTime();
	if (SnapshotTime.IsSet())
	{
		ClientSnapshotTime(SnapshotTime.GetValue());
	}
}

void UTicklineSyncComponent::ServerPing_Implementation(const FTicklineBytes& Ping)
{
	UnansweredPing = Ping;
	PingArrival = FPlatformTime::Seconds();
	bClientIsListening = true;
}

void UTicklineSyncComponent::ClientPong_Implementation(const FTicklineBytes& Pong, int64 UtcTicksAtTimeZero)
{
	if (UTicklineSubsystem* Subsystem = UTicklineSubsystem::Get(this))
	{
		Subsystem->ReceivePong(Pong, UtcTicksAtTimeZero);
	}
}

void UTicklineSyncComponent::ClientSnapshotTime_Implementation(double SnapshotTime)
{
	if (UTicklineSubsystem* Subsystem = UTicklineSubsystem::Get(this))
	{
		Subsystem->ReceiveSnapshotTime(SnapshotTime);
	}
}

void UTicklineSyncComponent::ServerPress_Implementation(UTicklineCallButtonComponent* Button)
{
	if (Button)
	{
		Button->Press(Cast<APlayerController>(GetOwner()));
	}
}

void UTicklineSyncComponent::ServerStream_Implementation(const FTicklineBytes& Datagram)
{
	if (UTicklineSubsystem* Subsystem = UTicklineSubsystem::Get(this))
	{
		Subsystem->GetSender().Receive(*this, Datagram);
	}
}

void UTicklineSyncComponent::ClientStream_Implementation(const FTicklineBytes& Datagram)
{
	if (UTicklineSubsystem* Subsystem = UTicklineSubsystem::Get(this))
	{
		Subsystem->GetReceiver().Receive(Datagram);
	}
}
