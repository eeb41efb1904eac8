#include "TicklineHistory.h"

#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "TicklineInterpolationComponent.h"
#include "TicklineSubsystem.h"

static constexpr uint32 TicklineShotLayer = 1;
static constexpr uint32 TicklineUnusedLayer = 2;

FTicklineHistory::FTicklineHistory(const tickline::Clock& Clock, int32 MaxActors)
{
	constexpr uint32 MeanHitboxesPerActor = 8;

	tickline::RewindConfig Config;
	Config.max_entities = static_cast<uint32>(MaxActors);
	Config.max_hitboxes = Config.max_entities * MeanHitboxesPerActor;
	tickline::Result<tickline::Rewind> Made = tickline::Rewind::create(Clock, Config);
	TicklineNative::Succeeded(Made, nullptr);
	Rewind = MoveTemp(*Made);
}

void FTicklineHistory::Add(UTicklineInterpolationComponent& Component)
{
	// An actor of a streamed level may begin play again before its old entry has been dropped.
	Entries.RemoveAll([&](const FEntry& Entry) { return Entry.Component.Get() == &Component; });
	FEntry Added;
	Added.Component = &Component;
	Added.Id = ++LastId;
	Entries.Add(Added);
}

void FTicklineHistory::Capture(const tickline::Frame& Frame, const TOptional<double>& SnapshotTime)
{
	Entries.RemoveAll(
		[](const FEntry& Entry) { return !Entry.Component.IsValid() || !Entry.Component->HasBegunPlay(); });
	bool bRecords = false;
	if (SnapshotTime.IsSet())
	{
		NewestTick = Frame.first_tick + Frame.tick_count - 1;
		bRecords = !Rewind.begin_tick(NewestTick).failed();
	}
	for (FEntry& Entry : Entries)
	{
		Entry.Component->Capture(Frame.server_time, SnapshotTime);
		if (bRecords && Entry.Component->Hitboxes.Num() > 0)
		{
			const tickline::Status Recorded = Record(Entry);
			Entry.bReportedError = Entry.bReportedError || !TicklineNative::Succeeded(Recorded, Entry.Component.Get());
		}
	}
}

tickline::Status FTicklineHistory::Record(const FEntry& Entry)
{
	Shapes.Reset();
	for (const FTicklineHitbox& Hitbox : Entry.Component->Hitboxes)
	{
		const tickline::Vec3 ToEnd(0.0, 0.0, FMath::Max(Hitbox.HalfHeight - Hitbox.Radius, 0.0));
		tickline::Hitbox Shape = tickline::Hitbox::capsule(Hitbox.Center, ToEnd, Hitbox.Radius);
		Shape.layers = TicklineShotLayer;
		if (Shape.radius <= 0.0f)
		{
			// An empty shape would fail the whole record, and leaving it out would renumber the others.
			Shape.radius = 1.0f;
			Shape.layers = TicklineUnusedLayer;
		}
		Shapes.Add(Shape);
	}
	return Rewind.record(Entry.Component->GetRewindBody(Entry.Id), Shapes);
}

bool FTicklineHistory::LineTrace(const APlayerController* Shooter, const FTicklineView& View, const FVector& Start,
	const FVector& End, FTicklineHit& OutHit) const
{
	tickline::RewindQuery Query(NewestTick);
	if (Shooter && !Shooter->IsLocalController())
	{
		const tickline::View Seen = {View.RenderTime, View.FromTime, View.ToTime};
		Query = tickline::RewindQuery(NewestTick, Seen, UTicklineSubsystem::GetRoundTripOf(*Shooter));
	}
	Query.layers = TicklineShotLayer;
	const AActor* OwnPawn = Shooter ? Shooter->GetPawn() : nullptr;
	for (const FEntry& Entry : Entries)
	{
		if (Entry.Component.IsValid() && Entry.Component->GetOwner() == OwnPawn)
		{
			Query.ignore(Entry.Id);
		}
	}

	// A view or a ray that makes no sense comes from a client, so it is a miss and is not logged.
	const tickline::Result<tickline::RewindHit> Found = Rewind.raycast(Query, tickline::Ray::between(Start, End));
	for (const FEntry& Entry : Entries)
	{
		if (Found && Entry.Id == Found->entity && Entry.Component.IsValid())
		{
			OutHit.Actor = Entry.Component->GetOwner();
			OutHit.Hitbox = static_cast<int32>(Found->hitbox);
			OutHit.Location = tickline::Vec3(Found->point).as<FVector>();
			OutHit.Normal = tickline::Vec3(Found->normal).as<FVector>();
			return true;
		}
	}
	return false;
}
