#include "TicklineMover.h"

#include "Components/SceneComponent.h"
#include "Curves/CurveFloat.h"
#include "Net/UnrealNetwork.h"
#include "TicklineSubsystem.h"

void ATicklineMover::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ATicklineMover, EasingCurve);
}

bool ATicklineMover::Stop()
{
	return Order([this](double Now, double Start) {
		return StopServer.IsCreated() ? StopServer.Halt(Now, Start) : Motion->stop(Now, Start);
	});
}

tickline::Status ATicklineMover::ApplyTrip()
{
	Motion->trip.curve = static_cast<uint32>(Easing.GetValue());
	Motion->trip.exponent = BlendExp;
	StopServer.Curve = EasingCurve.Get();
	return tickline::Status();
}

bool ATicklineMover::OrderTrip(TFunctionRef<tickline::Status(double, double)> Give)
{
	return Order([&](double Now, double Start) {
		const tickline::Status Applied = ApplyTrip();
		return Applied ? Give(Now, Start) : Applied;
	});
}

tickline::Status ATicklineMover::ServeStops(double Now, double Start)
{
	// A bad setting keeps the last good one. The next order reports it.
	static_cast<void>(ApplyTrip());
	return Super::ServeStops(Now, Start);
}

void ATicklineMover::Save(FTicklineBytes& OutState) const
{
	if (StopServer.IsCreated())
	{
		OutState.Write(StopServer.GetState());
	}
	else
	{
		OutState.Write(Motion->state());
	}
}

tickline::Status ATicklineMover::Receive(const FTicklineBytes& InState, double Time)
{
	FTicklineLift::FState Incoming;
	if (!(StopServer.IsCreated() ? InState.Read(Incoming) : InState.Read(Incoming.Mover)))
	{
		return tickline::Status(TL_ERROR_PACKET, "the replicated state is not a mover's");
	}
	StopServer.Curve = EasingCurve.Get();
	return StopServer.IsCreated() ? StopServer.Advance(UTicklineSubsystem::Get(this)->GetFrame(), Time, &Incoming)
	                              : Motion->receive(Incoming.Mover, Time);
}

bool ATicklineMover::IsFinishedAt(double Time) const
{
	return Motion->motion(Time)->finished();
}

void ATicklineMover::MoveTo(double Time)
{
	const tickline::MotionSample Drawn = StopServer.IsCreated() ? StopServer.Sample(Time) : *Motion->drawn_motion(Time);
	if (const tickline::Result<tickline::Pose> Local = PoseAt(Drawn.value, Drawn.velocity))
	{
		Place(*RootComponent, *Local);
	}
}
