#include "TicklineInterpolationComponent.h"

#include "Components/PrimitiveComponent.h"
#include "GameFramework/Character.h"
#include "Net/UnrealNetwork.h"
#include "TicklineCharacterMovementComponent.h"
#include "TicklineHitboxComponent.h"
#include "TicklineSubsystem.h"

static UCharacterMovementComponent* TicklineCharacterMovementOf(const AActor* Actor)
{
	const ACharacter* Character = Cast<ACharacter>(Actor);
	return Character ? Character->GetCharacterMovement() : nullptr;
}

/** The component that plays back the actor of which Part is the root. */
static UTicklineInterpolationComponent* TicklineInterpolationOf(const USceneComponent& Part)
{
	const AActor* Actor = Part.GetOwner();
	return Actor && Actor->GetRootComponent() == &Part ? Actor->FindComponentByClass<UTicklineInterpolationComponent>()
	                                                   : nullptr;
}

static FTransform TicklineTransformOf(const FTicklinePlacement& Placement)
{
	return TicklineNative::ToTransform(tickline::Pose(Placement.Location, Placement.Rotation));
}

/** A remote player, with all that it holds, is as its last move left it. Moves arrive unevenly, so that would judder.
 */
static FTransform TicklineBringUpToDate(const AActor& Actor, double Time)
{
	const USceneComponent* Top = Actor.GetRootComponent();
	while (Top && Top->GetAttachParent())
	{
		Top = Top->GetAttachParent();
	}
	FTransform World(Actor.GetActorQuat(), Actor.GetActorLocation());
	const auto* Rider =
		Cast<UTicklineCharacterMovementComponent>(TicklineCharacterMovementOf(Top ? Top->GetOwner() : nullptr));
	if (Rider == nullptr)
	{
		return World;
	}
	World = World * FTransform(Rider->GetAdvanceTo(Time));
	FTransform CarrierThen;
	const USceneComponent* Ridden = Rider->GetCarrier(CarrierThen);
	return Ridden ? World.GetRelativeTransform(CarrierThen) * Ridden->GetComponentTransform() : World;
}

UTicklineInterpolationComponent::UTicklineInterpolationComponent()
{
	SetIsReplicatedByDefault(true);
	PrimaryComponentTick.bCanEverTick = true;
	PrimaryComponentTick.TickGroup = TG_PrePhysics;
}

void UTicklineInterpolationComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UTicklineInterpolationComponent, EntityId);
}

void UTicklineInterpolationComponent::BeginPlay()
{
	Super::BeginPlay();
	UCharacterMovementComponent* Movement = TicklineCharacterMovementOf(GetOwner());
	if (Movement)
	{
		// Smoothing would draw the mesh behind the capsule, where no rewind finds it.
		Movement->NetworkSmoothingMode = ENetworkSmoothingMode::Disabled;
	}
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::Get(this);
	if (Subsystem == nullptr || GetNetMode() == NM_Client)
	{
		// Otherwise the actor's own tick could see the last frame's place.
		GetOwner()->AddTickPrerequisiteComponent(this);
		return;
	}
	// Without Replicate Movement, a character's own client would send no moves.
	if (Movement == nullptr)
	{
		GetOwner()->SetReplicateMovement(false);
	}
	Subsystem->GetHistory().Add(*this);
	SetComponentTickEnabled(false);
}

void UTicklineInterpolationComponent::MarkTeleported()
{
	++Teleports;
}

void UTicklineInterpolationComponent::FindParent(const USceneComponent* From)
{
	const FTicklinePlatforms& Platforms = UTicklineSubsystem::Get(this)->GetPlatforms();
	for (; From && !Carrier.IsValid() && !Parent.IsValid(); From = From->GetAttachParent())
	{
		USceneComponent* Found = Platforms.FindCarrier(From);
		UTicklineInterpolationComponent* Other = TicklineInterpolationOf(*From);
		if (Found == From)
		{
			Carrier = Found;
		}
		else if (Other && Other->GetOwner() != GetOwner() && Other->HasBegunPlay())
		{
			Parent = Other;
		}
	}
}

void UTicklineInterpolationComponent::Capture(double FrameTime, const TOptional<double>& SnapshotTime)
{
	const AActor& Actor = *GetOwner();
	// BeginPlay would be too early to ask: the actor's own comes later, and may turn replication on.
	if (SnapshotTime.IsSet() && !bReportedUnreplicated && !Actor.GetIsReplicated() && GetNetMode() != NM_Standalone)
	{
		bReportedUnreplicated = true;
		TicklineNative::Succeeded(
			tickline::Status(TL_ERROR_STATE, "no client will see the actor move: turn on its Replicates"), this);
	}
	Carrier.Reset();
	Parent.Reset();
	FindParent(Actor.GetRootComponent());
	FindParent(RidesOn);

	const UCharacterMovementComponent* Movement = TicklineCharacterMovementOf(&Actor);
	const UTicklineCharacterMovementComponent* Rider = Cast<UTicklineCharacterMovementComponent>(Movement);
	FTransform Unused;
	FindParent(Rider ? Rider->GetCarrier(Unused) : nullptr);
	FindParent(Movement ? Movement->GetMovementBase() : nullptr);
	HostPose = TicklineNative::ToPose(Actor.GetActorTransform());

	const FTransform World = TicklineBringUpToDate(Actor, FrameTime);
	FTicklinePlacement& Placement = Latest.Placement;
	tickline::Vec3(World.GetLocation()).store(Placement.Location);
	tickline::Quat(World.GetRotation()).store(Placement.Rotation);
	tickline::Vec3(Actor.GetActorScale3D()).store(Placement.Scale);
	tickline::Vec3(Actor.GetVelocity()).store(Placement.Velocity);
	Placement.Teleports = Teleports;
	Placement.MovementMode = Movement ? Movement->PackNetworkMovementMode() : uint8{0};
	Latest.Time = FrameTime;
	CaptureHitboxes();
}

void UTicklineInterpolationComponent::CaptureHitboxes()
{
	Body.Shapes.Reset();
	Body.Parts.Reset();
	for (const FTicklineHitbox& Hitbox : Hitboxes)
	{
		const tickline::Vec3 ToEnd(0.0, 0.0, FMath::Max(Hitbox.HalfHeight - Hitbox.Radius, 0.0));
		Body.Add(tickline::Hitbox::capsule(Hitbox.Center, ToEnd, Hitbox.Radius),
			Cast<UPrimitiveComponent>(GetOwner()->GetRootComponent()));
	}
	if (const UTicklineHitboxComponent* Source = GetOwner()->FindComponentByClass<UTicklineHitboxComponent>())
	{
		Source->Collect(Body);
	}
}

tickline::RewindBody UTicklineInterpolationComponent::GetRewindBody(uint64 Id) const
{
	tickline::RewindBody Noted(Id, HostPose.position, HostPose.rotation);
	Noted.teleports = static_cast<uint32>(Latest.Placement.Teleports);
	Noted.position_drawn = bExtrapolate ? TL_DRAWN_EXTRAPOLATED : TL_DRAWN_LINEAR;
	Noted.rotation_drawn = Noted.position_drawn;
	return Noted;
}

bool UTicklineInterpolationComponent::IsPlayedBack() const
{
	return GetOwnerRole() == ROLE_SimulatedProxy ||
	       (GetOwnerRole() == ROLE_AutonomousProxy && bMovesOwnPawn && !TicklineCharacterMovementOf(GetOwner()));
}

/** The engine would carry another player's character on from its newest update, ahead of playback. */
void UTicklineInterpolationComponent::YieldCharacterMovement(bool bYields)
{
	UCharacterMovementComponent* Movement = TicklineCharacterMovementOf(GetOwner());
	if (Movement && bHasCharacterYielded != bYields)
	{
		bHasCharacterYielded = bYields;
		Movement->SetComponentTickEnabled(!bYields);
		GetOwner()->SetReplicatingMovement(!bYields);
	}
}

void UTicklineInterpolationComponent::TickComponent(
	float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	UTicklineSubsystem* Subsystem = UTicklineSubsystem::GetSynchronized(this);
	if (Subsystem && !Subsystem->IsServer())
	{
		Draw(*Subsystem);
	}
}

void UTicklineInterpolationComponent::Draw(UTicklineSubsystem& Subsystem)
{
	YieldCharacterMovement(IsPlayedBack());
	USceneComponent* Root = GetOwner()->GetRootComponent();
	FTicklineReceiver& Receiver = Subsystem.GetReceiver();
	Receiver.Start(Subsystem);
	if (!Root || !IsPlayedBack() || Latest.Time == Subsystem.GetFrame().local_time ||
		Subsystem.GetPlatforms().FindCarrier(Root) == Root)
	{
		return;
	}
	Latest.Time = Subsystem.GetFrame().local_time;
	const tickline::Result<FTicklinePlacement> Drawn = Receiver.Sample(EntityId);
	if (!Drawn)
	{
		return;
	}
	FTransform World = TicklineTransformOf(*Drawn);

	// A parent that was moved later would drag it along.
	UTicklineInterpolationComponent* Holder = nullptr;
	for (const USceneComponent* Above = Root->GetAttachParent(); Above && !Holder; Above = Above->GetAttachParent())
	{
		Holder = TicklineInterpolationOf(*Above);
	}
	if (Holder && Holder->IsPlayedBack())
	{
		Holder->Draw(Subsystem);
	}
	else if (const tickline::Result<FTicklinePlacement> Past = Receiver.Sample(Holder ? Holder->EntityId : 0))
	{
		// The player's own character is ahead of playback, and what it holds stays with it.
		const AActor& Own = *Holder->GetOwner();
		World = World.GetRelativeTransform(TicklineTransformOf(*Past)) *
		        FTransform(Own.GetActorQuat(), Own.GetActorLocation());
	}
	GetOwner()->SetActorLocationAndRotation(World.GetLocation(), World.GetRotation());
	if (FMemory::Memcmp(Drawn->Scale, Latest.Placement.Scale, sizeof(Drawn->Scale)) != 0)
	{
		GetOwner()->SetActorScale3D(tickline::Vec3(Drawn->Scale).as<FVector>());
	}
	Root->ComponentVelocity = tickline::Vec3(Drawn->Velocity).as<FVector>();
	if (UCharacterMovementComponent* Movement = TicklineCharacterMovementOf(GetOwner()))
	{
		// Animation Blueprints read these three.
		if (Movement->PackNetworkMovementMode() != Drawn->MovementMode)
		{
			Movement->ApplyNetworkMovementMode(static_cast<uint8>(Drawn->MovementMode));
		}
		Movement->Velocity = tickline::Vec3(Drawn->Velocity).as<FVector>();
		Movement->UpdateProxyAcceleration();
	}
	Latest.Placement = *Drawn;
}
