#include "TicklineSavedMove.h"

#include "GameFramework/Character.h"
#include "TicklineCharacterMovementComponent.h"
#include "TicklineSubsystem.h"

static UTicklineCharacterMovementComponent& TicklineMovementOf(const ACharacter* Character)
{
	return *static_cast<UTicklineCharacterMovementComponent*>(Character->GetCharacterMovement());
}

void FTicklineSavedMove::Clear()
{
	FSavedMove_Character::Clear();
	PlatformTime = NoTime;
	EndInheritedVelocity = FVector::ZeroVector;
	bIsNearPlatform = false;
}

void FTicklineSavedMove::SetMoveFor(ACharacter* Character, float InDeltaTime, FVector const& NewAccel,
	FNetworkPredictionData_Client_Character& ClientData)
{
	FSavedMove_Character::SetMoveFor(Character, InDeltaTime, NewAccel, ClientData);
	if (UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(Character))
	{
		const UTicklineCharacterMovementComponent& Movement = TicklineMovementOf(Character);
		PlatformTime = Subsystem->GetPlatformTime();
		bIsNearPlatform =
			Movement.LastCarrier.IsValid() || !Movement.InheritedVelocity.IsZero() ||
			Subsystem->GetPlatforms().IsAnyMovingNear(Movement.GetSurroundings(), PlatformTime - InDeltaTime);
	}
}

void FTicklineSavedMove::PrepMoveFor(ACharacter* Character)
{
	FSavedMove_Character::PrepMoveFor(Character);
	TicklineMovementOf(Character).PrepareReplay(PlatformTime);
}

void FTicklineSavedMove::PostUpdate(ACharacter* Character, EPostUpdateMode PostUpdateMode)
{
	FSavedMove_Character::PostUpdate(Character, PostUpdateMode);
	EndInheritedVelocity = TicklineMovementOf(Character).InheritedVelocity;
}

bool FTicklineSavedMove::CanCombineWith(const FSavedMovePtr& NewMove, ACharacter* InCharacter, float MaxDelta) const
{
	// A combined move would be made again against the platforms of its second half alone.
	return !bIsNearPlatform && !static_cast<const FTicklineSavedMove*>(NewMove.Get())->bIsNearPlatform &&
	       FSavedMove_Character::CanCombineWith(NewMove, InCharacter, MaxDelta);
}

FSavedMovePtr FTicklinePredictionData::AllocateNewMove()
{
	return FSavedMovePtr(new FTicklineSavedMove());
}

void FTicklineMoveData::ClientFillNetworkMoveData(const FSavedMove_Character& ClientMove, ENetworkMoveType MoveType)
{
	FCharacterNetworkMoveData::ClientFillNetworkMoveData(ClientMove, MoveType);
	PlatformTime = static_cast<const FTicklineSavedMove&>(ClientMove).PlatformTime;
}

bool FTicklineMoveData::Serialize(
	UCharacterMovementComponent& CharacterMovement, FArchive& Ar, UPackageMap* PackageMap, ENetworkMoveType MoveType)
{
	const bool bSerialized = FCharacterNetworkMoveData::Serialize(CharacterMovement, Ar, PackageMap, MoveType);
	Ar << PlatformTime;
	return bSerialized && !Ar.IsError();
}
