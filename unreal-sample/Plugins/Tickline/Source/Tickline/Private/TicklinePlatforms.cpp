#include "TicklinePlatforms.h"

#include "Components/SceneComponent.h"
#include "GameFramework/Actor.h"
#include "TicklineSettings.h"
#include "TicklineSubsystem.h"

static constexpr int32 TicklinePartBits = 16;

void FTicklinePlatforms::Add(FTicklineKinematic& Platform)
{
	Entries.AddDefaulted_GetRef().Platform = &Platform;
}

void FTicklinePlatforms::Remove(FTicklineKinematic& Platform)
{
	// An event may destroy a platform while the entries are being walked, so they keep their places until next frame.
	for (FEntry& Entry : Entries)
	{
		if (Entry.Platform == &Platform)
		{
			Entry = FEntry();
		}
	}
	for (const FTicklineKinematic::FPart& Part : Platform.GetParts())
	{
		ByComponent.Remove(Part.Key);
	}
	ByNetworkId.Remove(Platform.GetNetworkId());
}

void FTicklinePlatforms::Advance(const UTicklineSubsystem& Subsystem)
{
	Entries.RemoveAll([](const FEntry& Entry) { return Entry.Platform == nullptr; });
	for (FEntry& Entry : Entries)
	{
		Entry.Depth = 0;
		for (const USceneComponent* Above = Entry.Platform->GetMovedComponent(); Above;
			 Above = Above->GetAttachParent())
		{
			++Entry.Depth;
		}
	}
	Entries.StableSort([](const FEntry& A, const FEntry& B) { return A.Depth < B.Depth; });

	for (int32 Index = 0; Index < Entries.Num(); ++Index)
	{
		FTicklineKinematic* Platform = Entries[Index].Platform;
		Entries[Index].bIsShown = Platform && Platform->Advance(Subsystem);
		if (Entries[Index].bIsShown)
		{
			Platform->Show(Subsystem.GetPlatformTime(), false);
		}
		// Moving raises overlap events, which may have destroyed it.
		if (Entries[Index].bIsShown)
		{
			Entries[Index].Reach.Reset();
			ByNetworkId.Add(Platform->GetNetworkId(), Platform);
			for (const FTicklineKinematic::FPart& Part : Platform->GetParts())
			{
				ByComponent.Add(Part.Key, Platform);
			}
		}
	}
	for (int32 Index = 0; Index < Entries.Num(); ++Index)
	{
		if (Entries[Index].bIsShown)
		{
			if (GetDefault<UTicklineSettings>()->bDrawTracks)
			{
				Entries[Index].Platform->DrawRoute({});
			}
			Entries[Index].Platform->RaiseEvents();
		}
	}
}

const FTicklineKinematic::FPart* FTicklinePlatforms::FindPart(const USceneComponent* Component) const
{
	for (; Component; Component = Component->GetAttachParent())
	{
		if (const FTicklineKinematic* Platform = ByComponent.FindRef(Component))
		{
			for (const FTicklineKinematic::FPart& Part : Platform->GetParts())
			{
				if (Part.Component.Get() == Component)
				{
					return &Part;
				}
			}
		}
	}
	return nullptr;
}

USceneComponent* FTicklinePlatforms::FindCarrier(const USceneComponent* Component) const
{
	const FTicklineKinematic::FPart* Part = FindPart(Component);
	return Part ? Part->Component.Get() : nullptr;
}

uint64 FTicklinePlatforms::GetCarrierId(const USceneComponent& Carrier) const
{
	const FTicklineKinematic::FPart* Part = FindPart(&Carrier);
	if (Part == nullptr)
	{
		return 0;
	}
	const FTicklineKinematic& Platform = *ByComponent.FindRef(Part->Key);
	return static_cast<uint64>(Platform.GetNetworkId()) << TicklinePartBits |
	       static_cast<uint64>(Part - Platform.GetParts().GetData());
}

USceneComponent* FTicklinePlatforms::FindCarrierById(uint64 Id) const
{
	const FTicklineKinematic* Platform = ByNetworkId.FindRef(static_cast<uint32>(Id >> TicklinePartBits));
	const int32 Index = static_cast<int32>(Id % (1 << TicklinePartBits));
	return Platform && Platform->GetParts().IsValidIndex(Index) ? Platform->GetParts()[Index].Component.Get() : nullptr;
}

tickline::Pose FTicklinePlatforms::GetMotionOn(const USceneComponent& Component, const FTransform& World) const
{
	const FTicklineKinematic::FPart* Part = FindPart(&Component);
	const tickline::Pose Still = TicklineNative::ToPose(World);
	return Part ? *Part->World.to_world(TicklineNative::AtRest(*Part->World.to_local(Still))) : Still;
}

FTicklineKinematic* FTicklinePlatforms::FindParent(const FTicklineKinematic& Platform) const
{
	return ByComponent.FindRef(FindCarrier(Platform.GetMovedComponent()->GetAttachParent()));
}

bool FTicklinePlatforms::IsMovingNear(FEntry& Entry, const FBox& Region, double Oldest) const
{
	// Room for a character, its move, and what a platform gains or loses in speed within the longest rewind.
	constexpr double Margin = 500.0;
	constexpr double LongestRewind = 0.75;

	const FTicklineKinematic* Moving = Entry.bIsShown ? Entry.Platform : nullptr;
	while (Moving && Moving->IsFinishedAt(Oldest))
	{
		Moving = FindParent(*Moving);
	}
	if (Moving && !Entry.Reach.IsSet())
	{
		FBox Bounds = Entry.Platform->GetMovedComponent()->GetOwner()->GetComponentsBoundingBox(true);
		double Speed = 0.0;
		for (const FTicklineKinematic::FPart& Part : Entry.Platform->GetParts())
		{
			Bounds += tickline::Vec3(Part.World.position).as<FVector>();
			Speed = FMath::Max(Speed, tickline::Vec3(Part.World.velocity).as<FVector>().Size());
		}
		Entry.Reach = Bounds.ExpandBy(Margin + Speed * LongestRewind);
	}
	return Moving && Entry.Reach->Intersect(Region);
}

bool FTicklinePlatforms::IsAnyMovingNear(const FBox& Region, double Oldest)
{
	for (FEntry& Entry : Entries)
	{
		if (IsMovingNear(Entry, Region, Oldest))
		{
			return true;
		}
	}
	return false;
}

FTicklinePlatformRewind::FTicklinePlatformRewind(FTicklinePlatforms& InPlatforms, const FBox& Region, double Oldest)
	: Platforms(InPlatforms)
{
	TArray<const FTicklineKinematic*, TInlineAllocator<32>> Wanted;
	for (FTicklinePlatforms::FEntry& Entry : Platforms.Entries)
	{
		const FTicklineKinematic* Near = Platforms.IsMovingNear(Entry, Region, Oldest) ? Entry.Platform : nullptr;
		for (; Near && !Wanted.Contains(Near); Near = Platforms.FindParent(*Near))
		{
			Wanted.Add(Near);
		}
	}
	for (int32 Index = 0; Index < Platforms.Entries.Num(); ++Index)
	{
		const FTicklinePlatforms::FEntry& Entry = Platforms.Entries[Index];
		if (Entry.bIsShown && Wanted.Contains(Entry.Platform))
		{
			Moved.Add({Index, Entry.Platform->GetShownTime()});
		}
	}
}

void FTicklinePlatformRewind::Show(int32 Index, double Time)
{
	FTicklineKinematic* Platform = Platforms.Entries[Index].Platform;
	if (Platform && Platform->GetShownTime() != Time)
	{
		Platform->Show(Time, true);
	}
}

void FTicklinePlatformRewind::MoveTo(double Time)
{
	for (const FMoved& One : Moved)
	{
		Show(One.Index, Time);
	}
}

void FTicklinePlatformRewind::Restore()
{
	for (const FMoved& One : Moved)
	{
		Show(One.Index, One.Before);
	}
}
