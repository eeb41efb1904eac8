#include "TicklineReceiver.h"

#include "Components/SceneComponent.h"
#include "Engine/GameInstance.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "HAL/PlatformTime.h"
#include "TicklineSchema.h"
#include "TicklineSubsystem.h"
#include "TicklineSyncComponent.h"

void FTicklineReceiver::Start(const UTicklineSubsystem& Subsystem)
{
	if (bHasStarted)
	{
		return;
	}
	bHasStarted = true;
	const tickline::Result<tickline::Schema> Schema = TicklineSchema::Create(Subsystem);
	if (TicklineNative::Succeeded(Schema, &Subsystem))
	{
		tickline::Result<tickline::Client> Made = tickline::Client::create(*Schema);
		TicklineNative::Succeeded(Made, &Subsystem);
		Client = MoveTemp(*Made);
	}
}

void FTicklineReceiver::Receive(const FTicklineBytes& Datagram)
{
	if (Client)
	{
		const tickline::Status Received = Client.receive(FPlatformTime::Seconds(), Datagram.Data);
		bReportedError = bReportedError || !TicklineNative::Succeeded(Received, nullptr);
	}
}

void FTicklineReceiver::Advance(UTicklineSubsystem& Subsystem)
{
	if (!Client)
	{
		return;
	}
	const bool bPlays = Client.advance(Subsystem.GetFrame().local_time)->started();
	View = bPlays ? TOptional<tickline::View>(*Client.view()) : TOptional<tickline::View>();
	MissingCarriers.Reset();
	uint64_t Room[TicklineSchema::MaxCarriers];
	for (const uint64 Id : *Client.entities(TicklineSchema::CarrierKind, Room))
	{
		const USceneComponent* Carrier = Subsystem.GetPlatforms().FindCarrierById(Id - TicklineSchema::FirstCarrier);
		if (!Carrier || !Client.set_pose(Id, TicklineNative::ToPose(Carrier->GetComponentTransform())))
		{
			MissingCarriers.Add(Id);
		}
	}
	// The server judges a shot by what has been acknowledged, so that goes ahead of this frame's shots.
	Flush(*Subsystem.GetGameInstance()->GetWorld());
}

void FTicklineReceiver::Flush(const UWorld& World)
{
	// Players who share a screen share one stream.
	UTicklineSyncComponent* Sync = nullptr;
	for (FConstPlayerControllerIterator It = World.GetPlayerControllerIterator(); Client && It && !Sync; ++It)
	{
		Sync = It->IsValid() ? It->Get()->FindComponentByClass<UTicklineSyncComponent>() : nullptr;
	}
	uint8 Room[TicklineSchema::MaxPacketSize];
	FTicklineBytes Bytes;
	while (Sync)
	{
		const tickline::Result<tickline::Bytes> Datagram = Client.poll_packet(FPlatformTime::Seconds(), Room);
		if (!Datagram)
		{
			break;
		}
		Bytes.Assign(*Datagram);
		Sync->ServerStream(Bytes);
	}
}

tickline::Result<FTicklinePlacement> FTicklineReceiver::Sample(uint64 Id)
{
	if (!MissingCarriers.IsEmpty() && MissingCarriers.Contains(Client.entity_info(Id)->parent))
	{
		return tickline::Result<FTicklinePlacement>(tickline::Status(TL_ENTITY_ABSENT));
	}
	return Client.sample<FTicklinePlacement>(Id);
}

TOptional<double> FTicklineReceiver::GetDrawnTime(uint64 Id) const
{
	const tickline::Result<tickline::EntityInfo> Info = Client.entity_info(Id);
	return Info ? TOptional<double>(Info->time) : TOptional<double>();
}
