#include "TicklinePlatform.h"

#include "Components/SceneComponent.h"
#include "Components/StaticMeshComponent.h"
#include "Engine/World.h"
#include "Net/UnrealNetwork.h"
#include "TicklineSubsystem.h"

ATicklinePlatform::ATicklinePlatform()
{
	PrimaryActorTick.bCanEverTick = true;
	PrimaryActorTick.TickGroup = TG_PrePhysics;
	bReplicates = true;
	bAlwaysRelevant = true;
	SetReplicatingMovement(false);
#if WITH_EDITORONLY_DATA
	// World Partition would unload it with the cell in which it was placed, under its riders.
	bIsSpatiallyLoaded = false;
#endif

	// Default subobjects can be named over the network, which a character's base must be.
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
	RootComponent->SetMobility(EComponentMobility::Movable);
	Mesh = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Mesh"));
	Mesh->SetMobility(EComponentMobility::Movable);
	Mesh->SetupAttachment(RootComponent);
}

void ATicklinePlatform::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ATicklinePlatform, ReplicatedHome);
	DOREPLIFETIME(ATicklinePlatform, ReplicatedState);
	DOREPLIFETIME(ATicklinePlatform, StopNames);
}

void ATicklinePlatform::BeginPlay()
{
	Register();
	Super::BeginPlay();
}

void ATicklinePlatform::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Unregister();
	Super::EndPlay(EndPlayReason);
}

void ATicklinePlatform::Tick(float DeltaSeconds)
{
	if (bPreviewRoute && !GetWorld()->IsGameWorld() && TicklineNative::IsLoaded())
	{
		SetHome();
		if (Build())
		{
			DrawRoute(PreviewShare);
		}
	}
	Super::Tick(DeltaSeconds);
}

bool ATicklinePlatform::Advance(const UTicklineSubsystem& Subsystem)
{
	if (!Prepare(Subsystem.GetFrame()))
	{
		return false;
	}
	const double Time = Subsystem.GetPlatformTime();
	if (!HasAuthority())
	{
		// A state that is held already changes nothing, so there is no need to be told of a new one.
		bIsBuilt = TicklineNative::Succeeded(Receive(ReplicatedState, Time), this);
	}
	else if (StopServer.IsCreated())
	{
		bIsBuilt = TicklineNative::Succeeded(StopServer.Advance(Subsystem.GetFrame(), Time, nullptr), this) &&
		           Order([this](double Now, double Start) { return ServeStops(Now, Start); });
	}
	return bIsBuilt;
}

tickline::Status ATicklinePlatform::ServeStops(double Now, double Start)
{
	return StopServer.Serve(Now, Start, StopService);
}

void ATicklinePlatform::RaiseEvents()
{
	while (StopServer.IsCreated())
	{
		const tickline::Result<tickline::LiftEvent> Event = StopServer.PollEvent();
		if (!Event)
		{
			break;
		}
		RaiseEvent(*Event);
	}
}

void ATicklinePlatform::RaiseEvent(const tickline::LiftEvent& Event)
{
	(Event.kind == TL_LIFT_EVENT_ARRIVED ? OnArrived : OnDeparted)
		.Broadcast(Event.target, StopNames.IsValidIndex(Event.target) ? StopNames[Event.target] : FName());
}

bool ATicklinePlatform::IsAtRest() const
{
	const UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(this);
	return Subsystem && bIsBuilt ? IsFinishedAt(Subsystem->GetPlatformTime()) : HasAuthority();
}

bool ATicklinePlatform::CallToStop(int32 StopIndex)
{
	return TicklineNative::IsIndex(TEXT("stop"), StopIndex, this) && Order([this, StopIndex](double, double) {
		return StopServer.IsCreated() ? StopServer.Call(StopIndex)
		                              : tickline::Status(TL_ERROR_STATE, "to be called, it needs from 1 to 64 stops");
	});
}

bool ATicklinePlatform::Order(TFunctionRef<tickline::Status(double, double)> Give)
{
	if (!HasAuthority())
	{
		return TicklineNative::Succeeded(tickline::Status(TL_ERROR_STATE, "only the server gives orders"), this);
	}
	const UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(this);
	if (!Subsystem)
	{
		return TicklineNative::Fail(TEXT("it takes no orders until the clock runs"), this);
	}
	if (!Prepare(Subsystem->GetFrame()))
	{
		return TicklineNative::Fail(TEXT("it takes no orders, because of an earlier error"), this);
	}
	const tickline::Status Outcome = Give(Subsystem->GetPlatformTime(), Subsystem->ScheduleStart());
	if (!Outcome.failed() && Outcome != TL_MOTION_UNCHANGED)
	{
		// This also flushes dormancy, which has to come before the change.
		ForceNetUpdate();
		Save(ReplicatedState);
	}
	return TicklineNative::Succeeded(Outcome, this);
}

bool ATicklinePlatform::Prepare(const tickline::Frame& Frame)
{
	if (!FollowHome(ReplicatedHome) || (!HasAuthority() && (ReplicatedState.Data.IsEmpty() || !IsShapeKnown())))
	{
		return false;
	}
	if (BuiltGeneration.IsSet() &&
		(HasAuthority() || (bIsBuilt && FollowClock(Frame)) || BuiltGeneration.GetValue() == Frame.generation))
	{
		return bIsBuilt;
	}
	BuiltGeneration = Frame.generation;
	bIsBuilt = TicklineNative::Succeeded(Build(), this);
	if (bIsBuilt && HasAuthority())
	{
		Save(ReplicatedState);
	}
	return bIsBuilt;
}
