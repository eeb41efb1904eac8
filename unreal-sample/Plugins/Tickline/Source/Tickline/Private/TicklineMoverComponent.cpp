#include "TicklineMoverComponent.h"

#include "Curves/CurveFloat.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "Net/UnrealNetwork.h"
#include "TicklineSubsystem.h"

/** The engine moves nothing that is static, and nothing static along with its parent. */
static void TicklineMakeMovable(USceneComponent& Component)
{
	Component.SetMobility(EComponentMobility::Movable);
	for (USceneComponent* Child : Component.GetAttachChildren())
	{
		if (Child)
		{
			TicklineMakeMovable(*Child);
		}
	}
}

UTicklineMoverComponent::UTicklineMoverComponent()
{
	SetIsReplicatedByDefault(true);
	Mobility = EComponentMobility::Movable;
	// Only the preview needs a tick.
	PrimaryComponentTick.bCanEverTick = true;
	bTickInEditor = true;
	Stops.SetNum(2);
	Stops[1].Location = FVector(0.0, 0.0, 400.0);
}

void UTicklineMoverComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UTicklineMoverComponent, bMovesActor);
	DOREPLIFETIME(UTicklineMoverComponent, Stops);
	DOREPLIFETIME(UTicklineMoverComponent, EasingCurve);
	DOREPLIFETIME(UTicklineMoverComponent, ReplicatedHome);
	DOREPLIFETIME(UTicklineMoverComponent, ReplicatedState);
}

void UTicklineMoverComponent::OnRegister()
{
	Super::OnRegister();
#if WITH_EDITOR
	// World Partition would unload the actor with the cell in which it was placed, under its riders.
	if (GetOwner() && GetOwner()->CanChangeIsSpatiallyLoadedFlag())
	{
		GetOwner()->SetIsSpatiallyLoaded(false);
	}
#endif
}

void UTicklineMoverComponent::BeginPlay()
{
	SetComponentTickEnabled(false);
	if (GetNetMode() != NM_Client)
	{
		GetOwner()->SetReplicates(true);
		if (bMovesActor)
		{
			GetOwner()->bAlwaysRelevant = true;
			GetOwner()->SetReplicateMovement(false);
		}
	}
	Register();
	Super::BeginPlay();
}

void UTicklineMoverComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Unregister();
	Super::EndPlay(EndPlayReason);
}

void UTicklineMoverComponent::TickComponent(
	float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	if (bPreviewRoute && !GetWorld()->IsGameWorld() && TicklineNative::IsLoaded())
	{
		SetHome();
		if (Build())
		{
			DrawRoute(PreviewShare);
		}
	}
}

USceneComponent* UTicklineMoverComponent::GetMovedComponent() const
{
	USceneComponent* Root = bMovesActor ? GetOwner()->GetRootComponent() : nullptr;
	return Root ? Root : const_cast<UTicklineMoverComponent*>(this);
}

tickline::Status UTicklineMoverComponent::Build()
{
	Motion.Emplace();
	if (Stops.Num() < 2)
	{
		return tickline::Status(TL_ERROR_ARGUMENT, "stops: a mover needs at least two");
	}
	Route = Stops;
	Values = {0.0};
	for (int32 Index = 1; Index < Route.Num(); ++Index)
	{
		const FTicklineStop& From = Route[Index - 1];
		const FTicklineStop& To = Route[Index];
		const double Length = Scaled(To.Location - From.Location).as<FVector>().Size() +
		                      (To.Rotation.Euler() - From.Rotation.Euler()).GetAbs().GetMax();
		// Rounded, because every machine must have the same values to the bit.
		Values.Add(Values.Last() + FMath::RoundToDouble(Length * 64.0) / 64.0);
	}
	return StopServer.Create(Motion.GetValue(), Values, StopService, 0.0);
}

bool UTicklineMoverComponent::Prepare()
{
	const bool bIsClient = GetNetMode() == NM_Client;
	if (!FollowHome(ReplicatedHome) || (bIsClient && ReplicatedState.Data.IsEmpty()))
	{
		return false;
	}
	if (!Motion.IsSet())
	{
		TicklineMakeMovable(*GetMovedComponent());
		bIsBuilt = TicklineNative::Succeeded(Build(), this);
		if (bIsBuilt && !bIsClient)
		{
			ReplicatedState.Write(StopServer.GetState());
		}
	}
	Motion->trip.speed = Speed;
	Motion->trip.curve = static_cast<uint32>(Easing.GetValue());
	StopServer.Curve = EasingCurve.Get();
	return bIsBuilt;
}

bool UTicklineMoverComponent::Advance(const UTicklineSubsystem& Subsystem)
{
	FTicklineLift::FState Received;
	if (!Prepare() || !ReplicatedState.Read(Received))
	{
		return false;
	}
	const bool bServes = Subsystem.IsServer();
	bIsBuilt = TicklineNative::Succeeded(
		StopServer.Advance(Subsystem.GetFrame(), Subsystem.GetPlatformTime(), bServes ? nullptr : &Received), this);
	if (bIsBuilt && bServes)
	{
		bIsBuilt = Order([this](double Now, double Start) { return StopServer.Serve(Now, Start, StopService); });
	}
	return bIsBuilt;
}

bool UTicklineMoverComponent::Order(TFunctionRef<tickline::Status(double, double)> Give)
{
	if (GetNetMode() == NM_Client)
	{
		return TicklineNative::Succeeded(tickline::Status(TL_ERROR_STATE, "only the server gives orders"), this);
	}
	const UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(this);
	if (!Subsystem)
	{
		return TicklineNative::Fail(TEXT("it takes no orders until the clock runs"), this);
	}
	if (!Prepare())
	{
		return TicklineNative::Fail(TEXT("it takes no orders, because of an earlier error"), this);
	}
	const tickline::Status Outcome = Give(Subsystem->GetPlatformTime(), Subsystem->ScheduleStart());
	if (!Outcome.failed() && Outcome != TL_MOTION_UNCHANGED)
	{
		// This also flushes dormancy, which has to come before the change.
		GetOwner()->ForceNetUpdate();
		ReplicatedState.Write(StopServer.GetState());
	}
	return TicklineNative::Succeeded(Outcome, this);
}

bool UTicklineMoverComponent::GoToStop(int32 StopIndex)
{
	return TicklineNative::IsIndex(TEXT("stop"), StopIndex, this) && Order([this, StopIndex](double Now, double Start) {
		return StopService.Doors.IsEmpty() ? StopServer.Send(Now, Start, StopIndex) : StopServer.Call(StopIndex);
	});
}

bool UTicklineMoverComponent::CallToStop(int32 StopIndex)
{
	return TicklineNative::IsIndex(TEXT("stop"), StopIndex, this) &&
	       Order([this, StopIndex](double, double) { return StopServer.Call(StopIndex); });
}

bool UTicklineMoverComponent::Stop()
{
	return Order([this](double Now, double Start) { return StopServer.Halt(Now, Start); });
}

bool UTicklineMoverComponent::IsAtRest() const
{
	const UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(this);
	return Subsystem && bIsBuilt ? IsFinishedAt(Subsystem->GetPlatformTime()) : GetNetMode() != NM_Client;
}

int32 UTicklineMoverComponent::FindStop(FName StopName) const
{
	return Stops.IndexOfByPredicate([StopName](const FTicklineStop& One) { return One.Name == StopName; });
}

void UTicklineMoverComponent::RaiseEvents()
{
	while (const tickline::Result<tickline::LiftEvent> Event = StopServer.PollEvent())
	{
		(Event->kind == TL_LIFT_EVENT_ARRIVED ? OnArrived : OnDeparted)
			.Broadcast(Event->target, Route.IsValidIndex(Event->target) ? Route[Event->target].Name : FName());
	}
}

tickline::Result<tickline::Pose> UTicklineMoverComponent::PoseAt(double Value, double Velocity) const
{
	int32 Next = 1;
	while (Next < Values.Num() - 1 && Values[Next] < Value)
	{
		++Next;
	}
	const auto At = [&](double Reached) {
		const double Alpha = (Reached - Values[Next - 1]) / (Values[Next] - Values[Next - 1]);
		const FTicklineStop& From = Route[Next - 1];
		const FTicklineStop& To = Route[Next];
		return tickline::Pose(Scaled(FMath::Lerp(From.Location, To.Location, Alpha)),
			FQuat::MakeFromEuler(FMath::Lerp(From.Rotation.Euler(), To.Rotation.Euler(), Alpha)));
	};
	// A second pose, one unit on, gives the velocities.
	return At(Value).towards(At(Value + 1.0), 0.0, Velocity);
}

void UTicklineMoverComponent::MoveTo(double Time)
{
	const tickline::MotionSample Drawn = StopServer.Sample(Time);
	Place(*GetMovedComponent(), *PoseAt(Drawn.value, Drawn.velocity));
}
