#include "TicklineHistory.h"

#include "CollisionQueryParams.h"
#include "Components/PrimitiveComponent.h"
#include "DrawDebugHelpers.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "TicklineCharacterMovementComponent.h"
#include "TicklineInterpolationComponent.h"
#include "TicklineSettings.h"
#include "TicklineSubsystem.h"

static bool TicklineIsRemote(const APlayerController* Shooter)
{
	return Shooter && !Shooter->IsLocalController();
}

/** A shot's platform time is held to the same bounds as a move's. */
static double TicklineGrantPlatformTime(
	const UTicklineSubsystem& Subsystem, const APlayerController* Shooter, const FTicklineView& View)
{
	const UTicklineSettings& Settings = *GetDefault<UTicklineSettings>();
	if (!TicklineIsRemote(Shooter) || !FMath::IsFinite(View.PlatformTime) || View.PlatformTime <= 0.0)
	{
		return Subsystem.GetPlatformTime();
	}
	const double Now = Subsystem.GetArrivalTime();
	return FMath::Clamp(View.PlatformTime, Now - Settings.MaxMoveAge, Now + Settings.MaxMoveLead);
}

static void TicklineDrawShot(const UWorld& World, const FTicklineShot& Shot, const TArray<FHitResult>& Hits)
{
	constexpr float Seconds = 3.0f;

	DrawDebugLine(&World, Shot.Start, Shot.End, Hits.IsEmpty() ? FColor::Red : FColor::Green, false, Seconds);
	for (const FHitResult& Hit : Hits)
	{
		DrawDebugBox(&World, Hit.ImpactPoint, FVector(FMath::Max(Shot.Radius, 3.0)), FQuat::Identity, FColor::Green,
			false, Seconds);
		if (Hit.GetActor() && Hit.GetActor()->FindComponentByClass<UTicklineInterpolationComponent>())
		{
			DrawDebugLine(&World, Hit.ImpactPoint, Hit.GetActor()->GetActorLocation(), FColor::Yellow, false, Seconds);
		}
	}
}

FTicklineHistory::FTicklineHistory(const tickline::Clock& Clock, int32 MaxActors)
{
	tickline::RewindConfig Config;
	Config.history = Config.max_rewind = 0.0;
	Config.max_viewers = 1;
	Config.max_entities = static_cast<uint32>(MaxActors);
	Config.max_hitboxes = static_cast<uint32>(MaxActors * GetDefault<UTicklineSettings>()->MaxHitboxesPerActor);
	tickline::Result<tickline::Rewind> Made = tickline::Rewind::create(Clock, Config);
	TicklineNative::Succeeded(Made, nullptr);
	Present = MoveTemp(*Made);
}

void FTicklineHistory::Add(UTicklineInterpolationComponent& Component)
{
	// An actor of a streamed level may begin play again before its old entry has been dropped.
	if (Component.EntityId != 0)
	{
		Components.RemoveAll([&](const auto& Other) { return Other.Get() == &Component; });
	}
	Components.Add(&Component);
	Component.GetOwner()->ForceNetUpdate();
	Component.EntityId = ++LastId;
	if (UTicklineSubsystem* Subsystem = UTicklineSubsystem::Get(&Component))
	{
		Subsystem->GetSender().Add(Component);
	}
}

void FTicklineHistory::Capture(const tickline::Frame& Frame, const TOptional<double>& SnapshotTime)
{
	Components.RemoveAll([](const auto& Component) { return !Component.IsValid() || !Component->HasBegunPlay(); });
	for (const auto& Component : Components)
	{
		Component->Capture(Frame.server_time, SnapshotTime);
	}
	bIsPresentRecorded = false;
}

tickline::Result<tickline::Span<tickline::RewindHit>> FTicklineHistory::CastAtPresent(
	const tickline::Ray& Ray, double Radius, tickline::Span<tickline::RewindHit> Room) const
{
	if (!bIsPresentRecorded && Present.clear() && Present.begin_tick(0))
	{
		bIsPresentRecorded = true;
		for (const auto& Component : Components)
		{
			if (Component.IsValid() && !Component->Body.Shapes.IsEmpty())
			{
				const tickline::Status Recorded =
					Present.record(Component->GetRewindBody(Component->EntityId), Component->Body.Shapes);
				bReportedError = bReportedError || !TicklineNative::Succeeded(Recorded, Component.Get());
			}
		}
	}
	tickline::RewindQuery Query(0);
	Query.flags = TL_QUERY_ONE_PER_ENTITY;
	Query.layers = FTicklineBody::ShotLayer;
	Query.ray_radius = Radius;
	return Present.raycast_all(Query, Ray, Room);
}

TArray<FHitResult> FTicklineHistory::TraceHitboxes(
	const UWorld& World, const FTicklineShot& Shot, const FVector& End) const
{
	// A view or a ray that makes no sense comes from a client, so it is a miss and is not logged.
	tickline::RewindHit Room[32];
	const tickline::Ray Ray = tickline::Ray::between(Shot.Start, End);
	FTicklineSender& Sender = UTicklineSubsystem::Get(&World)->GetSender();
	const tickline::Span<tickline::RewindHit> Found =
		*(TicklineIsRemote(Shot.Shooter) ? Sender.CastAsSeen(Shot, Ray, Room) : CastAtPresent(Ray, Shot.Radius, Room));
	TArray<FHitResult> Hits;
	for (const tickline::RewindHit& One : Found)
	{
		const int32 Index = Components.IndexOfByPredicate(
			[&](const auto& Component) { return Component.IsValid() && Component->EntityId == One.entity; });
		AActor* Actor = Index == INDEX_NONE ? nullptr : Components[Index]->GetOwner();
		if (!Actor || Shot.Ignored.Contains(Actor) || (Shot.Shooter && Shot.Shooter->GetPawn() == Actor))
		{
			continue;
		}
		const TArray<FTicklineBody::FPart>& Parts = Components[Index]->Body.Parts;
		const int32 Item = static_cast<int32>(One.hitbox);
		const FTicklineBody::FPart Part = Parts.IsValidIndex(Item) ? Parts[Item] : FTicklineBody::FPart();
		FHitResult Hit(Actor, Part.Component.Get(), tickline::Vec3(One.point).as<FVector>(),
			tickline::Vec3(One.normal).as<FVector>());
		const double Share = One.distance / FVector::Dist(Shot.Start, Shot.End);
		Hit.bBlockingHit = true;
		Hit.bStartPenetrating = One.distance == 0.0;
		Hit.Time = static_cast<float>(Share);
		Hit.Distance = static_cast<float>(One.distance);
		Hit.Location = FMath::Lerp(Shot.Start, Shot.End, Share);
		Hit.TraceStart = Shot.Start;
		Hit.TraceEnd = Shot.End;
		Hit.Item = Item;
		Hit.BoneName = Part.Bone;
		Hits.Add(Hit);
	}
	return Hits;
}

TArray<FHitResult> FTicklineHistory::Trace(const UWorld& World, const FTicklineShot& Shot) const
{
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::Get(&World);
	if (!Subsystem || Shot.Start.ContainsNaN() || Shot.End.ContainsNaN() || !FMath::IsFinite(Shot.Radius) ||
		Shot.Radius < 0.0)
	{
		return {};
	}
	FBox Region(ForceInit);
	(Region += Shot.Start) += Shot.End;
	const double Time = TicklineGrantPlatformTime(*Subsystem, Shot.Shooter, Shot.View);
	FTicklinePlatformRewind Rewind(
		Subsystem->GetPlatforms(), Region.ExpandBy(Shot.Radius), FMath::Min(Time, Subsystem->GetPlatformTime()));
	Rewind.MoveTo(Time);

	FHitResult Wall;
	if (Shot.WallChannel.IsSet())
	{
		// What has hitboxes is no wall: the engine has it where it is now.
		FCollisionQueryParams Params;
		Params.AddIgnoredActor(Shot.Shooter ? Shot.Shooter->GetPawn() : nullptr);
		for (const AActor* Actor : Shot.Ignored)
		{
			Params.AddIgnoredActor(Actor);
		}
		for (const auto& Component : Components)
		{
			if (Component.IsValid() && !Component->Body.Shapes.IsEmpty())
			{
				Params.AddIgnoredActor(Component->GetOwner());
			}
		}
		World.SweepSingleByChannel(Wall, Shot.Start, Shot.End, FQuat::Identity, Shot.WallChannel.GetValue(),
			FCollisionShape::MakeSphere(static_cast<float>(Shot.Radius)), Params);
	}
	TArray<FHitResult> Hits = TraceHitboxes(World, Shot, Wall.bBlockingHit ? FVector(Wall.Location) : Shot.End);
	if (Wall.bBlockingHit)
	{
		Hits.Add(Wall);
	}
	Rewind.Restore();
	if (GetDefault<UTicklineSettings>()->bDrawShots)
	{
		TicklineDrawShot(World, Shot, Hits);
	}
	return Hits;
}

bool FTicklineHistory::LineTrace(const APlayerController* Shooter, const FTicklineView& View, const FVector& Start,
	const FVector& End, FTicklineHit& OutHit) const
{
	const int32 Any = Components.IndexOfByPredicate([](const auto& Component) { return Component.IsValid(); });
	const TArray<FHitResult> Hits = Any == INDEX_NONE
	                                    ? TArray<FHitResult>()
	                                    : Trace(*Components[Any]->GetWorld(), {Shooter, View, Start, End, 0.0, {}, {}});
	if (!Hits.IsEmpty())
	{
		OutHit.Actor = Hits[0].GetActor();
		OutHit.Hitbox = Hits[0].Item;
		OutHit.Location = Hits[0].ImpactPoint;
		OutHit.Normal = Hits[0].ImpactNormal;
	}
	return !Hits.IsEmpty();
}

FVector FTicklineHistory::GetViewLocation(const APlayerController& Shooter, const FTicklineView& View)
{
	const APawn* Pawn = Shooter.GetPawn();
	const auto* Rider = Pawn ? Pawn->FindComponentByClass<UTicklineCharacterMovementComponent>() : nullptr;
	const FVector Eye = Pawn ? Pawn->GetPawnViewLocation() : FVector::ZeroVector;
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::Get(&Shooter);
	FTransform CarrierThen;
	const USceneComponent* Carrier = Rider && Subsystem ? Rider->GetCarrier(CarrierThen) : nullptr;
	if (Carrier == nullptr)
	{
		return Eye;
	}
	FBox Region(ForceInit);
	Region += Carrier->GetComponentLocation();
	const double Time = TicklineGrantPlatformTime(*Subsystem, &Shooter, View);
	FTicklinePlatformRewind Rewind(Subsystem->GetPlatforms(), Region, FMath::Min(Time, Subsystem->GetPlatformTime()));
	Rewind.MoveTo(Time);
	return Carrier->GetComponentTransform().TransformPositionNoScale(CarrierThen.InverseTransformPositionNoScale(Eye));
}
