#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"
#include "TicklineTypes.h"

class APlayerController;
class UTicklineInterpolationComponent;

/** On the server: takes the snapshots of every interpolated actor, and remembers their hitboxes for shots. */
class TICKLINE_API FTicklineHistory
{
public:
	FTicklineHistory() = default;
	FTicklineHistory(const tickline::Clock& Clock, int32 MaxActors);

	void Add(UTicklineInterpolationComponent& Component);

	/** Call it in every frame, once all actors have moved. */
	void Capture(const tickline::Frame& Frame, const TOptional<double>& SnapshotTime);

	/** A null Shooter, or a local one, gets no rewind. */
	bool LineTrace(const APlayerController* Shooter, const FTicklineView& View, const FVector& Start,
		const FVector& End, FTicklineHit& OutHit) const;

private:
	struct FEntry
	{
		TWeakObjectPtr<UTicklineInterpolationComponent> Component;
		uint64 Id = 0;
		bool bReportedError = false;
	};

	tickline::Status Record(const FEntry& Entry);

	TArray<FEntry> Entries;
	TArray<tickline::Hitbox> Shapes;
	tickline::Rewind Rewind;
	uint64 LastId = 0;
	int64 NewestTick = 0;
};
