// Transforms, attachment, splines and collision.
#include "Components/SplineComponent.h"
#include "Engine/World.h"

void USceneComponent::SetupAttachment(USceneComponent *Parent) {
    check(Parent != this);
    if (AttachParent)
        AttachParent->AttachChildren.RemoveAll([this](auto &Child) { return Child == this; });
    AttachParent = Parent;
    if (Parent)
        Parent->AttachChildren.Add(this);
    UpdateComponentToWorld();
}

bool USceneComponent::AttachToComponent(USceneComponent *Parent,
                                        const FAttachmentTransformRules &) {
    StandInRelative = Parent ? ToWorld.GetRelativeTransform(Parent->ToWorld) : ToWorld;
    SetupAttachment(Parent);
    return true;
}

void USceneComponent::UpdateComponentToWorld(EUpdateTransformFlags, ETeleportType) {
    ToWorld = AttachParent ? StandInRelative * AttachParent->ToWorld : StandInRelative;
    for (USceneComponent *Child : AttachChildren)
        Child->UpdateComponentToWorld();
}

void USceneComponent::SetRelativeLocation_Direct(const FVector Location) {
    StandInRelative = {StandInRelative.GetRotation(), Location, StandInRelative.GetScale3D()};
}

void USceneComponent::SetRelativeRotation_Direct(const FRotator Rotation) {
    StandInRelative = {Rotation.Quaternion(), StandInRelative.GetLocation(),
                       StandInRelative.GetScale3D()};
}

void USceneComponent::SetRelativeLocation(FVector Location) {
    SetRelativeLocation_Direct(Location);
    UpdateComponentToWorld();
}

void USceneComponent::SetRelativeRotation(FRotator Rotation) {
    SetRelativeRotation_Direct(Rotation);
    UpdateComponentToWorld();
}

void USceneComponent::SetRelativeScale3D(FVector Scale) {
    StandInRelative = {StandInRelative.GetRotation(), StandInRelative.GetLocation(), Scale};
    UpdateComponentToWorld();
}

void USceneComponent::SetWorldScale3D(FVector Scale) {
    SetRelativeScale3D(AttachParent ? Scale / AttachParent->GetComponentScale() : Scale);
}

void USceneComponent::SetWorldLocationAndRotation(FVector Location, const FQuat &Rotation, bool,
                                                  FHitResult *, ETeleportType) {
    check(Mobility == EComponentMobility::Movable && !Location.ContainsNaN());
    const FTransform Wanted(Rotation, Location, ToWorld.GetScale3D());
    StandInRelative = AttachParent ? Wanted.GetRelativeTransform(AttachParent->ToWorld) : Wanted;
    UpdateComponentToWorld();
    ++StandInOverlapUpdates;
}

/// The half sizes of the upright box around a turned one.
static FVector Enclose(const FQuat &Rotation, const FVector &Extent) {
    return Rotation.RotateVector({Extent.X, 0, 0}).GetAbs() +
           Rotation.RotateVector({0, Extent.Y, 0}).GetAbs() +
           Rotation.RotateVector({0, 0, Extent.Z}).GetAbs();
}

FBoxSphereBounds UPrimitiveComponent::CalcBounds(const FTransform &LocalToWorld) const {
    return {LocalToWorld.GetLocation(),
            Enclose(LocalToWorld.GetRotation(), StandInExtent * LocalToWorld.GetScale3D())};
}

FBox AActor::GetComponentsBoundingBox(bool bNonColliding) const {
    FBox Box(ForceInit);
    for (UActorComponent *Component : StandInComponents) {
        const auto *Primitive = Cast<UPrimitiveComponent>(Component);
        if (Primitive && (bNonColliding || Primitive->bStandInCollides)) {
            const FBoxSphereBounds Bounds =
                Primitive->CalcBounds(Primitive->GetComponentTransform());
            (Box += Bounds.Origin - Bounds.BoxExtent) += Bounds.Origin + Bounds.BoxExtent;
        }
    }
    return Box;
}

void USplineComponent::SetSplinePoints(const TArray<FVector> &InPoints,
                                       ESplineCoordinateSpace::Type Space, bool) {
    check(Space == ESplineCoordinateSpace::Local);
    Points = InPoints;
}

FVector USplineComponent::GetLocationAtSplineInputKey(float InKey,
                                                      ESplineCoordinateSpace::Type Space) const {
    const auto Point = [&](int32 Index) {
        return Points[bClosedLoop ? (Index + Points.Num()) % Points.Num()
                                  : FMath::Clamp(Index, 0, Points.Num() - 1)];
    };
    const int32 Piece = static_cast<int32>(InKey);
    const double T = FMath::Frac(InKey), Rest = 1 - T;
    const FVector Local = FMath::Lerp(Point(Piece), Point(Piece + 1), T * T * (3 - 2 * T)) +
                          (Point(Piece + 1) - Point(Piece - 1)) * (T * Rest * Rest / 2) -
                          (Point(Piece + 2) - Point(Piece)) * (T * T * Rest / 2);
    return Space == ESplineCoordinateSpace::World ? GetComponentTransform().TransformPosition(Local)
                                                  : Local;
}

float USplineComponent::GetDistanceAlongSplineAtSplinePoint(int32 PointIndex) const {
    const auto At = [&](int32 Step) {
        return GetLocationAtSplineInputKey(static_cast<float>(Step) / 10,
                                           ESplineCoordinateSpace::World);
    };
    double Distance = 0;
    for (int32 Step = 0; Step < 10 * PointIndex; ++Step)
        Distance += FVector::Dist(At(Step), At(Step + 1));
    return static_cast<float>(Distance);
}

template <class Function>
static void ForEachCollider(const UWorld &World, const FCollisionQueryParams &Params,
                            Function Visit) {
    for (AActor *Actor : World.StandInActors) {
        for (UActorComponent *Component : Actor->StandInComponents) {
            auto *Primitive = Cast<UPrimitiveComponent>(Component);
            if (Primitive && Primitive->bStandInCollides && !Primitive->StandInExtent.IsZero() &&
                !Params.StandInIgnored.Contains(Actor))
                Visit(*Primitive);
        }
    }
}

/// A segment against a box about the origin. From inside, the normal is the shortest way out.
static bool MeetBox(const FVector &Start, const FVector &End, const FVector &Extent,
                    FHitResult &Hit) {
    const FVector Along = End - Start, Depth = Extent - Start.GetAbs();
    Hit.bStartPenetrating = Depth.GetMin() > 0;
    double Enters = -INFINITY, Leaves = 1;
    int Face = 0;
    for (int Axis = 0; Axis < 3; ++Axis) {
        if (Hit.bStartPenetrating) {
            Face = Depth[Axis] < Depth[Face] ? Axis : Face;
        } else if (Along[Axis] != 0) {
            const double Middle = -Start[Axis] / Along[Axis];
            const double Half = Extent[Axis] / std::fabs(Along[Axis]);
            Face = Middle - Half > Enters ? Axis : Face;
            Enters = std::max(Enters, Middle - Half);
            Leaves = std::min(Leaves, Middle + Half);
        } else if (Depth[Axis] <= 0) {
            return false;
        }
    }
    Hit.Time = Hit.bStartPenetrating ? 0 : static_cast<float>(Enters);
    Hit.PenetrationDepth = Hit.bStartPenetrating ? static_cast<float>(Depth[Face]) : 0;
    Hit.Normal[Face] = Start[Face] < 0 ? -1 : 1;
    return Hit.bStartPenetrating || (Enters >= 0 && Enters <= Leaves);
}

// The shape is taken to be turned like each box that it meets.
bool UWorld::SweepSingleByChannel(FHitResult &OutHit, const FVector &Start, const FVector &End,
                                  const FQuat &, ECollisionChannel, const FCollisionShape &Shape,
                                  const FCollisionQueryParams &Params) const {
    check(!Start.ContainsNaN() && !End.ContainsNaN());
    OutHit = FHitResult(Start, End);
    ForEachCollider(*this, Params, [&](UPrimitiveComponent &Box) {
        const FTransform &Frame = Box.GetComponentTransform();
        FHitResult Hit(Box.GetOwner(), &Box, FVector(0), FVector(0));
        if (Box.bStandInIsPawn ||
            !MeetBox(Frame.InverseTransformPositionNoScale(Start),
                     Frame.InverseTransformPositionNoScale(End),
                     Box.StandInExtent * Frame.GetScale3D() + Shape.StandInExtent, Hit) ||
            Hit.Time >= OutHit.Time)
            return;
        OutHit = Hit;
        OutHit.bBlockingHit = true;
        OutHit.TraceStart = Start;
        OutHit.TraceEnd = End;
        OutHit.Location = FMath::Lerp(Start, End, Hit.Time);
        OutHit.Distance = static_cast<float>(FVector::Dist(Start, OutHit.Location));
        OutHit.Normal = OutHit.ImpactNormal = Frame.GetRotation().RotateVector(Hit.Normal);
        OutHit.ImpactPoint = OutHit.Location - OutHit.Normal * Shape.StandInExtent;
    });
    return OutHit.bBlockingHit;
}

bool UWorld::OverlapAnyTestByObjectType(const FVector &Pos, const FQuat &Rot,
                                        const FCollisionObjectQueryParams &Objects,
                                        const FCollisionShape &Shape,
                                        const FCollisionQueryParams &Params) const {
    bool bFound = false;
    ForEachCollider(*this, Params, [&](UPrimitiveComponent &Pawn) {
        const FVector Offset = Rot.UnrotateVector(Pawn.GetComponentLocation() - Pos).GetAbs();
        bFound |= Objects.bStandInPawns && Pawn.bStandInIsPawn &&
                  (Shape.StandInExtent + Pawn.StandInExtent - Offset).GetMin() > 0;
    });
    return bFound;
}
