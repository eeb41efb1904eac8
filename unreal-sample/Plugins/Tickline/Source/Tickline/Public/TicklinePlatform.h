#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "TicklineKinematic.h"
#include "TicklineLift.h"
#include "TicklineTypes.h"
#include "TicklinePlatform.generated.h"

class USceneComponent;
class UStaticMeshComponent;

/**
 * An actor whose motion every machine works out from the clock, so that characters can stand on it or lean against it.
 * The server gives the orders. Its shape is relative to where it begins play on its parent, and is read once.
 */
UCLASS(Abstract)
class TICKLINE_API ATicklinePlatform : public AActor, public FTicklineKinematic
{
	GENERATED_BODY()

public:
	ATicklinePlatform();

	virtual void Tick(float DeltaSeconds) override;
	virtual bool ShouldTickIfViewportsOnly() const override { return bPreviewRoute; }
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	/** Whether it stands still with no order left. False on a client that has not yet heard. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	bool IsAtRest() const;

	/** Asks for a stop in its turn. A client presses a call button for this. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	virtual bool CallToStop(int32 StopIndex);

	/** The stop at which it stands, or -1. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	int32 GetPresentStop() const { return StopServer.GetCurrentStop(); }

	/** The stop of its latest order, begun or not, or -1. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	int32 GetTargetStop() const { return StopServer.GetTargetStop(); }

	/** -1 if no stop has that name. */
	UFUNCTION(BlueprintPure, Category = "Tickline")
	int32 FindStop(FName StopName) const { return StopNames.IndexOfByKey(StopName); }

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Tickline")
	TObjectPtr<UStaticMeshComponent> Mesh;

	/** For the floors or stations in turn. Any may be left out. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Stops", meta = (ExposeOnSpawn))
	TArray<FName> StopNames;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Stops", meta = (ExposeOnSpawn))
	FTicklineService StopService;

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
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

	/** Makes the library's object afresh, at its starting place. */
	virtual tickline::Status Build() PURE_VIRTUAL(ATicklinePlatform::Build, return tickline::Status(););
	virtual void Save(FTicklineBytes& OutState) const PURE_VIRTUAL(ATicklinePlatform::Save, );
	virtual tickline::Status Receive(const FTicklineBytes& InState, double Time)
		PURE_VIRTUAL(ATicklinePlatform::Receive, return tickline::Status(););
	virtual bool IsFinishedAt(double Time) const override PURE_VIRTUAL(ATicklinePlatform::IsFinishedAt, return true;);

	/** It is called with past times too, so it must keep no state of its own. */
	virtual void MoveTo(double Time) override PURE_VIRTUAL(ATicklinePlatform::MoveTo, );

	/** On a client: whether all that Build reads has arrived. */
	virtual bool IsShapeKnown() const { return true; }

	/** On a client: follows the clock through a reset. False if it has to be built afresh for that. */
	virtual bool FollowClock(const tickline::Frame& Frame) { return StopServer.IsCreated(); }

	/** On the server, in each frame: gives the orders that are due. */
	virtual tickline::Status ServeStops(double Now, double Start);
	virtual void RaiseEvents() override;
	virtual void RaiseEvent(const tickline::LiftEvent& Event);

	/** On the server: calls Give with the present time and a start that clients hear of in time, and replicates. */
	bool Order(TFunctionRef<tickline::Status(double, double)> Give);

	/** Build creates it, if the platform has stops. */
	FTicklineLift StopServer;

private:
	virtual bool Advance(const UTicklineSubsystem& Subsystem) override;
	virtual USceneComponent* GetMovedComponent() const override { return RootComponent; }
	bool Prepare(const tickline::Frame& Frame);

	/** A late joiner spawns the actor wherever it is by then, and rounded at that. */
	UPROPERTY(Transient, Replicated)
	FTicklineBytes ReplicatedHome;

	UPROPERTY(Transient, Replicated)
	FTicklineBytes ReplicatedState;

	TOptional<uint32> BuiltGeneration;
	bool bIsBuilt = false;
};
