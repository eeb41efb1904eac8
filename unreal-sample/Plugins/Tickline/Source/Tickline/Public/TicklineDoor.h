#pragma once

#include "CoreMinimal.h"
#include "TicklineMover.h"
#include "TicklineDoor.generated.h"

/** Swings about the actor's Z axis, or slides. Stop 0 is closed, and stop 1 is open. */
UCLASS(HideCategories = (Stops))
class TICKLINE_API ATicklineDoor : public ATicklineMover
{
	GENERATED_BODY()

public:
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;
	virtual bool CallToStop(int32 StopIndex) override;

	/** A trigger may repeat the same order in every frame. A locked door gives false, and logs it once. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	bool SetOpen(bool bOpen);

	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	bool Toggle();

	/** Whether the latest order, begun or not, leaves it open. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	bool IsOpen() const;

	/** Whether it is all the way shut, with no order left. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	bool IsClosed() const { return IsAtRest() && (Door.IsSet() ? Door->motion(0.0)->target == 0.0 : !bStartsOpen); }

	/** Degrees of yaw when open. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline", meta = (ExposeOnSpawn))
	double OpenAngle = 90.0;

	/** Unless it is zero, the door slides by this in place of swinging. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline",
		meta = (ExposeOnSpawn, MakeEditWidget = "true"))
	FVector Slide = FVector::ZeroVector;

	/** Seconds for the whole way, in later orders. Only the server's counts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ExposeOnSpawn, ClampMin = "0"))
	double OpenSeconds = 1.0;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Tickline", meta = (ExposeOnSpawn))
	bool bStartsOpen = false;

	/** How long it stands open before it closes by itself. Zero is for ever. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Tickline", meta = (ExposeOnSpawn, ClampMin = "0"))
	double CloseAfterSeconds = 0.0;

	/** Whether it opens again when a pawn or a physics body is in the way of its Mesh. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ExposeOnSpawn))
	bool bReopensWhenBlocked = false;

	/** The server's. A lift's interlock keeps this up to date. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	bool bLocked = false;

	/** On every machine, in the frame in which it is seen to be all the way open. */
	UPROPERTY(BlueprintAssignable, Category = "Tickline")
	FTicklineEvent OnOpened;

	UPROPERTY(BlueprintAssignable, Category = "Tickline")
	FTicklineEvent OnClosed;

	/** On every machine, when it is seen to give up closing. */
	UPROPERTY(BlueprintAssignable, Category = "Tickline")
	FTicklineEvent OnBlocked;

protected:
	virtual tickline::Status Build() override;
	virtual tickline::Status ApplyTrip() override;
	virtual tickline::Status ServeStops(double Now, double Start) override;
	virtual void RaiseEvents() override;
	virtual void RaiseEvent(const tickline::LiftEvent& Event) override;
	virtual tickline::Result<tickline::Pose> PoseAt(double Value, double Velocity) const override;
	virtual double GetRouteLength() const override { return 1.0; }

private:
	tickline::Status ReopenIfBlocked(const tickline::Status& Outcome, double Now, double Start);
	bool IsInTheWay(double Openness) const;

	/** When it last gave up closing. */
	UPROPERTY(Transient, Replicated)
	double BlockedTime = -1.0;

	TOptional<double> ReportedBlockedTime;
	TOptional<tickline::Door> Door;
	bool bReportedLock = false;
};
