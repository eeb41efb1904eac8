#include "TicklineTrain.h"

#include "Components/SplineComponent.h"
#include "Net/UnrealNetwork.h"
#include "TicklineSubsystem.h"

void ATicklineTrain::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ATicklineTrain, Track);
	DOREPLIFETIME(ATicklineTrain, bLoop);
	DOREPLIFETIME(ATicklineTrain, Wheelbase);
	DOREPLIFETIME(ATicklineTrain, TrackActor);
	DOREPLIFETIME(ATicklineTrain, StationPoints);
	DOREPLIFETIME(ATicklineTrain, FollowingCars);
	DOREPLIFETIME(ATicklineTrain, StationDistances);
	DOREPLIFETIME(ATicklineTrain, bHasTrackActor);
}

bool ATicklineTrain::Drive(TFunctionRef<tickline::Status(double, double)> Give)
{
	return Order([&](double Now, double Start) {
		return StopServer.IsCreated() ? tickline::Status(TL_ERROR_STATE, "a train with stations takes only calls")
		                              : Give(Now, Start);
	});
}

bool ATicklineTrain::AccelerateTo(double Speed)
{
	return Drive([this, Speed](double Now, double Start) { return Train.accelerate(Now, Start, Speed, Acceleration); });
}

bool ATicklineTrain::Brake()
{
	return Drive([this](double Now, double Start) { return Train.brake(Now, Start, Braking); });
}

bool ATicklineTrain::StopAtPoint(int32 Point)
{
	return TicklineNative::IsIndex(TEXT("point"), Point, this) && Drive([this, Point](double Now, double Start) {
		tickline::Result<double> Station = DistanceOfPoint(Point);
		if (Station)
		{
			Station = Path.distance_ahead(Train.sample(Start)->value, *Station);
		}
		return Station ? Train.stop_at(Now, Start, *Station, TopSpeed, Acceleration, Braking)
		               : tickline::Status(Station);
	});
}

void ATicklineTrain::AddCar(USceneComponent* Car, double DistanceBehind)
{
	if (Car == nullptr || Car == GetRootComponent())
	{
		TicklineNative::Succeeded(
			tickline::Status(TL_ERROR_ARGUMENT, "a car must be a component other than the root"), this);
		return;
	}
	Car->SetMobility(EComponentMobility::Movable);
	Cars.RemoveAll([Car](const FCar& Other) { return Other.Component.Get() == Car; });
	FCar Added;
	Added.Component = Car;
	Added.Offset = -DistanceBehind;
	Cars.Add(Added);
}

tickline::Result<double> ATicklineTrain::DistanceOfPoint(int32 Point) const
{
	if (Point < 0)
	{
		return tickline::Result<double>(tickline::Status(TL_ERROR_ARGUMENT, "index: a station's point is negative"));
	}
	if (SplinePoints.IsEmpty())
	{
		return Path.distance_of_point(static_cast<uint32>(Point));
	}
	return SplinePoints.IsValidIndex(Point)
	           ? Path.distance_of_point(SplinePoints[Point])
	           : tickline::Result<double>(tickline::Status(TL_ERROR_ARGUMENT, "index: the spline has no such point"));
}

bool ATicklineTrain::IsShapeKnown() const
{
	return !StationDistances.Data.IsEmpty() && (TrackActor || !bHasTrackActor);
}

tickline::Status ATicklineTrain::BuildPath()
{
	// The engine measures a spline roughly, and speed along it would flutter. So a path is laid through close points.
	constexpr double Spacing = 100.0;
	constexpr int32 FewestSteps = 4;

	const AActor* Holder = TrackActor ? TrackActor.Get() : this;
	const USplineComponent* Spline = Holder->FindComponentByClass<USplineComponent>();
	if (TrackActor && !Spline)
	{
		return tickline::Status(TL_ERROR_ARGUMENT, "the track actor has no spline component");
	}
	bIsClosed = Spline ? Spline->IsClosedLoop() : bLoop;
	TArray<tickline::Vec3> Points = Spline ? TArray<tickline::Vec3>() : Scaled(Track);
	SplinePoints.Reset();

	// The train's own spline has moved along with it.
	const FTransform Origin = TrackActor ? TicklineNative::ToTransform(GetHomeInWorld()) : GetActorTransform();
	const int32 Count = Spline ? Spline->GetNumberOfSplinePoints() : 0;
	for (int32 Point = 0; Point < Count; ++Point)
	{
		const bool bIsLast = Point + 1 == Count;
		const double Length =
			(bIsLast ? Spline->GetSplineLength() : Spline->GetDistanceAlongSplineAtSplinePoint(Point + 1)) -
			Spline->GetDistanceAlongSplineAtSplinePoint(Point);
		const int32 Steps = bIsLast && !bIsClosed ? 1 : FMath::Max(FMath::CeilToInt32(Length / Spacing), FewestSteps);
		SplinePoints.Add(static_cast<uint32>(Points.Num()));
		for (int32 Step = 0; Step < Steps; ++Step)
		{
			const float Key = static_cast<float>(Point + static_cast<double>(Step) / Steps);
			Points.Add(Origin.InverseTransformPositionNoScale(
				Spline->GetLocationAtSplineInputKey(Key, ESplineCoordinateSpace::World)));
		}
	}

	tickline::PathConfig Config;
	// With clamped ends, the cars would all start in one place.
	Config.ends = bIsClosed ? TL_PATH_ENDS_CLOSED : TL_PATH_ENDS_EXTENDED;
	Config.up = TL_AXIS_Z;
	Config.forward = TL_AXIS_X;
	tickline::Result<tickline::Path> Made = tickline::Path::create(Points, Config);
	Path = MoveTemp(*Made);
	// A trial finds a bad wheelbase once, and not in every frame.
	return Made ? tickline::Status(PoseAt(0.0, 0.0)) : tickline::Status(Made);
}

tickline::Status ATicklineTrain::BuildStations()
{
	TArray<double> Distances;
	if (HasAuthority())
	{
		for (const int32 Point : StationPoints)
		{
			const tickline::Result<double> Distance = DistanceOfPoint(Point);
			if (!Distance)
			{
				return tickline::Status(Distance);
			}
			Distances.Add(*Distance);
		}
		Distances.Add(bIsClosed ? *Path.length() : 0.0);
		StationDistances.Assign({Distances.GetData(), static_cast<size_t>(Distances.Num()) * sizeof(double)});
		bHasTrackActor = TrackActor != nullptr;
	}
	else
	{
		Distances.SetNumZeroed(FMath::Max(StationDistances.Data.Num() / static_cast<int32>(sizeof(double)), 1));
		FMemory::Memcpy(Distances.GetData(), StationDistances.Data.GetData(),
			static_cast<size_t>(StationDistances.Data.Num()) / sizeof(double) * sizeof(double));
	}
	const double Lap = Distances.Last();
	Distances.RemoveAt(Distances.Num() - 1);
	if (Distances.IsEmpty())
	{
		return tickline::Status();
	}
	const tickline::Status Created = StopServer.Create(Timetable.Emplace(), Distances, StopService, Lap);
	if (Created)
	{
		Train = *tickline::Train::passing(0.0, Distances[StopService.StartStop]);
	}
	return Created;
}

tickline::Status ATicklineTrain::Build()
{
	Train = tickline::Train();
	Blend = tickline::MotionBlend();
	TArray<USceneComponent*> Own;
	GetComponents(Own);
	for (const FTicklineCar& Car : FollowingCars)
	{
		const int32 Index =
			Own.IndexOfByPredicate([&](const USceneComponent* Part) { return Part->GetFName() == Car.Component; });
		if (Index == INDEX_NONE)
		{
			return tickline::Status(TL_ERROR_ARGUMENT, "a following car names no component of the train");
		}
		AddCar(Own[Index], Car.DistanceBehind);
	}
	const tickline::Status Built = BuildPath();
	return Built ? BuildStations() : Built;
}

tickline::Status ATicklineTrain::ServeStops(double Now, double Start)
{
	const tickline::Status Served = Super::ServeStops(Now, Start);
	if (Served.failed() || Served == TL_MOTION_UNCHANGED)
	{
		return Served;
	}
	// The timetable has chosen the station. The train drives there, and the trip is given again with its duration.
	const int32 Station = GetTargetStop();
	const tickline::Status Driven =
		Train.stop_at(Now, Start, Timetable->motion(Start)->target, TopSpeed, Acceleration, Braking);
	const tickline::Status Cancelled = Driven ? StopServer.Halt(Now, Start) : Driven;
	Timetable->trip.duration = Train.sample(Start)->arrival_time - Start;
	return Cancelled ? StopServer.Send(Now, Start, Station) : Cancelled;
}

void ATicklineTrain::Save(FTicklineBytes& OutState) const
{
	if (StopServer.IsCreated())
	{
		OutState.Write(FState{Train, StopServer.GetState()});
	}
	else
	{
		OutState.Write(Train);
	}
}

bool ATicklineTrain::FollowClock(const tickline::Frame& Frame)
{
	return !Train.follow(Frame, Timeline, &Blend, ReceivedTrain.IsSet() ? &ReceivedTrain.GetValue() : nullptr).failed();
}

tickline::Status ATicklineTrain::Receive(const FTicklineBytes& InState, double Time)
{
	FState Incoming;
	if (!(StopServer.IsCreated() ? InState.Read(Incoming) : InState.Read(Incoming.Train)))
	{
		return tickline::Status(TL_ERROR_PACKET, "the replicated state is not a train's");
	}
	ReceivedTrain = Incoming.Train;
	const tickline::Status Heard = Train.receive(Incoming.Train, Blend, Time);
	return Heard && StopServer.IsCreated()
	           ? StopServer.Advance(UTicklineSubsystem::Get(this)->GetFrame(), Time, &Incoming.Timetable)
	           : Heard;
}

bool ATicklineTrain::IsFinishedAt(double Time) const
{
	return Train.sample(Time)->finished();
}

tickline::Result<tickline::Pose> ATicklineTrain::PoseAt(double Value, double Velocity) const
{
	const double NoOffset = 0.0;
	tickline::Pose Local;
	const tickline::Status Sampled = Path.sample_cars(Value, Velocity, Wheelbase, {&NoOffset, 1}, {&Local, 1});
	return tickline::Result<tickline::Pose>(Sampled, MoveTemp(Local));
}

void ATicklineTrain::MoveTo(double Time)
{
	const tickline::MotionSample Head = *Train.sample(Time, Blend);
	Place(*RootComponent, *PoseAt(Head.value, Head.velocity));
	// A car that cannot be placed is reported once, and dropped.
	Cars.RemoveAll([&](const FCar& Car) {
		const tickline::Result<tickline::Pose> Local = PoseAt(Head.value + Car.Offset, Head.velocity);
		const bool bStays = Car.Component.IsValid() && TicklineNative::Succeeded(Local, this);
		if (bStays)
		{
			Place(*Car.Component, *Local);
		}
		return !bStays;
	});
}
