#pragma once

#include "CoreMinimal.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/CharacterMovementReplication.h"

/** A saved move with its platform time. A game's own saved move derives from this one. */
class TICKLINE_API FTicklineSavedMove : public FSavedMove_Character
{
public:
	virtual void Clear() override;
	virtual void SetMoveFor(ACharacter* Character, float InDeltaTime, FVector const& NewAccel,
		FNetworkPredictionData_Client_Character& ClientData) override;
	virtual void PrepMoveFor(ACharacter* Character) override;
	virtual void PostUpdate(ACharacter* Character, EPostUpdateMode PostUpdateMode) override;
	virtual bool CanCombineWith(const FSavedMovePtr& NewMove, ACharacter* InCharacter, float MaxDelta) const override;

	/** The platform time of a move made before the clock was synchronized. */
	static constexpr double NoTime = -1.0;

	double PlatformTime = NoTime;

	/** What it still had from the platform that it last left, when the move ended. */
	FVector EndInheritedVelocity = FVector::ZeroVector;

	bool bIsNearPlatform = false;
};

class TICKLINE_API FTicklinePredictionData : public FNetworkPredictionData_Client_Character
{
public:
	using FNetworkPredictionData_Client_Character::FNetworkPredictionData_Client_Character;

	virtual FSavedMovePtr AllocateNewMove() override;
};

/** A move as it is sent. A game's own move data derives from this one. */
struct TICKLINE_API FTicklineMoveData : public FCharacterNetworkMoveData
{
	virtual void ClientFillNetworkMoveData(const FSavedMove_Character& ClientMove, ENetworkMoveType MoveType) override;
	virtual bool Serialize(UCharacterMovementComponent& CharacterMovement, FArchive& Ar, UPackageMap* PackageMap,
		ENetworkMoveType MoveType) override;

	double PlatformTime = FTicklineSavedMove::NoTime;
};

/** The new, the pending and the old move. */
template <typename MoveDataType>
struct TTicklineMoveDataContainer : public FCharacterNetworkMoveDataContainer
{
	static_assert(std::is_base_of_v<FTicklineMoveData, MoveDataType>);

	TTicklineMoveDataContainer()
	{
		NewMoveData = &MoveData[0];
		PendingMoveData = &MoveData[1];
		OldMoveData = &MoveData[2];
	}

	MoveDataType MoveData[3];
};
