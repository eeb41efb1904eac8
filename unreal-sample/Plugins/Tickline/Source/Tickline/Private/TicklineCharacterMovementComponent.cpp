#include "TicklineCharacterMovementComponent.h"

#include "Components/CapsuleComponent.h"
#include "GameFramework/Character.h"
#include "TicklineSettings.h"
#include "TicklineSubsystem.h"

static const FTicklineSavedMove& TicklineMoveOf(const FSavedMovePtr& Move)
{
	return *static_cast<const FTicklineSavedMove*>(Move.Get());
}

UTicklineCharacterMovementComponent::UTicklineCharacterMovementComponent()
{
	SetNetworkMoveDataContainer(TicklineMoveData);
}

FNetworkPredictionData_Client* UTicklineCharacterMovementComponent::GetPredictionData_Client() const
{
	if (ClientPredictionData == nullptr)
	{
		const_cast<UTicklineCharacterMovementComponent*>(this)->ClientPredictionData =
			new FTicklinePredictionData(*this);
	}
	return ClientPredictionData;
}

FBox UTicklineCharacterMovementComponent::GetSurroundings() const
{
	FBox Here(ForceInit);
	Here += UpdatedComponent->GetComponentLocation();
	return Here.ExpandBy(Velocity.Size() * GetDefault<UTicklineSettings>()->MaxMoveAge);
}

USceneComponent* UTicklineCharacterMovementComponent::FindCarrierUnderfoot() const
{
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(this);
	return Subsystem ? Subsystem->GetPlatforms().FindCarrier(GetMovementBase()) : nullptr;
}

USceneComponent* UTicklineCharacterMovementComponent::GetCarrier(FTransform& OutCarrierTransform) const
{
	USceneComponent* Underfoot = FindCarrierUnderfoot();
	OutCarrierTransform = Underfoot ? Underfoot->GetComponentTransform() : LastCarrierTransform;
	return Underfoot ? Underfoot : LastCarrier.Get();
}

FVector UTicklineCharacterMovementComponent::GetAdvanceTo(double Time) const
{
	constexpr double LongestGuess = 0.1;

	// A fall is left out, since it would be carried on through the floor.
	const FVector Own = Velocity - InheritedVelocity;
	return FVector(Own.X, Own.Y, FMath::Max(Own.Z, 0.0)) *
	       FMath::Clamp(Time - LastMoveTime.Get(Time), -LongestGuess, LongestGuess);
}

FVector UTicklineCharacterMovementComponent::GetImpartedMovementBaseVelocity() const
{
	const USceneComponent* Carrier = FindCarrierUnderfoot();
	if (Carrier == nullptr)
	{
		return Super::GetImpartedMovementBaseVelocity();
	}
	// The velocity in a correction has this in it already.
	if (bIsBeingCorrected)
	{
		return FVector::ZeroVector;
	}
	// The engine asks physics for a base's rotation, and physics knows nothing of a platform's.
	const FTransform& Point = (bImpartBaseAngularVelocity ? UpdatedComponent.Get() : Carrier)->GetComponentTransform();
	const tickline::Vec3 Moving(UTicklineSubsystem::Get(this)->GetPlatforms().GetMotionOn(*Carrier, Point).velocity);
	return FVector(bImpartBaseVelocityX ? Moving.x : 0.0, bImpartBaseVelocityY ? Moving.y : 0.0,
		bImpartBaseVelocityZ ? Moving.z : 0.0);
}

void UTicklineCharacterMovementComponent::OnMovementModeChanged(
	EMovementMode PreviousMovementMode, uint8 PreviousCustomMode)
{
	InheritedVelocity = IsFalling() && FindCarrierUnderfoot() ? GetImpartedMovementBaseVelocity() : FVector::ZeroVector;
	Super::OnMovementModeChanged(PreviousMovementMode, PreviousCustomMode);
}

void UTicklineCharacterMovementComponent::PerformMovement(float DeltaTime)
{
	const UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(this);
	if (Subsystem == nullptr)
	{
		Super::PerformMovement(DeltaTime);
		return;
	}
	const double Time = MoveTime.IsSet() ? MoveTime.GetValue() : Subsystem->GetPlatformTime();
	if (LastMoveTime.IsSet() && !InheritedVelocity.IsZero())
	{
		// What a platform has imparted runs on platform time. So a jump lands on the same spot when that time is
		// steered or the world's is dilated, and a client gains nothing by holding its stamps back while it is in the
		// air.
		constexpr double LongestSlip = 1.0;
		const double Slip = FMath::Clamp(Time - LastMoveTime.GetValue() - DeltaTime, -LongestSlip, LongestSlip);
		FHitResult Hit;
		SafeMoveUpdatedComponent(InheritedVelocity * Slip, UpdatedComponent->GetComponentQuat(), true, Hit);
	}
	LastMoveTime = Time;
	Super::PerformMovement(DeltaTime);

	if (!IsFalling())
	{
		LastCarrier = FindCarrierUnderfoot();
	}
	if (LastCarrier.IsValid())
	{
		LastCarrierTransform = LastCarrier->GetComponentTransform();
	}
}

double UTicklineCharacterMovementComponent::ClampMoveTime(double Claimed, float DeltaTime)
{
	const UTicklineSettings& Settings = *GetDefault<UTicklineSettings>();
	const double Now = UTicklineSubsystem::Get(this)->GetArrivalTime();
	const double Latest = Now + Settings.MaxMoveLead;
	const double Last = LastMoveTime.Get(0.0);
	const double Earliest = FMath::Min(FMath::Max(Now - Settings.MaxMoveAge, Last), Latest);
	// A stamp from too far ahead earns no lead at all: the move follows on from the last, as one with no stamp does.
	const bool bIsUsable = FMath::IsFinite(Claimed) && Claimed >= 0.0 && Claimed <= Latest;
	const double Granted = FMath::Clamp(bIsUsable ? Claimed : FMath::Min(Last + DeltaTime, Now), Earliest, Latest);
	ClampedMoves += Granted != Claimed && Claimed != FTicklineSavedMove::NoTime ? 1 : 0;
	return Granted;
}

/** Follows the base to where it has been put, with no sweep and no turn of the controller. */
void UTicklineCharacterMovementComponent::StayOnBase()
{
	if (FindCarrierUnderfoot() == nullptr)
	{
		return;
	}
	const FTransform& Base = GetMovementBase()->GetComponentTransform();
	const FVector ToFeet(0.0, 0.0, -CharacterOwner->GetCapsuleComponent()->GetScaledCapsuleHalfHeight());
	const FVector Feet =
		OldBaseQuat.UnrotateVector(UpdatedComponent->GetComponentLocation() + ToFeet - OldBaseLocation);
	const FRotator Turn(0.0, (Base.GetRotation() * OldBaseQuat.Inverse()).Rotator().Yaw, 0.0);
	UpdatedComponent->SetRelativeLocation_Direct(Base.TransformPositionNoScale(Feet) - ToFeet);
	UpdatedComponent->SetRelativeRotation_Direct((Turn.Quaternion() * UpdatedComponent->GetComponentQuat()).Rotator());
	UpdatedComponent->UpdateComponentToWorld(EUpdateTransformFlags::None, ETeleportType::None);
	SaveBaseLocation();
}

void UTicklineCharacterMovementComponent::RunMoveAt(double Time, TFunctionRef<void()> Move)
{
	// Between moves, the server's rider is carried to the present. So it first goes back to where its last move ended.
	const double Before =
		FMath::Clamp(LastMoveTime.Get(Time), Time - GetDefault<UTicklineSettings>()->MaxMoveAge, Time);
	UTicklineSubsystem& Subsystem = *UTicklineSubsystem::Get(this);
	FTicklinePlatformRewind Rewind(
		Subsystem.GetPlatforms(), GetSurroundings(), FMath::Min(Before, Subsystem.GetPlatformTime()));
	const bool bIsFree = UpdatedComponent->GetAttachParent() == nullptr;
	if (bIsFree && FindCarrierUnderfoot())
	{
		Rewind.MoveTo(Before);
		StayOnBase();
		LastMoveTime = Before;
	}
	Rewind.MoveTo(Time);
	{
		TGuardValue<TOptional<double>> Guard(MoveTime, Time);
		Move();
	}
	Rewind.Restore();
	if (UpdatedComponent && UpdatedComponent->GetAttachParent() == nullptr)
	{
		StayOnBase();
	}
}

void UTicklineCharacterMovementComponent::ServerMove_PerformMovement(const FCharacterNetworkMoveData& MoveData)
{
	if (!UpdatedComponent || !CharacterOwner || !UTicklineSubsystem::GetSynchronized(this))
	{
		Super::ServerMove_PerformMovement(MoveData);
		return;
	}
	// A move that was sent again is dropped here, before any platform is moved for it.
	const FNetworkPredictionData_Server_Character& ServerData = *GetPredictionData_Server_Character();
	bool bWasReset = false;
	if (IsClientTimeStampValid(MoveData.TimeStamp, ServerData, bWasReset))
	{
		const double Claimed = static_cast<const FTicklineMoveData&>(MoveData).PlatformTime;
		RunMoveAt(ClampMoveTime(Claimed, MoveData.TimeStamp - ServerData.CurrentClientTimeStamp),
			[&] { Super::ServerMove_PerformMovement(MoveData); });
	}
}

bool UTicklineCharacterMovementComponent::ForcePositionUpdate(float DeltaTime)
{
	if (!UpdatedComponent || !CharacterOwner || !UTicklineSubsystem::GetSynchronized(this))
	{
		return Super::ForcePositionUpdate(DeltaTime);
	}
	bool bMoved = false;
	RunMoveAt(
		ClampMoveTime(FTicklineSavedMove::NoTime, DeltaTime), [&] { bMoved = Super::ForcePositionUpdate(DeltaTime); });
	return bMoved;
}

void UTicklineCharacterMovementComponent::ClientHandleMoveResponse(
	const FCharacterMoveResponseDataContainer& MoveResponse)
{
	const FNetworkPredictionData_Client_Character& ClientData = *GetPredictionData_Client_Character();
	const int32 Index = MoveResponse.IsCorrection()
	                        ? ClientData.GetSavedMoveIndex(MoveResponse.ClientAdjustment.TimeStamp)
	                        : INDEX_NONE;
	Corrections += Index != INDEX_NONE ? 1 : 0;
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(this);
	if (Index == INDEX_NONE || !UpdatedComponent || !Subsystem ||
		TicklineMoveOf(ClientData.SavedMoves[Index]).PlatformTime < 0.0)
	{
		Super::ClientHandleMoveResponse(MoveResponse);
		return;
	}
	const double Time = TicklineMoveOf(ClientData.SavedMoves[Index]).PlatformTime;
	const FVector Inherited = TicklineMoveOf(ClientData.SavedMoves[Index]).EndInheritedVelocity;

	// The correction is relative to the base at that move's time. The replay then carries the rider on from there.
	FBox Region = GetSurroundings();
	if (const UPrimitiveComponent* NewBase = MoveResponse.ClientAdjustment.NewBase)
	{
		Region += NewBase->GetComponentLocation();
	}
	FTicklinePlatformRewind Rewind(Subsystem->GetPlatforms(), Region, Time);
	Rewind.MoveTo(Time);
	TGuardValue<bool> Guard(bIsBeingCorrected, true);
	const int32 CountBefore = ClientData.SavedMoves.Num();
	Super::ClientHandleMoveResponse(MoveResponse);
	if (ClientData.SavedMoves.Num() != CountBefore)
	{
		SaveBaseLocation();
		LastMoveTime = Time;
		InheritedVelocity = IsFalling() ? Inherited : FVector::ZeroVector;
	}
}

bool UTicklineCharacterMovementComponent::ClientUpdatePositionAfterServerUpdate()
{
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(this);
	if (!Subsystem || !UpdatedComponent || !GetPredictionData_Client_Character()->bUpdatePosition)
	{
		return Super::ClientUpdatePositionAfterServerUpdate();
	}
	FTicklinePlatformRewind Rewind(
		Subsystem->GetPlatforms(), GetSurroundings(), LastMoveTime.Get(Subsystem->GetPlatformTime()));
	TGuardValue<FTicklinePlatformRewind*> ReplayGuard(Replay, &Rewind);
	TGuardValue<TOptional<double>> TimeGuard(MoveTime, {});
	return Super::ClientUpdatePositionAfterServerUpdate();
}

void UTicklineCharacterMovementComponent::PrepareReplay(double Time)
{
	if (Replay && Time >= 0.0)
	{
		Replay->MoveTo(Time);
		MoveTime = Time;
	}
}

void UTicklineCharacterMovementComponent::CallServerMovePacked(
	const FSavedMove_Character* NewMove, const FSavedMove_Character* PendingMove, const FSavedMove_Character* OldMove)
{
	// The server makes up for a lost move by running the next for longer. At a platform's speed, a jump or a landing
	// that comes one frame off is a correction. So recent moves go again, unless they all kept the same velocity.
	const TArray<FSavedMovePtr>& Saved = GetPredictionData_Client_Character()->SavedMoves;
	const int32 End = Saved.Num() - (PendingMove ? 2 : 1);
	const double Since = NewMove->TimeStamp - GetDefault<UTicklineSettings>()->ResendSeconds;
	int32 First = End;
	bool bIsSteady = true;
	while (First > 0 && Saved[First - 1]->TimeStamp > Since && !Saved[First - 1]->bOldTimeStampBeforeReset)
	{
		--First;
		bIsSteady = bIsSteady && Saved[First]->SavedVelocity.Equals(NewMove->SavedVelocity, 1.0) &&
		            Saved[First]->EndBase.Get() == NewMove->EndBase.Get();
	}
	if (!bIsSteady && static_cast<const FTicklineSavedMove*>(NewMove)->bIsNearPlatform)
	{
		// The server drops whatever comes after a later move, so the old one goes first.
		const bool bIsOlder = OldMove && OldMove->TimeStamp < Saved[First]->TimeStamp;
		for (int32 Index = First; Index < End; Index += 2)
		{
			const bool bIsPair = Index + 1 < End;
			Super::CallServerMovePacked(Saved[bIsPair ? Index + 1 : Index].Get(),
				bIsPair ? Saved[Index].Get() : nullptr, bIsOlder && Index == First ? OldMove : nullptr);
		}
		OldMove = nullptr;
	}
	Super::CallServerMovePacked(NewMove, PendingMove, OldMove);
}
