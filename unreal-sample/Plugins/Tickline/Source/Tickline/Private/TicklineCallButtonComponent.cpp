#include "TicklineCallButtonComponent.h"

#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "TicklineMoverComponent.h"
#include "TicklinePlatform.h"
#include "TicklineSyncComponent.h"

void UTicklineCallButtonComponent::BeginPlay()
{
	Super::BeginPlay();
	GetOwner()->OnClicked.AddUniqueDynamic(this, &UTicklineCallButtonComponent::HandleClick);
	GetOwner()->OnActorBeginOverlap.AddUniqueDynamic(this, &UTicklineCallButtonComponent::HandleOverlap);
}

bool UTicklineCallButtonComponent::Press(APlayerController* Player)
{
	const APawn* Pawn = Player ? Player->GetPawn() : nullptr;
	if (Pawn == nullptr || FVector::Dist(Pawn->GetActorLocation(), GetComponentLocation()) > Reach)
	{
		return false;
	}
	if (GetNetMode() != NM_Client)
	{
		return CallTarget();
	}
	UTicklineSyncComponent* Sync = Player->FindComponentByClass<UTicklineSyncComponent>();
	if (Sync)
	{
		Sync->ServerPress(this);
	}
	return Sync != nullptr;
}

bool UTicklineCallButtonComponent::CallTarget() const
{
	AActor* Called = Target ? Target.Get() : GetOwner();
	const auto Call = [this](auto& Lift) {
		if (StopName.IsNone())
		{
			return Lift.CallToStop(Stop);
		}
		const int32 Named = Lift.FindStop(StopName);
		if (Named == INDEX_NONE)
		{
			return TicklineNative::Fail(
				FString::Printf(TEXT("its target has no stop named '%s'"), *StopName.ToString()), this);
		}
		return Lift.CallToStop(Named);
	};
	if (ATicklinePlatform* Platform = Cast<ATicklinePlatform>(Called))
	{
		return Call(*Platform);
	}
	if (UTicklineMoverComponent* Mover = Called->FindComponentByClass<UTicklineMoverComponent>())
	{
		return Call(*Mover);
	}
	return TicklineNative::Succeeded(
		tickline::Status(TL_ERROR_ARGUMENT, "its target is no platform, and has no mover component"), this);
}

void UTicklineCallButtonComponent::HandleClick(AActor* TouchedActor, FKey ButtonPressed)
{
	for (FConstPlayerControllerIterator It = GetWorld()->GetPlayerControllerIterator(); bPressOnClick && It; ++It)
	{
		APlayerController* Player = It->Get();
		if (Player && Player->IsLocalController() && Press(Player))
		{
			return;
		}
	}
}

void UTicklineCallButtonComponent::HandleOverlap(AActor* OverlappedActor, AActor* OtherActor)
{
	const APawn* Pawn = Cast<APawn>(OtherActor);
	if (bPressOnOverlap && GetNetMode() != NM_Client && Pawn && Cast<APlayerController>(Pawn->GetController()))
	{
		CallTarget();
	}
}
