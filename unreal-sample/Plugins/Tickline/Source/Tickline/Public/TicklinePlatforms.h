#pragma once

#include "CoreMinimal.h"
#include "TicklineKinematic.h"

/** Every platform of a world. It moves them before any actor ticks, parents first. */
class TICKLINE_API FTicklinePlatforms
{
public:
	void Add(FTicklineKinematic& Platform);
	void Remove(FTicklineKinematic& Platform);
	void Advance(const UTicklineSubsystem& Subsystem);
	uint32 NextNetworkId() { return ++LastNetworkId; }

	/** The moved component that Component is, or hangs from. Null if there is none. */
	USceneComponent* FindCarrier(const USceneComponent* Component) const;

	/** A name for a carrier that every machine knows. */
	uint64 GetCarrierId(const USceneComponent& Carrier) const;
	USceneComponent* FindCarrierById(uint64 Id) const;

	/** A pose in the world, with the velocities that it has if it is fixed to Component. */
	tickline::Pose GetMotionOn(const USceneComponent& Component, const FTransform& World) const;

	/** Whether a platform that moves at some time since Oldest comes near Region. */
	bool IsAnyMovingNear(const FBox& Region, double Oldest);

private:
	friend class FTicklinePlatformRewind;

	struct FEntry
	{
		/** Null once it has been removed. */
		FTicklineKinematic* Platform = nullptr;
		int32 Depth = 0;
		bool bIsShown = false;
		/** Found once a frame, when first needed. */
		TOptional<FBox> Reach;
	};

	const FTicklineKinematic::FPart* FindPart(const USceneComponent* Component) const;
	FTicklineKinematic* FindParent(const FTicklineKinematic& Platform) const;
	bool IsMovingNear(FEntry& Entry, const FBox& Region, double Oldest) const;

	TArray<FEntry> Entries;
	TMap<const USceneComponent*, FTicklineKinematic*> ByComponent;
	TMap<uint32, FTicklineKinematic*> ByNetworkId;
	uint32 LastNetworkId = 0;
};

/** While it lives, the platforms near a region can be put at other times, none before Oldest. It may be nested. */
class TICKLINE_API FTicklinePlatformRewind
{
public:
	FTicklinePlatformRewind(FTicklinePlatforms& InPlatforms, const FBox& Region, double Oldest);
	FTicklinePlatformRewind(const FTicklinePlatformRewind&) = delete;
	~FTicklinePlatformRewind() { Restore(); }

	void MoveTo(double Time);
	void Restore();

private:
	struct FMoved
	{
		int32 Index = 0;
		double Before = 0.0;
	};

	void Show(int32 Index, double Time);

	FTicklinePlatforms& Platforms;
	TArray<FMoved, TInlineAllocator<32>> Moved;
};
