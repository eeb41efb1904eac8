#include "TicklineBlueprintLibrary.h"

#include "GameFramework/Actor.h"
#include "HAL/PlatformTime.h"
#include "TicklineInterpolationComponent.h"
#include "TicklineSubsystem.h"

static tickline::Frame TicklineFrameOf(const UObject* WorldContextObject)
{
	const UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(WorldContextObject);
	return Subsystem ? Subsystem->GetFrame() : tickline::Frame();
}

static FDateTime TicklineDateOf(const UObject* WorldContextObject, double ServerTime)
{
	const UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(WorldContextObject);
	return FDateTime(Subsystem ? *Subsystem->GetUtcAnchor().to_utc(ServerTime) : 0);
}

static const FTicklineHistory* TicklineHistoryOf(const UObject* WorldContextObject)
{
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::Get(WorldContextObject);
	if (Subsystem && !Subsystem->IsServer())
	{
		TicklineNative::Succeeded(
			tickline::Status(TL_ERROR_STATE, "only the server rewinds: send it the view"), WorldContextObject);
		return nullptr;
	}
	return Subsystem ? &Subsystem->GetHistory() : nullptr;
}

void UTicklineBlueprintLibrary::TimeInterpolation(FDateTime TimeStart, FDateTime Tick, FTimespan Duration,
	FTimespan TimeDifference, bool bClamp, double& Alpha, double& InverseAlpha, FTimespan& ClockTimespan,
	double& ClockDelta, double& ClockDeltaInverse, double& MaxSeconds, bool& bIsFinished, int64& Rounds)
{
	tickline::Progress Progress;
	ClockTimespan = FTimespan(0);
	if (TicklineNative::IsLoaded())
	{
		const tickline::Result<tickline::Progress> Found = tickline::progress_utc(
			TimeStart.GetTicks(), Duration.GetTicks(), Tick.GetTicks(), bClamp, TimeDifference.GetTicks());
		TicklineNative::Succeeded(Found, nullptr);
		Progress = *Found;
		ClockTimespan = FTimespan(*tickline::timespan_from_seconds(Progress.time_left));
	}
	Alpha = Progress.alpha;
	InverseAlpha = Progress.inverse_alpha;
	ClockDelta = Progress.elapsed;
	ClockDeltaInverse = Progress.inverse_elapsed;
	MaxSeconds = Progress.duration;
	bIsFinished = Progress.finished();
	Rounds = static_cast<int64>(Progress.rounds);
}

double UTicklineBlueprintLibrary::EaseAlpha(
	double Alpha, TEnumAsByte<EEasingFunc::Type> EasingFunc, double BlendExp, int32 Steps)
{
	if (!TicklineNative::IsLoaded())
	{
		return 0.0;
	}
	const tickline::Result<tickline::Eased> Eased = tickline::ease(
		static_cast<uint32>(EasingFunc.GetValue()), Alpha, BlendExp, static_cast<uint32>(FMath::Max(Steps, 0)));
	TicklineNative::Succeeded(Eased, nullptr);
	return Eased->value;
}

bool UTicklineBlueprintLibrary::IsClockSynchronized(const UObject* WorldContextObject)
{
	return UTicklineSubsystem::GetSynchronized(WorldContextObject) != nullptr;
}

double UTicklineBlueprintLibrary::GetServerTime(const UObject* WorldContextObject)
{
	return TicklineFrameOf(WorldContextObject).server_time;
}

double UTicklineBlueprintLibrary::GetPlatformTime(const UObject* WorldContextObject)
{
	const UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(WorldContextObject);
	return Subsystem ? Subsystem->GetPlatformTime() : 0.0;
}

double UTicklineBlueprintLibrary::GetRenderTime(const UObject* WorldContextObject)
{
	return GetView(WorldContextObject).RenderTime;
}

double UTicklineBlueprintLibrary::GetRoundTrip(const UObject* WorldContextObject)
{
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(WorldContextObject);
	return Subsystem ? Subsystem->GetClock().stats()->round_trip : 0.0;
}

FDateTime UTicklineBlueprintLibrary::GetServerUtc(const UObject* WorldContextObject)
{
	return TicklineDateOf(WorldContextObject, GetServerTime(WorldContextObject));
}

FDateTime UTicklineBlueprintLibrary::GetPlatformUtc(const UObject* WorldContextObject)
{
	return TicklineDateOf(WorldContextObject, GetPlatformTime(WorldContextObject));
}

FDateTime UTicklineBlueprintLibrary::GetScheduledStartUtc(const UObject* WorldContextObject)
{
	const UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(WorldContextObject);
	return TicklineDateOf(WorldContextObject, Subsystem ? Subsystem->ScheduleStart() : 0.0);
}

FTimespan UTicklineBlueprintLibrary::GetTimeDifference(const UObject* WorldContextObject)
{
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(WorldContextObject);
	if (Subsystem == nullptr)
	{
		return FTimespan(0);
	}
	// Utc Now runs on during a frame, so it is compared with this moment and not with the frame's start.
	const double ServerTime = *Subsystem->GetClock().server_time_at(FPlatformTime::Seconds());
	return TicklineDateOf(WorldContextObject, ServerTime) - FDateTime::UtcNow();
}

FTicklineView UTicklineBlueprintLibrary::GetView(const UObject* WorldContextObject)
{
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(WorldContextObject);
	const tickline::View Seen =
		Subsystem ? Subsystem->GetReceiver().GetView().Get(Subsystem->GetFrame().view()) : tickline::View();
	FTicklineView View;
	View.RenderTime = Seen.render_time;
	View.FromTime = Seen.from_time;
	View.ToTime = Seen.to_time;
	View.PlatformTime = GetPlatformTime(WorldContextObject);
	return View;
}

static TArray<FHitResult> TicklineTrace(const UObject* WorldContextObject, const FTicklineShot& Shot)
{
	const FTicklineHistory* History = TicklineHistoryOf(WorldContextObject);
	return History ? History->Trace(*WorldContextObject->GetWorld(), Shot) : TArray<FHitResult>();
}

bool UTicklineBlueprintLibrary::RewoundLineTrace(const UObject* WorldContextObject, const APlayerController* Shooter,
	FTicklineView View, FVector Start, FVector End, FTicklineHit& OutHit)
{
	OutHit = FTicklineHit();
	const FTicklineHistory* History = TicklineHistoryOf(WorldContextObject);
	return History && History->LineTrace(Shooter, View, Start, End, OutHit);
}

bool UTicklineBlueprintLibrary::RewoundLineTraceByChannel(const UObject* WorldContextObject,
	const APlayerController* Shooter, FTicklineView View, FVector Start, FVector End,
	TEnumAsByte<ECollisionChannel> Channel, const TArray<AActor*>& ActorsToIgnore, FHitResult& OutHit)
{
	return RewoundSphereTraceByChannel(
		WorldContextObject, Shooter, View, Start, End, 0.0, Channel, ActorsToIgnore, OutHit);
}

bool UTicklineBlueprintLibrary::RewoundMultiLineTraceByChannel(const UObject* WorldContextObject,
	const APlayerController* Shooter, FTicklineView View, FVector Start, FVector End,
	TEnumAsByte<ECollisionChannel> Channel, const TArray<AActor*>& ActorsToIgnore, TArray<FHitResult>& OutHits)
{
	OutHits = TicklineTrace(WorldContextObject, {Shooter, View, Start, End, 0.0, ActorsToIgnore, Channel.GetValue()});
	return !OutHits.IsEmpty();
}

bool UTicklineBlueprintLibrary::RewoundSphereTraceByChannel(const UObject* WorldContextObject,
	const APlayerController* Shooter, FTicklineView View, FVector Start, FVector End, double Radius,
	TEnumAsByte<ECollisionChannel> Channel, const TArray<AActor*>& ActorsToIgnore, FHitResult& OutHit)
{
	const TArray<FHitResult> Hits =
		TicklineTrace(WorldContextObject, {Shooter, View, Start, End, Radius, ActorsToIgnore, Channel.GetValue()});
	OutHit = Hits.IsEmpty() ? FHitResult(Start, End) : Hits[0];
	return !Hits.IsEmpty();
}

FVector UTicklineBlueprintLibrary::GetRewoundViewLocation(const APlayerController* Shooter, FTicklineView View)
{
	return Shooter ? FTicklineHistory::GetViewLocation(*Shooter, View) : FVector::ZeroVector;
}

double UTicklineBlueprintLibrary::GetAnimationTime(const AActor* Actor)
{
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(Actor);
	if (Subsystem == nullptr || Subsystem->IsServer())
	{
		return GetServerTime(Actor);
	}
	const auto* Interpolation = Actor->FindComponentByClass<UTicklineInterpolationComponent>();
	return Subsystem->GetReceiver()
	    .GetDrawnTime(Interpolation ? Interpolation->GetEntityId() : 0)
	    .Get(GetRenderTime(Actor));
}
