#pragma once

#include "CoreMinimal.h"
#include "TicklineTypes.h"
#include "TicklineLift.generated.h"

class ATicklineDoor;
class UCurveFloat;

/** How the next stop is chosen. */
UENUM(BlueprintType)
enum class ETicklineServiceMode : uint8
{
	/** The nearest call in its direction, turning when there is none. */
	OnCall,
	/** Every stop in order, then the first again. */
	Loop,
	/** Every stop up to the last, then every stop back. */
	Shuttle
};

/** A door that opens only while the lift stands at a stop, and that must be closed before it leaves. */
USTRUCT(BlueprintType)
struct TICKLINE_API FTicklineInterlockedDoor
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	TObjectPtr<ATicklineDoor> Door = nullptr;

	/** The stop of a landing door, or -1 for a door that rides along and opens at every stop. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ClampMin = "-1"))
	int32 Stop = -1;
};

/** How a platform serves its stops, which count from 0. Only the server's counts, and all but Doors is read once. */
USTRUCT(BlueprintType)
struct TICKLINE_API FTicklineService
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	ETicklineServiceMode Mode = ETicklineServiceMode::OnCall;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ClampMin = "0"))
	int32 StartStop = 0;

	/** Where it returns when nobody calls, or -1 to stay. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ClampMin = "-1"))
	int32 HomeStop = -1;

	/** How long it waits at a stop, or how long its doors stand open there. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ClampMin = "0"))
	double DwellSeconds = 2.0;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	TArray<FTicklineInterlockedDoor> Doors;
};

/** Stop is -1 for a place between stops. */
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FTicklineStopEvent, int32, Stop, FName, StopName);

/** The library's lift, with what only the engine has: door actors and curve assets. */
class TICKLINE_API FTicklineLift
{
public:
	/** A trip as a curve asset eases it. The library sees it as linear. */
	struct FEasedTrip
	{
		double Start = 0.0;
		double End = 0.0;
		double From = 0.0;
		double To = 0.0;
	};

	/** What is replicated. */
	struct FState
	{
		tickline::Mover Mover;
		/** The newest first. */
		FEasedTrip Trips[4];
	};

	/** InMotion is kept equal to the lift's mover, so that it can be drawn at any time. Its trip is the lift's. */
	tickline::Status Create(
		tickline::Platform& InMotion, const TArray<double>& Stops, const FTicklineService& Service, double LapLength);
	bool IsCreated() const { return Motion != nullptr; }

	/** Begins a frame. A client passes the last state that arrived. */
	tickline::Status Advance(const tickline::Frame& Frame, double Time, const FState* Received);
	tickline::Result<tickline::LiftEvent> PollEvent() { return Lift.poll_event(); }

	/** These are the server's. Unless they give TL_MOTION_UNCHANGED, replicate GetState. */
	tickline::Status Serve(double Now, double Start, const FTicklineService& Service);
	tickline::Status Call(int32 Stop);
	tickline::Status Send(double Now, double Start, int32 Stop);

	/** Stays where it is at Start, until the next call or order. */
	tickline::Status Halt(double Now, double Start);

	FState GetState() const;
	int32 GetCurrentStop() const { return Status.IsSet() ? Status->stop : INDEX_NONE; }
	int32 GetTargetStop() const { return Status.IsSet() ? Status->target : INDEX_NONE; }

	/** The value and velocity to draw. */
	tickline::MotionSample Sample(double Time) const;

	/** Set it in every frame, on every machine. */
	TWeakObjectPtr<const UCurveFloat> Curve;

private:
	tickline::Status PrepareOrder();
	tickline::Status FinishOrder(const tickline::Status& Outcome, double Now, double Start);
	double Ease(double Time) const;
	int32 GetRestingStop(double Now) const;
	bool WorkDoors(double Now, const FTicklineService& Service);

	tickline::Lift Lift;
	tickline::Platform* Motion = nullptr;
	TOptional<tickline::LiftStatus> Status;
	FState State;
	tickline::Frame LastFrame;
	double CloseDoorsAt = 0.0;
	bool bOpensDoors = false;
	bool bIsHalted = false;
};
