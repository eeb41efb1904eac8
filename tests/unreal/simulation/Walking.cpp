// How a character moves, with the engine's default settings.
#include "Components/CapsuleComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"

namespace Walking {
constexpr double MaxWalkSpeed = 600, GroundFriction = 8, BrakingFrictionFactor = 2;
constexpr double BrakingDeceleration = 2048, JumpZVelocity = 420, Gravity = 980, AirControl = 0.05;
constexpr double MaxStepHeight = 45, FloorDistance = 2.15, MaxSimulationTimeStep = 0.05;

static FVector Level(const FVector &V) {
    return {V.X, V.Y, 0};
}

/// Sweeps the part of a character that is more than `Raised` above its feet.
static FHitResult Sweep(const ACharacter &Character, const FVector &From, const FVector &Delta,
                        double Raised = 0) {
    const FVector Half(0, 0, Raised / 2);
    FCollisionQueryParams Params;
    Params.AddIgnoredActor(&Character);
    FHitResult Hit;
    Character.GetWorld()->SweepSingleByChannel(
        Hit, From + Half, From + Half + Delta, FQuat::Identity, ECC_Pawn,
        FCollisionShape::MakeBox(Character.GetCapsuleComponent()->StandInExtent - Half), Params);
    return Hit;
}
} // namespace Walking

const FName ACharacter::CharacterMovementComponentName(TEXT("CharMoveComp"));

ACharacter::ACharacter(const FObjectInitializer &) {
    PrimaryActorTick.bCanEverTick = true;
    CapsuleComponent = CreateDefaultSubobject<UCapsuleComponent>(TEXT("CollisionCylinder"));
    RootComponent = CapsuleComponent;
    CharacterMovement =
        CreateDefaultSubobject<UCharacterMovementComponent>(CharacterMovementComponentName);
    CharacterMovement->UpdatedComponent = CapsuleComponent;
    Mesh = CreateDefaultSubobject<USkeletalMeshComponent>(TEXT("CharacterMesh0"));
    Mesh->SetupAttachment(CapsuleComponent);
}

FVector ACharacter::GetVelocity() const {
    return CharacterMovement->Velocity;
}

void ACharacter::LaunchCharacter(FVector LaunchVelocity, bool bXYOverride, bool bZOverride) {
    const FVector Kept(bXYOverride ? 0 : 1, bXYOverride ? 0 : 1, bZOverride ? 0 : 1);
    CharacterMovement->PendingLaunchVelocity = LaunchVelocity + GetVelocity() * Kept;
}

UCharacterMovementComponent::UCharacterMovementComponent() {
    PrimaryComponentTick.bCanEverTick = true;
    PrimaryComponentTick.TickGroup = TG_PrePhysics;
    bStandInTicksBeforeOwner = true;
}

void UCharacterMovementComponent::BeginPlay() {
    Super::BeginPlay();
    CharacterOwner = Cast<ACharacter>(GetOwner());
}

UPrimitiveComponent *UCharacterMovementComponent::GetMovementBase() const {
    return CharacterOwner ? CharacterOwner->GetMovementBase() : nullptr;
}

void UCharacterMovementComponent::SetBase(UPrimitiveComponent *NewBase) {
    if (std::exchange(CharacterOwner->StandInBase, NewBase) != NewBase)
        SaveBaseLocation();
}

void UCharacterMovementComponent::SaveBaseLocation() {
    if (const UPrimitiveComponent *Base = GetMovementBase()) {
        OldBaseLocation = Base->GetComponentLocation();
        OldBaseQuat = Base->GetComponentQuat();
    }
}

void UCharacterMovementComponent::UpdateBasedMovement(float) {
    const UPrimitiveComponent *Base = GetMovementBase();
    if (!Base || Base->Mobility != EComponentMobility::Movable)
        return;
    const FVector Local =
        OldBaseQuat.UnrotateVector(UpdatedComponent->GetComponentLocation() - OldBaseLocation);
    const double Turn = (Base->GetComponentQuat() * OldBaseQuat.Inverse()).Rotator().Yaw;
    UpdatedComponent->SetWorldLocationAndRotation(
        Base->GetComponentTransform().TransformPositionNoScale(Local),
        FRotator(0, UpdatedComponent->GetComponentQuat().Rotator().Yaw + Turn, 0).Quaternion());
}

// A base that physics does not simulate has no angular velocity to impart.
FVector UCharacterMovementComponent::GetImpartedMovementBaseVelocity() const {
    const UPrimitiveComponent *Base = GetMovementBase();
    if (!Base)
        return FVector(0);
    return Base->ComponentVelocity.IsZero() ? Base->GetOwner()->GetVelocity()
                                            : Base->ComponentVelocity;
}

void UCharacterMovementComponent::SetMovementMode(EMovementMode NewMovementMode, uint8) {
    const EMovementMode Previous = std::exchange(MovementMode, NewMovementMode);
    if (Previous != NewMovementMode)
        OnMovementModeChanged(Previous, 0);
}

void UCharacterMovementComponent::OnMovementModeChanged(EMovementMode, uint8) {
    if (IsFalling()) {
        Velocity += GetImpartedMovementBaseVelocity();
        SetBase(nullptr);
    } else {
        Velocity.Z = 0;
    }
}

void UCharacterMovementComponent::CheckJumpInput() {
    if (CharacterOwner->bPressedJump && MovementMode == MOVE_Walking) {
        Velocity.Z = Walking::JumpZVelocity;
        SetMovementMode(MOVE_Falling);
    }
}

void UCharacterMovementComponent::Teleport(const FVector &Location) {
    UpdatedComponent->SetWorldLocationAndRotation(Location, UpdatedComponent->GetComponentQuat());
}

bool UCharacterMovementComponent::SafeMoveUpdatedComponent(const FVector &Delta, const FQuat &,
                                                           bool, FHitResult &OutHit) {
    constexpr double Skin = 0.125;
    const double Raised = IsFalling() ? 0 : Walking::MaxStepHeight;
    FVector From = UpdatedComponent->GetComponentLocation();
    OutHit = Walking::Sweep(*CharacterOwner, From, Delta, Raised);
    if (OutHit.bStartPenetrating) {
        From += OutHit.Normal * (OutHit.PenetrationDepth + Skin);
        OutHit = Walking::Sweep(*CharacterOwner, From, Delta, Raised);
    }
    Teleport(From + Delta * OutHit.Time + OutHit.Normal * Skin);
    return !OutHit.bBlockingHit;
}

void UCharacterMovementComponent::Slide(const FVector &Delta) {
    FHitResult Hit;
    if (SafeMoveUpdatedComponent(Delta, FQuat::Identity, true, Hit))
        return;
    const auto Along = [Normal = Hit.Normal](const FVector &V) {
        return V - Normal * std::min(0.0, FVector::DotProduct(V, Normal));
    };
    Velocity = Along(Velocity);
    SafeMoveUpdatedComponent(Along(Delta * (1 - Hit.Time)), FQuat::Identity, true, Hit);
}

/// Stands on the highest floor within reach of the feet, if there is one.
bool UCharacterMovementComponent::SnapToFloor(double Above, double Below) {
    const FVector From = UpdatedComponent->GetComponentLocation() + FVector(0, 0, Above);
    const FHitResult Floor = Walking::Sweep(*CharacterOwner, From, {0, 0, -Above - Below});
    if (Floor.bStartPenetrating || Floor.Normal.Z < 0.7)
        return false;
    Teleport(Floor.Location + FVector(0, 0, Walking::FloorDistance));
    SetMovementMode(MOVE_Walking);
    SetBase(Floor.GetComponent());
    return true;
}

void UCharacterMovementComponent::PhysWalking(double Seconds) {
    using namespace Walking;
    const double Speed = Velocity.Size();
    if (Acceleration.IsZero() || Speed > 1.01 * MaxWalkSpeed) {
        const double Braking = GroundFriction * BrakingFrictionFactor * Speed + BrakingDeceleration;
        Velocity = Velocity.GetSafeNormal() * std::max(0.0, Speed - Braking * Seconds);
    } else {
        const FVector Steered = Acceleration.GetSafeNormal() * Speed;
        Velocity = FMath::Lerp(Velocity, Steered, std::min(1.0, GroundFriction * Seconds));
    }
    Velocity = (Velocity + Acceleration * Seconds)
                   .GetClampedToMaxSize(std::max(MaxWalkSpeed, Velocity.Size()));
    Slide(Velocity * Seconds);
    Velocity.Z = 0;
    if (!SnapToFloor(MaxStepHeight, MaxStepHeight + FloorDistance))
        SetMovementMode(MOVE_Falling);
}

void UCharacterMovementComponent::PhysFalling(double Seconds) {
    using namespace Walking;
    const FVector Before = Velocity, Sideways = Level(Velocity);
    Velocity = (Sideways + Acceleration * (AirControl * Seconds))
                   .GetClampedToMaxSize(std::max(MaxWalkSpeed, Sideways.Size())) +
               FVector(0, 0, Before.Z - Gravity * Seconds);
    const FVector Delta = (Before + Velocity) * (Seconds / 2);
    FHitResult Hit;
    if (SafeMoveUpdatedComponent(Delta, FQuat::Identity, true, Hit))
        return;
    if (Hit.Normal.Z > 0.7 && SnapToFloor(1, FloorDistance))
        PhysWalking(Seconds * (1 - Hit.Time));
    else
        Slide(Delta * (1 - Hit.Time));
}

void UCharacterMovementComponent::PerformMovement(float DeltaTime) {
    UpdateBasedMovement(DeltaTime);
    if (!PendingLaunchVelocity.IsZero()) {
        Velocity = std::exchange(PendingLaunchVelocity, FVector(0));
        SetMovementMode(MOVE_Falling);
    }
    CharacterOwner->bPressedJump = false;
    for (double Left = DeltaTime; Left > 1e-6 && MovementMode != MOVE_None;) {
        const double Step = std::min(Left, Walking::MaxSimulationTimeStep);
        IsFalling() ? PhysFalling(Step) : PhysWalking(Step);
        Left -= Step;
    }
    SaveBaseLocation();
}
