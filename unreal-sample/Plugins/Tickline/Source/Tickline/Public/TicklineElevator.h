#pragma once

#include "CoreMinimal.h"
#include "TicklineMover.h"
#include "TicklineElevator.generated.h"

/** Travels in straight lines through its floors, which are its stops. */
UCLASS()
class TICKLINE_API ATicklineElevator : public ATicklineMover
{
	GENERATED_BODY()

public:
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	/** Floors count from 0. The elevator may be under way. With interlocked doors, it goes in its turn. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	bool GoToFloor(int32 Floor);

	/** At least two, relative to the actor. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline",
		meta = (ExposeOnSpawn, MakeEditWidget = "true"))
	TArray<FVector> Floors = {FVector(0.0, 0.0, 0.0), FVector(0.0, 0.0, 400.0)};

	/** The mean speed of later trips, in centimetres a second; above zero. Only the server's counts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ClampMin = "0.01"))
	double Speed = 200.0;

protected:
	virtual tickline::Status Build() override;
	virtual tickline::Status ApplyTrip() override;
	virtual tickline::Result<tickline::Pose> PoseAt(double Value, double Velocity) const override;
	virtual double GetRouteLength() const override { return *Shaft.length(); }

private:
	TOptional<tickline::Elevator> Elevator;
	tickline::Path Shaft;
};
