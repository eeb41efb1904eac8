#include "TicklineKinematic.h"

#include "Components/SceneComponent.h"
#include "DrawDebugHelpers.h"
#include "GameFramework/Actor.h"
#include "TicklineSubsystem.h"

void FTicklineKinematic::Register()
{
	Registry = UTicklineSubsystem::Get(GetMovedComponent());
	if (Registry.IsValid())
	{
		Registry->GetPlatforms().Add(*this);
	}
}

void FTicklineKinematic::Unregister()
{
	if (Registry.IsValid())
	{
		Registry->GetPlatforms().Remove(*this);
	}
}

void FTicklineKinematic::SetHome()
{
	const USceneComponent& Moved = *GetMovedComponent();
	LastHomeInWorld = TicklineNative::ToPose(Moved.GetComponentTransform());
	Home.Pose = TicklineNative::AtRest(*GetParentPose().to_local(LastHomeInWorld));
	Home.Scale = Moved.GetComponentScale();
}

bool FTicklineKinematic::FollowHome(FTicklineBytes& Replicated)
{
	const USceneComponent& Moved = *GetMovedComponent();
	USceneComponent* Parent = Moved.GetAttachParent();
	const uint32 HasParent = Parent ? 1 : 0;
	if (Moved.GetNetMode() == NM_Client)
	{
		return Replicated.Read(Home) && Home.HasParent == HasParent;
	}
	if (Home.Id == 0 || Parent != HomeParent.Get() || Home.HasParent != HasParent)
	{
		if (Home.Id == 0)
		{
			SetHome();
			Home.Id = UTicklineSubsystem::Get(&Moved)->GetPlatforms().NextNetworkId();
		}
		Home.Pose = TicklineNative::AtRest(*GetParentPose().to_local(LastHomeInWorld));
		Home.HasParent = HasParent;
		HomeParent = Parent;
		Moved.GetOwner()->ForceNetUpdate();
		Replicated.Write(Home);
	}
	LastHomeInWorld = GetHomeInWorld();
	return true;
}

tickline::Pose FTicklineKinematic::GetParentPose() const
{
	const USceneComponent& Moved = *GetMovedComponent();
	const USceneComponent* Parent = Moved.GetAttachParent();
	if (Parent == nullptr)
	{
		return tickline::Pose();
	}
	const FTransform Socket = Parent->GetSocketTransform(Moved.GetAttachSocketName());
	return Registry.IsValid() ? Registry->GetPlatforms().GetMotionOn(*Parent, Socket) : TicklineNative::ToPose(Socket);
}

tickline::Pose FTicklineKinematic::GetHomeInWorld() const
{
	return GetMovedComponent()->GetAttachParent() ? *GetParentPose().to_world(Home.Pose) : Home.Pose;
}

void FTicklineKinematic::Show(double Time, bool bTemporary)
{
	TGuardValue<bool> Guard(bIsTemporary, bTemporary);
	ShownTime = Time;
	MoveTo(Time);
}

void FTicklineKinematic::Place(USceneComponent& Component, const tickline::Pose& Local) const
{
	const tickline::Result<tickline::Pose> Placed = GetHomeInWorld().to_world(Local);
	if (!Placed)
	{
		return;
	}
	int32 Index = Parts.IndexOfByPredicate([&](const FPart& Part) { return Part.Component.Get() == &Component; });
	if (Index == INDEX_NONE)
	{
		Index = Parts.Add({&Component, &Component, *Placed});
	}
	Parts[Index].World = *Placed;

	const FTransform World = TicklineNative::ToTransform(*Placed);
	if (bIsTemporary)
	{
		// The ordinary setters would raise overlap events for a place that the platform leaves again at once.
		const USceneComponent* Parent = Component.GetAttachParent();
		const FTransform Relative =
			Parent ? World.GetRelativeTransform(Parent->GetSocketTransform(Component.GetAttachSocketName())) : World;
		Component.SetRelativeLocation_Direct(Relative.GetLocation());
		Component.SetRelativeRotation_Direct(Relative.GetRotation().Rotator());
		Component.UpdateComponentToWorld(EUpdateTransformFlags::None, ETeleportType::TeleportPhysics);
	}
	else
	{
		Component.SetWorldLocationAndRotation(World.GetLocation(), World.GetRotation());
	}
	// A character that jumps off keeps this.
	Component.ComponentVelocity = tickline::Vec3(Placed->velocity).as<FVector>();
}

tickline::Vec3 FTicklineKinematic::Scaled(const FVector& Point) const
{
	return Point * Home.Scale.as<FVector>();
}

TArray<tickline::Vec3> FTicklineKinematic::Scaled(const TArray<FVector>& Points) const
{
	TArray<tickline::Vec3> All;
	for (const FVector& Point : Points)
	{
		All.Add(Scaled(Point));
	}
	return All;
}

tickline::Result<tickline::Pose> FTicklineKinematic::PoseAt(double Value, double Velocity) const
{
	return tickline::Result<tickline::Pose>(tickline::Status(), tickline::Pose());
}

void FTicklineKinematic::DrawRoute(const TOptional<double>& Share) const
{
	constexpr int32 Pieces = 64;

	const USceneComponent& Moved = *GetMovedComponent();
	const tickline::Pose Origin = GetHomeInWorld();
	const auto At = [&](double Part) {
		return TicklineNative::ToTransform(*Origin.to_world(*PoseAt(Part * GetRouteLength(), 0.0)));
	};
	for (int32 Piece = 0; Piece < Pieces; ++Piece)
	{
		DrawDebugLine(Moved.GetWorld(), At(static_cast<double>(Piece) / Pieces).GetLocation(),
			At(static_cast<double>(Piece + 1) / Pieces).GetLocation(), FColor::Cyan);
	}
	if (Share.IsSet())
	{
		// An outline, because moving the actor itself would change what the level saves.
		const FTransform Here(Moved.GetComponentQuat(), Moved.GetComponentLocation());
		const FTransform There = At(Share.GetValue());
		const auto Outline = [&](const USceneComponent& Part) {
			const FBoxSphereBounds Box = Part.CalcBounds(Part.GetComponentTransform().GetRelativeTransform(Here));
			if (!Box.BoxExtent.IsZero())
			{
				DrawDebugBox(Moved.GetWorld(), There.TransformPosition(Box.Origin), Box.BoxExtent, There.GetRotation(),
					FColor::Yellow);
			}
		};
		Outline(Moved);
		for (const USceneComponent* Child : Moved.GetAttachChildren())
		{
			if (Child)
			{
				Outline(*Child);
			}
		}
	}
}
