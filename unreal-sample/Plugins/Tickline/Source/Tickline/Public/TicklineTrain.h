#pragma once

#include "CoreMinimal.h"
#include "TicklinePlatform.h"
#include "TicklineTrain.generated.h"

/** A component of a train that follows its first car. */
USTRUCT(BlueprintType)
struct TICKLINE_API FTicklineCar
{
	GENERATED_BODY()

	/** As it is named in the Components panel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	FName Component = NAME_None;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	double DistanceBehind = 0.0;
};

/**
 * Drives along a spline, or a smooth curve through its points. The actor itself is the first car. With stations it
 * serves them as its stops, and without them it takes driving orders.
 */
UCLASS()
class TICKLINE_API ATicklineTrain : public ATicklinePlatform
{
	GENERATED_BODY()

public:
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	/** Speeds up or slows down to this, and holds it. A negative speed reverses. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	bool AccelerateTo(double Speed);

	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	bool Brake();

	/** Drives to a point of the track at up to TopSpeed, and stops exactly there. On a loop it goes forwards. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	bool StopAtPoint(int32 Point);

	/** Makes one of this actor's components follow this far behind. Call it on every machine, as in BeginPlay. */
	UFUNCTION(BlueprintCallable, Category = "Tickline")
	void AddCar(USceneComponent* Car, double DistanceBehind);

	/** At least two points, or three for a loop, relative to the actor. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline",
		meta = (ExposeOnSpawn, MakeEditWidget = "true"))
	TArray<FVector> Track = {FVector(0.0, 0.0, 0.0), FVector(5000.0, 0.0, 0.0)};

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline", meta = (ExposeOnSpawn))
	bool bLoop = false;

	/** Its spline component takes the place of Track and Loop. With none, a spline component of the train does. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline", meta = (ExposeOnSpawn))
	TObjectPtr<AActor> TrackActor;

	/** The points of the track or spline at which it stops, in rising order. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Stops", meta = (ExposeOnSpawn))
	TArray<int32> StationPoints;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline", meta = (ExposeOnSpawn))
	TArray<FTicklineCar> FollowingCars;

	/** The distance between a car's axles, both of which stand on the track. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline", meta = (ClampMin = "0"))
	double Wheelbase = 400.0;

	/** In centimetres a second. Like the two below, it applies to the server's later orders. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	double TopSpeed = 1000.0;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	double Acceleration = 200.0;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	double Braking = 300.0;

protected:
	virtual tickline::Status Build() override;
	virtual void Save(FTicklineBytes& OutState) const override;
	virtual tickline::Status Receive(const FTicklineBytes& InState, double Time) override;
	virtual bool IsFinishedAt(double Time) const override;
	virtual void MoveTo(double Time) override;
	virtual bool IsShapeKnown() const override;
	virtual bool FollowClock(const tickline::Frame& Frame) override;
	virtual tickline::Status ServeStops(double Now, double Start) override;
	virtual tickline::Result<tickline::Pose> PoseAt(double Value, double Velocity) const override;
	virtual double GetRouteLength() const override { return *Path.length(); }

private:
	struct FState
	{
		tickline::Train Train;
		FTicklineLift::FState Timetable;
	};

	struct FCar
	{
		TWeakObjectPtr<USceneComponent> Component;
		double Offset = 0.0;
	};

	bool Drive(TFunctionRef<tickline::Status(double, double)> Give);
	tickline::Status BuildPath();
	tickline::Status BuildStations();
	tickline::Result<double> DistanceOfPoint(int32 Point) const;

	/** The server's measure of the stations and then of the lap, which every machine must have to the bit. */
	UPROPERTY(Transient, Replicated)
	FTicklineBytes StationDistances;

	UPROPERTY(Transient, Replicated)
	bool bHasTrackActor = false;

	TArray<FCar> Cars;
	tickline::Path Path;
	bool bIsClosed = false;

	/** On a spline: which point of Path each of the spline's own is. */
	TArray<uint32> SplinePoints;

	tickline::Train Train;
	TOptional<tickline::Train> ReceivedTrain;
	tickline::MotionBlend Blend;
	tickline::MotionTimeline Timeline;

	/** Has the times of the train's runs between stations, and so gives their events. */
	TOptional<tickline::Platform> Timetable;
};
