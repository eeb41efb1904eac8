#include "TicklineLift.h"

#include "Curves/CurveFloat.h"
#include "TicklineDoor.h"

tickline::Status FTicklineLift::Create(
	tickline::Platform& InMotion, const TArray<double>& Stops, const FTicklineService& Service, double LapLength)
{
	tickline::LiftConfig Config;
	Config.service = static_cast<uint32>(Service.Mode);
	Config.start_stop = Service.StartStop;
	Config.home_stop = Service.HomeStop;
	Config.dwell = Service.DwellSeconds;
	Config.lap_length = LapLength;
	tickline::Result<tickline::Lift> Made = tickline::Lift::create(Stops, Config, InMotion.trip);
	*this = FTicklineLift();
	if (!Made)
	{
		return tickline::Status(Made);
	}
	Lift = MoveTemp(*Made);
	Motion = &InMotion;
	for (FEasedTrip& Trip : State.Trips)
	{
		Trip.From = Trip.To = Stops[Service.StartStop];
	}
	bOpensDoors = Service.Mode != ETicklineServiceMode::OnCall;
	const tickline::Status Started = Motion->receive(*Lift.state(), 0.0);
	Motion->reset_clock();
	return Started;
}

tickline::Status FTicklineLift::Advance(const tickline::Frame& Frame, double Time, const FState* Received)
{
	if (Received)
	{
		State = *Received;
		const tickline::Status Heard = Lift.receive(State.Mover);
		if (Heard.failed())
		{
			return Heard;
		}
	}
	LastFrame = Frame;
	const tickline::Result<tickline::LiftStatus> Advanced = Lift.advance(Frame, Time);
	if (Advanced)
	{
		Status = *Advanced;
	}
	if (Advanced == TL_CLOCK_RESET)
	{
		Motion->reset_clock();
	}
	return Advanced && (Received || Advanced == TL_CLOCK_RESET) ? Motion->receive(*Lift.state(), Time)
	                                                            : tickline::Status(Advanced);
}

FTicklineLift::FState FTicklineLift::GetState() const
{
	FState Whole = State;
	Whole.Mover = Motion->state();
	return Whole;
}

tickline::Status FTicklineLift::PrepareOrder()
{
	// A subclass may have given the mover an order of its own.
	if (Motion->state().revision != Lift.state()->revision && Lift.receive(Motion->state()).failed())
	{
		return tickline::Status(TL_ERROR_STATE);
	}
	tickline::TripConfig Trip = Motion->trip;
	if (Curve.IsValid())
	{
		Trip.curve = TL_CURVE_LINEAR;
		Trip.turn_time = 0.0;
	}
	return Lift.set_trip(Trip);
}

tickline::Status FTicklineLift::FinishOrder(const tickline::Status& Outcome, double Now, double Start)
{
	if (Outcome.failed() || Outcome == TL_MOTION_UNCHANGED)
	{
		return Outcome;
	}
	const tickline::Mover Mover = *Lift.state();
	const tickline::MotionSample First = *Mover.sample(Start);
	const double From = Curve.IsValid() ? Ease(Start) : First.value;
	const bool bHalts = First.arrival_time <= Start && First.target == Motion->motion(Start)->value;
	for (int32 Index = State.Trips[0].Start < Start ? 3 : 0; Index > 0; --Index)
	{
		State.Trips[Index] = State.Trips[Index - 1];
	}
	State.Trips[0] = {Start, First.arrival_time, From, bHalts ? From : First.target};

	// The getters tell of the order at once.
	if (const tickline::Result<tickline::LiftStatus> Ordered = Lift.advance(LastFrame, Now))
	{
		Status = *Ordered;
	}
	const tickline::Status Copied = Motion->receive(Mover, Now, 0.0);
	return Copied.failed() ? Copied : Outcome;
}

tickline::Status FTicklineLift::Serve(double Now, double Start, const FTicklineService& Service)
{
	// A bad speed keeps the last good one. The next call or order reports it.
	static_cast<void>(PrepareOrder());
	const bool bWaitsForDoors = !Service.Doors.IsEmpty() && WorkDoors(Now, Service);
	const tickline::Status Held = Lift.set_held(bIsHalted || bWaitsForDoors);
	const tickline::Status Outcome = FinishOrder(Held ? Lift.serve(Now, Start) : Held, Now, Start);
	for (const FTicklineInterlockedDoor& Entry : Service.Doors)
	{
		const int32 Here = GetRestingStop(Now);
		if (IsValid(Entry.Door))
		{
			Entry.Door->bLocked = Here == INDEX_NONE || (Entry.Stop >= 0 && Entry.Stop != Here);
		}
	}
	return Outcome;
}

int32 FTicklineLift::GetRestingStop(double Now) const
{
	return Motion->motion(Now)->finished() ? GetCurrentStop() : INDEX_NONE;
}

/** Opens the doors of a stop on arrival and closes them after the dwell. True while the lift must wait. */
bool FTicklineLift::WorkDoors(double Now, const FTicklineService& Service)
{
	// A blocked door is tried again no sooner than this.
	constexpr double ShortestWait = 0.5;

	const int32 Here = GetRestingStop(Now);
	const bool bIsUnderWay = !Motion->motion(Now)->finished();
	const bool bOpens = bOpensDoors && Here != INDEX_NONE;
	const bool bCloses = !bOpens && Now >= CloseDoorsAt;
	bOpensDoors = bIsUnderWay || (bOpensDoors && !bOpens);

	bool bWaits = bIsUnderWay || !Status.IsSet();
	for (const FTicklineInterlockedDoor& Entry : Service.Doors)
	{
		ATicklineDoor* Door = Entry.Door;
		if (!IsValid(Door))
		{
			continue;
		}
		if (bOpens && (Entry.Stop < 0 || Entry.Stop == Here))
		{
			Door->bLocked = false;
			Door->SetOpen(true);
			CloseDoorsAt = Now + Service.DwellSeconds;
		}
		else if (Door->IsOpen() && !Door->IsAtRest())
		{
			CloseDoorsAt = Now + Service.DwellSeconds;
		}
		else if (bCloses && Door->IsAtRest() && !Door->IsClosed())
		{
			Door->SetOpen(false);
			CloseDoorsAt = Now + FMath::Max(Service.DwellSeconds, ShortestWait);
		}
		bWaits = bWaits || !Door->IsClosed();
	}
	return bWaits;
}

tickline::Status FTicklineLift::Call(int32 Stop)
{
	const tickline::Status Prepared = PrepareOrder();
	const tickline::Status Called = Prepared ? Lift.call(Stop) : Prepared;
	if (Called.failed())
	{
		return Called;
	}
	bIsHalted = false;
	bOpensDoors = bOpensDoors || Stop == GetTargetStop();
	return tickline::Status(TL_MOTION_UNCHANGED);
}

tickline::Status FTicklineLift::Send(double Now, double Start, int32 Stop)
{
	const tickline::Status Prepared = PrepareOrder();
	const tickline::Status Sent = Prepared ? Lift.send(Now, Start, Stop) : Prepared;
	bIsHalted = bIsHalted && Sent.failed();
	return FinishOrder(Sent, Now, Start);
}

tickline::Status FTicklineLift::Halt(double Now, double Start)
{
	static_cast<void>(PrepareOrder());
	bIsHalted = true;
	return FinishOrder(Lift.stop(Now, Start), Now, Start);
}

double FTicklineLift::Ease(double Time) const
{
	int32 Index = 0;
	while (Index < 3 && State.Trips[Index].Start > Time)
	{
		++Index;
	}
	const FEasedTrip& Trip = State.Trips[Index];
	const double Alpha = tickline::Timestamp(Trip.Start, FMath::Max(Trip.End - Trip.Start, 0.0)).progress(Time)->alpha;

	// The curve is stretched to run from 0 to 1 both ways, so that every trip ends at its stop.
	float FirstKey = 0.0f;
	float LastKey = 0.0f;
	Curve->GetTimeRange(FirstKey, LastKey);
	const auto At = [&](double Share) -> double {
		return Curve->GetFloatValue(FirstKey + (LastKey - FirstKey) * static_cast<float>(Share));
	};
	const double Rise = At(1.0) - At(0.0);
	return FMath::Lerp(Trip.From, Trip.To, Rise == 0.0 ? Alpha : (At(Alpha) - At(0.0)) / Rise);
}

tickline::MotionSample FTicklineLift::Sample(double Time) const
{
	tickline::MotionSample Drawn = *Motion->drawn_motion(Time);
	if (Curve.IsValid())
	{
		// What is left over from the true motion is the blend onto late news.
		constexpr double Step = 0.005;
		const tickline::MotionSample True = *Motion->motion(Time);
		Drawn.value += Ease(Time) - True.value;
		Drawn.velocity +=
			(True.velocity == 0.0 ? 0.0 : (Ease(Time + Step) - Ease(Time - Step)) / (2.0 * Step)) - True.velocity;
	}
	return Drawn;
}
