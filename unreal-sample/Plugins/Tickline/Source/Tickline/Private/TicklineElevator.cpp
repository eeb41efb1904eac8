#include "TicklineElevator.h"

#include "Net/UnrealNetwork.h"

void ATicklineElevator::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ATicklineElevator, Floors);
}

bool ATicklineElevator::GoToFloor(int32 Floor)
{
	return TicklineNative::IsIndex(TEXT("floor"), Floor, this) && OrderTrip([this, Floor](double Now, double Start) {
		const uint32 Index = static_cast<uint32>(Floor);
		if (!StopServer.IsCreated() || !Shaft.distance_of_point(Index))
		{
			return Elevator->go_to(Now, Start, Index);
		}
		return StopService.Doors.IsEmpty() ? StopServer.Send(Now, Start, Floor) : StopServer.Call(Floor);
	});
}

tickline::Status ATicklineElevator::ApplyTrip()
{
	Elevator->trip.speed = Speed;
	return Super::ApplyTrip();
}

tickline::Status ATicklineElevator::Build()
{
	constexpr int32 MaxStops = 64;

	tickline::Result<tickline::Elevator> Made = tickline::Elevator::create(Scaled(Floors), Speed);
	Elevator.Emplace(MoveTemp(*Made));
	Motion = &Elevator.GetValue();
	if (!Made)
	{
		return tickline::Status(Made);
	}
	tickline::PathConfig Config;
	Config.shape = TL_PATH_SHAPE_STRAIGHT;
	Config.facing = TL_PATH_FACING_FIXED;
	Shaft = *tickline::Path::create(Scaled(Floors), Config);
	TArray<double> Heights;
	for (int32 Floor = 0; Floor < Floors.Num(); ++Floor)
	{
		Heights.Add(*Shaft.distance_of_point(static_cast<uint32>(Floor)));
	}
	// With more floors, it only takes Go To Floor.
	return Floors.Num() <= MaxStops ? StopServer.Create(*Motion, Heights, StopService, 0.0) : tickline::Status();
}

tickline::Result<tickline::Pose> ATicklineElevator::PoseAt(double Value, double Velocity) const
{
	return Shaft.sample(Value, Velocity);
}
