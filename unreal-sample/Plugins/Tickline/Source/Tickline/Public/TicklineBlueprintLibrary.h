#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "Engine/HitResult.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "Kismet/KismetMathLibrary.h"
#include "TicklineTypes.h"
#include "TicklineBlueprintLibrary.generated.h"

class APlayerController;

/** Times are in seconds, and hold still within a frame. They are zero until a client has heard from its server. */
UCLASS()
class TICKLINE_API UTicklineBlueprintLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/**
	 * How far a motion with a replicated start and duration has come. A zero duration is finished at its start.
	 * @param TimeStart When it starts, by the server's calendar.
	 * @param Tick The present: Get Platform Utc, Get Server Utc, or Utc Now with a Time Difference.
	 * @param Duration How long Alpha takes from 0 to 1.
	 * @param TimeDifference The server's calendar minus the one that gave Tick.
	 * @param bClamp Whether Alpha stops at 1.
	 * @param Alpha 0 until the start, and 1 at the end.
	 * @param InverseAlpha 1 minus Alpha.
	 * @param ClockTimespan The time left until the end.
	 * @param ClockDelta The seconds since the start.
	 * @param ClockDeltaInverse Max Seconds minus Clock Delta.
	 * @param MaxSeconds The duration in seconds.
	 * @param bIsFinished Whether the end has come.
	 * @param Rounds The whole durations gone by: at most 1 if clamped.
	 */
	UFUNCTION(BlueprintPure, Category = "Tickline|Motion")
	static void TimeInterpolation(FDateTime TimeStart, FDateTime Tick, FTimespan Duration, FTimespan TimeDifference,
		bool bClamp, double& Alpha, double& InverseAlpha, FTimespan& ClockTimespan, double& ClockDelta,
		double& ClockDeltaInverse, double& MaxSeconds, bool& bIsFinished, int64& Rounds);

	/** The engine's curves, in double precision and with the same result on every machine. */
	UFUNCTION(BlueprintPure, Category = "Tickline|Motion")
	static double EaseAlpha(
		double Alpha, TEnumAsByte<EEasingFunc::Type> EasingFunc, double BlendExp = 2.0, int32 Steps = 2);

	/** Always true on a server. */
	UFUNCTION(BlueprintPure, Category = "Tickline|Clock", meta = (WorldContext = "WorldContextObject"))
	static bool IsClockSynchronized(const UObject* WorldContextObject);

	UFUNCTION(BlueprintPure, Category = "Tickline|Clock", meta = (WorldContext = "WorldContextObject"))
	static double GetServerTime(const UObject* WorldContextObject);

	/** The time for anything that characters touch: when a move made now reaches the server. */
	UFUNCTION(BlueprintPure, Category = "Tickline|Clock", meta = (WorldContext = "WorldContextObject"))
	static double GetPlatformTime(const UObject* WorldContextObject);

	/** The time at which interpolated actors are drawn. */
	UFUNCTION(BlueprintPure, Category = "Tickline|Clock", meta = (WorldContext = "WorldContextObject"))
	static double GetRenderTime(const UObject* WorldContextObject);

	/** This client's smoothed round trip. Zero on a server. */
	UFUNCTION(BlueprintPure, Category = "Tickline|Clock", meta = (WorldContext = "WorldContextObject"))
	static double GetRoundTrip(const UObject* WorldContextObject);

	/** The server time as a date. Changing a machine's calendar does not move it. */
	UFUNCTION(BlueprintPure, Category = "Tickline|Clock", meta = (WorldContext = "WorldContextObject"))
	static FDateTime GetServerUtc(const UObject* WorldContextObject);

	/** The platform time as a date. */
	UFUNCTION(BlueprintPure, Category = "Tickline|Clock", meta = (WorldContext = "WorldContextObject"))
	static FDateTime GetPlatformUtc(const UObject* WorldContextObject);

	/** On the server: the earliest Time Start of which every client hears in time. */
	UFUNCTION(BlueprintPure, Category = "Tickline|Clock", meta = (WorldContext = "WorldContextObject"))
	static FDateTime GetScheduledStartUtc(const UObject* WorldContextObject);

	/** What to add to this machine's Utc Now to get the server's. */
	UFUNCTION(BlueprintPure, Category = "Tickline|Clock", meta = (WorldContext = "WorldContextObject"))
	static FTimespan GetTimeDifference(const UObject* WorldContextObject);

	/** What this machine draws in this frame. Send it to the server with a shot. */
	UFUNCTION(BlueprintPure, Category = "Tickline|Rewind", meta = (WorldContext = "WorldContextObject"))
	static FTicklineView GetView(const UObject* WorldContextObject);

	/** On the server: the first hitbox on a line, as Shooter saw the world. Walls and Shooter's pawn do not stop it. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline|Rewind",
		meta = (WorldContext = "WorldContextObject"))
	static bool RewoundLineTrace(const UObject* WorldContextObject, const APlayerController* Shooter,
		FTicklineView View, FVector Start, FVector End, FTicklineHit& OutHit);

	/**
	 * On the server: the first hitbox or wall on a line, as Shooter saw the world. Start and End are as Shooter had
	 * them. Walls are whatever blocks Channel and has no hitboxes. Shooter's pawn does not stop it.
	 */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline|Rewind",
		meta = (WorldContext = "WorldContextObject", AutoCreateRefTerm = "ActorsToIgnore"))
	static bool RewoundLineTraceByChannel(const UObject* WorldContextObject, const APlayerController* Shooter,
		FTicklineView View, FVector Start, FVector End, TEnumAsByte<ECollisionChannel> Channel,
		const TArray<AActor*>& ActorsToIgnore, FHitResult& OutHit);

	/** The same for a shot that pierces: the first hitbox of up to 32 actors, nearest first, and then the wall. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline|Rewind",
		meta = (WorldContext = "WorldContextObject", AutoCreateRefTerm = "ActorsToIgnore"))
	static bool RewoundMultiLineTraceByChannel(const UObject* WorldContextObject, const APlayerController* Shooter,
		FTicklineView View, FVector Start, FVector End, TEnumAsByte<ECollisionChannel> Channel,
		const TArray<AActor*>& ActorsToIgnore, TArray<FHitResult>& OutHits);

	/** The same for a sphere that is swept along the line. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline|Rewind",
		meta = (WorldContext = "WorldContextObject", AutoCreateRefTerm = "ActorsToIgnore"))
	static bool RewoundSphereTraceByChannel(const UObject* WorldContextObject, const APlayerController* Shooter,
		FTicklineView View, FVector Start, FVector End, double Radius, TEnumAsByte<ECollisionChannel> Channel,
		const TArray<AActor*>& ActorsToIgnore, FHitResult& OutHit);

	/** On the server: the view location of Shooter's pawn, carried back to where Shooter saw its platform. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline|Rewind")
	static FVector GetRewoundViewLocation(const APlayerController* Shooter, FTicklineView View);

	/** The server time at which this machine shows an actor. Animate by it, and limbs are drawn where they are rewound.
	 */
	UFUNCTION(BlueprintPure, Category = "Tickline|Rewind")
	static double GetAnimationTime(const AActor* Actor);
};
