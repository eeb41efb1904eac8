#include "TicklineSender.h"

#include "Components/SceneComponent.h"
#include "GameFramework/PlayerController.h"
#include "HAL/PlatformTime.h"
#include "TicklineSchema.h"
#include "TicklineSettings.h"
#include "TicklineSubsystem.h"
#include "TicklineSyncComponent.h"

void FTicklineSender::Add(UTicklineInterpolationComponent& Component)
{
	FEntity& Added = Entities.AddDefaulted_GetRef();
	Added.Component = &Component;
	Added.Id = Component.EntityId;
}

void FTicklineSender::Start(const UTicklineSubsystem& Subsystem)
{
	bHasStarted = true;
	const UTicklineSettings& Settings = *GetDefault<UTicklineSettings>();
	const tickline::Result<tickline::Schema> Schema = TicklineSchema::Create(Subsystem);
	if (!TicklineNative::Succeeded(Schema, &Subsystem))
	{
		return;
	}
	tickline::ServerConfig Config;
	Config.max_clients = static_cast<uint32>(Settings.MaxClients);
	Config.budget = Settings.BytesPerSecond;
	Config.start_time = Subsystem.GetFrame().server_time;
	tickline::Result<tickline::Server> Made = tickline::Server::create(*Schema, Config);
	TicklineNative::Succeeded(Made, &Subsystem);
	Server = MoveTemp(*Made);
	Advance(Subsystem);
}

void FTicklineSender::Receive(UTicklineSyncComponent& From, const FTicklineBytes& Datagram)
{
	int32 Index = Clients.IndexOfByPredicate([&](const FClient& Client) { return Client.Sync.Get() == &From; });
	if (Index == INDEX_NONE)
	{
		Index = Clients.Add({&From, ++LastClientId, false});
	}
	// A malformed datagram is not logged, or a client could fill the server's log.
	const tickline::Status Received = Server.receive(Clients[Index].Id, FPlatformTime::Seconds(), Datagram.Data);
	if (Received == TL_ERROR_MISMATCH && !Clients[Index].bReportedMismatch)
	{
		Clients[Index].bReportedMismatch = !TicklineNative::Succeeded(Received, &From);
	}
}

void FTicklineSender::Advance(const UTicklineSubsystem& Subsystem)
{
	if (Server)
	{
		TicklineNative::Succeeded(Server.advance(Subsystem.GetFrame().local_time), &Subsystem);
	}
}

tickline::Status FTicklineSender::SendState(FEntity& Entity)
{
	const UTicklineInterpolationComponent& Component = *Entity.Component;
	const FTicklinePlacement& Placement = Component.Latest.Placement;
	const double Reach = 2e9 * GetDefault<UTicklineSettings>()->LocationPrecision;
	const bool bIsFarOut = tickline::Vec3(Placement.Location).as<FVector>().GetAbs().GetMax() > Reach;

	// A kind only ever gains, so that an actor is not spawned anew each time its hitboxes come and go.
	const uint32 Kind = Entity.Kind.Get(0) | (Component.bExtrapolate ? 0 : TicklineSchema::Holds) |
	                    (Component.bExact || bIsFarOut ? TicklineSchema::Exact : 0) |
	                    (Component.Body.Shapes.IsEmpty() ? 0 : TicklineSchema::Shootable);
	if (Entity.Kind.IsSet() && Entity.Kind.GetValue() != Kind && Server.despawn(Entity.Id))
	{
		Entity.Kind.Reset();
	}
	Entity.bIsNew = !Entity.Kind.IsSet();
	const tickline::Status Sent = Entity.bIsNew
	                                  ? Server.spawn(tickline::Kind<FTicklinePlacement>(Kind), Entity.Id, Placement)
	                                  : Server.set_state(Entity.Id, Placement);
	if (Sent == TL_ERROR_LIMIT)
	{
		return tickline::Status(TL_ERROR_LIMIT, "too many actors: raise Max Interpolated Actors or Max Rewound Actors");
	}
	if (Sent)
	{
		Entity.Kind = Kind;
	}
	return Sent && (Kind & TicklineSchema::Shootable) != 0 ? Server.set_hitboxes(Entity.Id, Component.Body.Shapes)
	                                                       : Sent;
}

tickline::Status FTicklineSender::SendParent(UTicklineSubsystem& Subsystem, const FEntity& Entity)
{
	const UTicklineInterpolationComponent& Component = *Entity.Component;
	if (!Component.Carrier.IsValid())
	{
		return Server.set_parent(Entity.Id, Component.Parent.IsValid() ? Component.Parent->EntityId : TL_NO_ID);
	}
	const uint64 Id = TicklineSchema::FirstCarrier + Subsystem.GetPlatforms().GetCarrierId(*Component.Carrier);
	if (Carriers.IndexOfByPredicate([Id](const FCarrier& Carrier) { return Carrier.Id == Id; }) == INDEX_NONE)
	{
		const tickline::Status Spawned = Server.spawn(TicklineSchema::CarrierKind, Id, tickline::Mover());
		if (!Spawned)
		{
			return Spawned;
		}
		Carriers.Add({Component.Carrier, Id});
	}
	return Server.set_parent(Entity.Id, Id);
}

void FTicklineSender::PoseCarriers()
{
	for (const FCarrier& Carrier : Carriers)
	{
		if (Carrier.Component.IsValid())
		{
			TicklineNative::Succeeded(
				Server.set_pose(Carrier.Id, TicklineNative::ToPose(Carrier.Component->GetComponentTransform())),
				Carrier.Component.Get());
		}
	}
}

/** The stream tells a player of no actor that the engine would keep from them, unless a relevant one rides it. */
void FTicklineSender::ShowRelevant(const FClient& Client, bool bOnlyNew)
{
	const APlayerController* Player = Cast<APlayerController>(Client.Sync->GetOwner());
	if (Player == nullptr)
	{
		return;
	}
	FVector Eye = FVector::ZeroVector;
	FRotator Aim = FRotator::ZeroRotator;
	Player->GetPlayerViewPoint(Eye, Aim);
	TArray<uint64_t> Shown, Hidden;
	for (const FEntity& Entity : Entities)
	{
		if (!Entity.Kind.IsSet() || (bOnlyNew && !Entity.bIsNew))
		{
			continue;
		}
		const AActor& Actor = *Entity.Component->GetOwner();
		const bool bIsRelevant =
			Actor.GetIsReplicated() && Actor.IsNetRelevantFor(Player, Player->GetViewTarget(), Eye);
		(bIsRelevant ? Shown : Hidden).Add(Entity.Id);
		uint64 Above =
			bIsRelevant && Entity.Component->Parent.IsValid() ? Server.entity_info(Entity.Id)->parent : TL_NO_ID;
		for (; Above < TicklineSchema::FirstCarrier; Above = Server.entity_info(Above)->parent)
		{
			Shown.Add(Above);
		}
	}
	// These fail for a player who has yet to join.
	static_cast<void>(Server.set_visible(Client.Id, Hidden, false));
	static_cast<void>(Server.set_visible(Client.Id, Shown, true));
}

void FTicklineSender::Publish(UTicklineSubsystem& Subsystem)
{
	constexpr double RelevancyInterval = 0.1;

	// Those that were never spawned, or never joined, are not found.
	Entities.RemoveAll([this](const FEntity& Entity) {
		const bool bIsGone =
			!Entity.Component.IsValid() || !Entity.Component->HasBegunPlay() || Entity.Component->EntityId != Entity.Id;
		static_cast<void>(bIsGone && Server.despawn(Entity.Id));
		return bIsGone;
	});
	Carriers.RemoveAll([&](const FCarrier& Carrier) {
		const bool bIsGone = !Subsystem.GetPlatforms().FindCarrierById(Carrier.Id - TicklineSchema::FirstCarrier);
		static_cast<void>(bIsGone && Server.despawn(Carrier.Id));
		return bIsGone;
	});
	Clients.RemoveAll([this](const FClient& Client) {
		static_cast<void>(!Client.Sync.IsValid() && Server.remove_client(Client.Id));
		return !Client.Sync.IsValid();
	});
	if (!bHasStarted && !Entities.IsEmpty() && Entities[0].Component->GetNetMode() != NM_Standalone)
	{
		Start(Subsystem);
	}
	if (!Server)
	{
		return;
	}

	const auto Report = [](FEntity& Entity, const tickline::Status& Outcome) {
		Entity.bReportedError = Entity.bReportedError || !TicklineNative::Succeeded(Outcome, Entity.Component.Get());
	};
	bool bHasNew = false;
	for (FEntity& Entity : Entities)
	{
		Report(Entity, SendState(Entity));
		bHasNew = bHasNew || Entity.bIsNew;
	}
	for (FEntity& Entity : Entities)
	{
		Report(Entity, SendParent(Subsystem, Entity));
	}
	PoseCarriers();

	const bool bIsDue = Subsystem.GetFrame().server_time >= NextRelevancyTime;
	NextRelevancyTime = bIsDue ? Subsystem.GetFrame().server_time + RelevancyInterval : NextRelevancyTime;
	for (int32 Index = 0; Index < Clients.Num() && (bIsDue || bHasNew); ++Index)
	{
		ShowRelevant(Clients[Index], !bIsDue);
	}
}

void FTicklineSender::Flush()
{
	uint8 Room[TicklineSchema::MaxPacketSize];
	FTicklineBytes Bytes;
	while (const tickline::Result<tickline::Datagram> Datagram = Server.poll_packet(FPlatformTime::Seconds(), Room))
	{
		const int32 Index =
			Clients.IndexOfByPredicate([&](const FClient& Client) { return Client.Id == Datagram->client; });
		if (Index != INDEX_NONE && Clients[Index].Sync.IsValid())
		{
			Bytes.Assign(Datagram->packet);
			Clients[Index].Sync->ClientStream(Bytes);
		}
	}
}

tickline::Result<tickline::Span<tickline::RewindHit>> FTicklineSender::CastAsSeen(
	const FTicklineShot& Shot, const tickline::Ray& Ray, tickline::Span<tickline::RewindHit> Room)
{
	const int32 Index = Clients.IndexOfByPredicate(
		[&](const FClient& Client) { return Client.Sync.IsValid() && Client.Sync->GetOwner() == Shot.Shooter; });
	PoseCarriers();
	tickline::ShotFilter Filter;
	Filter.flags = TL_SHOT_ONE_PER_ENTITY;
	Filter.layers = FTicklineBody::ShotLayer;
	Filter.ray_radius = Shot.Radius;
	// The view names no time for the carriers, which are in their places already.
	const tickline::View Seen = {Shot.View.RenderTime, Shot.View.ToTime, Shot.View.ToTime};
	return Server.raycast_all(Index == INDEX_NONE ? TL_NO_ID : Clients[Index].Id, Ray, Room, Filter, &Seen);
}
