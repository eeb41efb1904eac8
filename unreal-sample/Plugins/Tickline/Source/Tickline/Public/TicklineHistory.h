#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "Engine/HitResult.h"
#include "UObject/WeakObjectPtr.h"
#include "TicklineTypes.h"

class APlayerController;
class UTicklineInterpolationComponent;
class UWorld;

/** A shot, in the world as its shooter saw it. */
struct FTicklineShot
{
	/** A null one, or a local one, gets no rewind. */
	const APlayerController* Shooter = nullptr;
	FTicklineView View;
	FVector Start = FVector::ZeroVector;
	FVector End = FVector::ZeroVector;
	double Radius = 0.0;
	TArray<AActor*> Ignored;

	/** With none, walls do not stop it. */
	TOptional<ECollisionChannel> WallChannel;
};

/** On the server: notes every interpolated actor in each frame, and judges shots at them. */
class TICKLINE_API FTicklineHistory
{
public:
	FTicklineHistory() = default;
	FTicklineHistory(const tickline::Clock& Clock, int32 MaxActors);

	void Add(UTicklineInterpolationComponent& Component);

	/** Call it in every frame, once all actors have moved. */
	void Capture(const tickline::Frame& Frame, const TOptional<double>& SnapshotTime);

	/** The first hitbox on a line, whatever walls there are. */
	bool LineTrace(const APlayerController* Shooter, const FTicklineView& View, const FVector& Start,
		const FVector& End, FTicklineHit& OutHit) const;

	/** The first hitbox of each actor, nearest first, up to the first wall, which comes last. */
	TArray<FHitResult> Trace(const UWorld& World, const FTicklineShot& Shot) const;

	/** The view location of the shooter's pawn, carried back to where the shooter saw its platform. */
	static FVector GetViewLocation(const APlayerController& Shooter, const FTicklineView& View);

private:
	tickline::Result<tickline::Span<tickline::RewindHit>> CastAtPresent(
		const tickline::Ray& Ray, double Radius, tickline::Span<tickline::RewindHit> Room) const;
	TArray<FHitResult> TraceHitboxes(const UWorld& World, const FTicklineShot& Shot, const FVector& End) const;

	TArray<TWeakObjectPtr<UTicklineInterpolationComponent>> Components;
	uint64 LastId = 0;

	/** The last frame, for a host and for bots. It is recorded when a shot first needs it. */
	mutable tickline::Rewind Present;
	mutable bool bIsPresentRecorded = false;
	mutable bool bReportedError = false;
};
