#include "TicklineDoor.h"

#include "CollisionQueryParams.h"
#include "Components/StaticMeshComponent.h"
#include "Engine/World.h"
#include "Net/UnrealNetwork.h"

void ATicklineDoor::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ATicklineDoor, OpenAngle);
	DOREPLIFETIME(ATicklineDoor, Slide);
	DOREPLIFETIME(ATicklineDoor, BlockedTime);
}

bool ATicklineDoor::CallToStop(int32 StopIndex)
{
	if (StopIndex != 0 && StopIndex != 1)
	{
		return TicklineNative::Fail(
			FString::Printf(TEXT("there is no stop %d: 0 closes a door, and 1 opens it"), StopIndex), this);
	}
	return SetOpen(StopIndex == 1);
}

bool ATicklineDoor::SetOpen(bool bOpen)
{
	if (bOpen && bLocked && HasAuthority())
	{
		if (!bReportedLock)
		{
			TicklineNative::Fail(
				TEXT("it is locked, by bLocked or by the interlock of a lift that is not at its stop"), this);
		}
		bReportedLock = true;
		return false;
	}
	return OrderTrip([this, bOpen](double Now, double Start) {
		if (bOpen)
		{
			// This begins the wait before it closes by itself anew.
			static_cast<void>(StopServer.Call(1));
		}
		return ReopenIfBlocked(StopServer.Send(Now, Start, bOpen ? 1 : 0), Now, Start);
	});
}

bool ATicklineDoor::Toggle()
{
	return SetOpen(!IsOpen());
}

bool ATicklineDoor::IsOpen() const
{
	return Door.IsSet() ? Door->is_sent_open() : bStartsOpen;
}

tickline::Status ATicklineDoor::Build()
{
	const tickline::Pose Closed;
	const tickline::Vec3 Hinge(0.0, 0.0, 1.0);
	const tickline::Result<tickline::Door> Made =
		Slide.IsZero() ? tickline::Door::hinged(Closed, Hinge, FMath::DegreesToRadians(OpenAngle), OpenSeconds)
					   : tickline::Door::sliding(Closed, tickline::Pose(Scaled(Slide)), OpenSeconds);
	Door.Emplace(*Made);
	Motion = &Door.GetValue();
	FTicklineService Closing;
	Closing.StartStop = bStartsOpen ? 1 : 0;
	Closing.HomeStop = CloseAfterSeconds > 0.0 ? 0 : -1;
	Closing.DwellSeconds = CloseAfterSeconds;
	const tickline::Status Created =
		Made ? StopServer.Create(*Motion, {0.0, 1.0}, Closing, 0.0) : tickline::Status(Made);
	// One that starts open waits as long as after any other opening.
	return Created && bStartsOpen ? StopServer.Call(1) : Created;
}

tickline::Status ATicklineDoor::ApplyTrip()
{
	const tickline::Status Timed = Door->set_seconds(OpenSeconds);
	return Timed ? Super::ApplyTrip() : Timed;
}

tickline::Result<tickline::Pose> ATicklineDoor::PoseAt(double Value, double Velocity) const
{
	const double Angle = FMath::DegreesToRadians(OpenAngle);
	return Slide.IsZero() ? tickline::Pose().turned(FVector::UpVector, Value * Angle, Velocity * Angle)
	                      : tickline::Pose().towards(tickline::Pose(Scaled(Slide)), Value, Velocity);
}

tickline::Status ATicklineDoor::ServeStops(double Now, double Start)
{
	bReportedLock = bReportedLock && bLocked;
	return ReopenIfBlocked(Super::ServeStops(Now, Start), Now, Start);
}

tickline::Status ATicklineDoor::ReopenIfBlocked(const tickline::Status& Outcome, double Now, double Start)
{
	const tickline::MotionSample Closing = *Door->motion(Now);
	if (!bReopensWhenBlocked || Outcome.failed() || Closing.finished() || Closing.target != 0.0 ||
		!IsInTheWay(StopServer.Sample(Now).value))
	{
		return Outcome;
	}
	ForceNetUpdate();
	BlockedTime = Start;
	static_cast<void>(StopServer.Call(1));
	const tickline::Status Reopened = StopServer.Send(Now, Start, 1);
	return Reopened == TL_MOTION_UNCHANGED ? Outcome : Reopened;
}

/** Looks along all of the way that is left, because an order to turn back takes time to begin. */
bool ATicklineDoor::IsInTheWay(double Openness) const
{
	constexpr int32 Steps = 8;

	const FTransform Hinge(GetActorQuat(), GetActorLocation());
	const FBoxSphereBounds Leaf = Mesh->CalcBounds(Mesh->GetComponentTransform().GetRelativeTransform(Hinge));
	FCollisionObjectQueryParams Objects;
	Objects.AddObjectTypesToQuery(ECC_Pawn);
	Objects.AddObjectTypesToQuery(ECC_PhysicsBody);
	FCollisionQueryParams Params;
	Params.AddIgnoredActor(this);
	for (int32 Step = 0; Step < Steps; ++Step)
	{
		const FTransform There =
			TicklineNative::ToTransform(*GetHomeInWorld().to_world(*PoseAt(Openness * Step / Steps, 0.0)));
		if (GetWorld()->OverlapAnyTestByObjectType(There.TransformPosition(Leaf.Origin), There.GetRotation(), Objects,
				FCollisionShape::MakeBox(Leaf.BoxExtent), Params))
		{
			return true;
		}
	}
	return false;
}

void ATicklineDoor::RaiseEvents()
{
	// What had happened before this machine first showed the door is no news.
	const bool bHasCome = BlockedTime <= GetShownTime();
	const bool bIsNews = ReportedBlockedTime.IsSet() && ReportedBlockedTime.GetValue() != BlockedTime;
	if (bHasCome || !ReportedBlockedTime.IsSet())
	{
		ReportedBlockedTime = bHasCome ? BlockedTime : -1.0;
	}
	if (bHasCome && bIsNews)
	{
		OnBlocked.Broadcast();
	}
	Super::RaiseEvents();
}

void ATicklineDoor::RaiseEvent(const tickline::LiftEvent& Event)
{
	Super::RaiseEvent(Event);
	if (Event.kind == TL_LIFT_EVENT_ARRIVED && Event.stop >= 0)
	{
		(Event.stop == 1 ? OnOpened : OnClosed).Broadcast();
	}
}
