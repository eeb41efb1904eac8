#pragma once

#include "CoreMinimal.h"
#include "Components/SceneComponent.h"
#include "Kismet/KismetMathLibrary.h"
#include "TicklineKinematic.h"
#include "TicklineLift.h"
#include "TicklineMoverComponent.generated.h"

class UCurveFloat;

/** A place, relative to where the mover begins play. */
USTRUCT(BlueprintType)
struct TICKLINE_API FTicklineStop
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	FName Name = NAME_None;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	FVector Location = FVector::ZeroVector;

	/** The angles are blended one by one, so a turn may be more than half a circle. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	FRotator Rotation = FRotator::ZeroRotator;
};

/** Makes a platform of any actor, or of a part of one. It travels through its stops, relative to its parent. */
UCLASS(ClassGroup = (Tickline), meta = (BlueprintSpawnableComponent))
class TICKLINE_API UTicklineMoverComponent : public USceneComponent, public FTicklineKinematic
{
	GENERATED_BODY()

public:
	UTicklineMoverComponent();

	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void TickComponent(
		float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	/** Goes straight there, even if it is under way. With interlocked doors, it goes in its turn. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	bool GoToStop(int32 StopIndex);

	/** Asks for a stop in its turn. A client presses a call button for this. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	bool CallToStop(int32 StopIndex);

	/** Halts wherever it is when the order takes effect, until the next order or call. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	bool Stop();

	/** Whether it stands still with no order left. False on a client that has not yet heard. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	bool IsAtRest() const;

	/** The stop at which it stands, or -1. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	int32 GetPresentStop() const { return StopServer.GetCurrentStop(); }

	/** The stop of its latest order, begun or not, or -1. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	int32 GetTargetStop() const { return StopServer.GetTargetStop(); }

	/** -1 if no stop has that name. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	int32 FindStop(FName StopName) const;

	/** Whether it moves its whole actor, or only itself and what is attached to it. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline")
	bool bMovesActor = true;

	/** From 2 to 64, each different from the one before. They are read once. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline")
	TArray<FTicklineStop> Stops;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	FTicklineService StopService;

	/** The mean speed of later trips. Each centimetre and each degree counts as one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ClampMin = "0.01"))
	double Speed = 200.0;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	TEnumAsByte<EEasingFunc::Type> Easing = EEasingFunc::SinusoidalInOut;

	/** Takes the place of Easing. Its first and last keys are the two ends of a trip. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline")
	TObjectPtr<UCurveFloat> EasingCurve;

	/** On every machine, in the frame in which it is seen to set off. It names the stop that it is going to. */
	UPROPERTY(BlueprintAssignable, Category = "Tickline")
	FTicklineStopEvent OnDeparted;

	UPROPERTY(BlueprintAssignable, Category = "Tickline")
	FTicklineStopEvent OnArrived;

	/** In the editor: draws its route, and its outline at Preview Share of the way. */
	UPROPERTY(EditAnywhere, Category = "Preview")
	bool bPreviewRoute = false;

	UPROPERTY(EditAnywhere, Category = "Preview", meta = (ClampMin = "0", ClampMax = "1"))
	double PreviewShare = 1.0;

protected:
	virtual void OnRegister() override;

private:
	virtual bool Advance(const UTicklineSubsystem& Subsystem) override;
	virtual void RaiseEvents() override;
	virtual bool IsFinishedAt(double Time) const override { return Motion->motion(Time)->finished(); }
	virtual USceneComponent* GetMovedComponent() const override;
	virtual void MoveTo(double Time) override;
	virtual tickline::Result<tickline::Pose> PoseAt(double Value, double Velocity) const override;
	virtual double GetRouteLength() const override { return Values.Last(); }

	tickline::Status Build();
	bool Prepare();
	bool Order(TFunctionRef<tickline::Status(double, double)> Give);

	UPROPERTY(Transient, Replicated)
	FTicklineBytes ReplicatedHome;

	UPROPERTY(Transient, Replicated)
	FTicklineBytes ReplicatedState;

	/** The stops as they were read, and the value of the motion at each. */
	TArray<FTicklineStop> Route;
	TArray<double> Values;

	TOptional<tickline::Platform> Motion;
	FTicklineLift StopServer;
	bool bIsBuilt = false;
};
