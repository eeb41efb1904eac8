#include "TicklineHitboxComponent.h"

#include "Components/CapsuleComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Actor.h"
#include "PhysicsEngine/PhysicsAsset.h"
#include "TicklineInterpolationComponent.h"

// Older engines declare it beside the physics asset.
#if __has_include("PhysicsEngine/SkeletalBodySetup.h")
#include "PhysicsEngine/SkeletalBodySetup.h"
#endif

static tickline::Hitbox TicklineCapsule(const FVector& Center, const FQuat& Rotation, double ToEnd, double Radius)
{
	// With the turn in its rotation and not in its axis, it keeps its length when it is blended.
	tickline::Hitbox Shape = tickline::Hitbox::capsule(Center, tickline::Vec3(0.0, 0.0, ToEnd), Radius);
	tickline::Quat(Rotation).store(Shape.rotation);
	return Shape;
}

static void TicklineAddBones(USkeletalMeshComponent& Mesh, const FTransform& Root, FTicklineBody& Body)
{
	for (const USkeletalBodySetup* Setup : Mesh.GetPhysicsAsset()->SkeletalBodySetups)
	{
		const int32 Index = Setup ? Mesh.GetBoneIndex(Setup->BoneName) : INDEX_NONE;
		if (Index == INDEX_NONE)
		{
			continue;
		}
		const FTransform Bone = Mesh.GetBoneTransform(Index).GetRelativeTransform(Root);
		const double Scale = Bone.GetScale3D().GetAbs().GetMin();
		for (const FKSphereElem& Sphere : Setup->AggGeom.SphereElems)
		{
			Body.Add(tickline::Hitbox::sphere(Bone.TransformPosition(Sphere.Center), Sphere.Radius * Scale), &Mesh,
				Setup->BoneName);
		}
		for (const FKSphylElem& Capsule : Setup->AggGeom.SphylElems)
		{
			Body.Add(TicklineCapsule(Bone.TransformPosition(Capsule.Center),
						 Bone.GetRotation() * Capsule.Rotation.Quaternion(), Capsule.Length * Scale / 2.0,
						 Capsule.Radius * Scale),
				&Mesh, Setup->BoneName);
		}
		for (const FKBoxElem& Box : Setup->AggGeom.BoxElems)
		{
			Body.Add(tickline::Hitbox::box(Bone.TransformPosition(Box.Center),
						 FVector(Box.X, Box.Y, Box.Z) * (Scale / 2.0), Bone.GetRotation() * Box.Rotation.Quaternion()),
				&Mesh, Setup->BoneName);
		}
	}
}

static void TicklineAddCollider(UPrimitiveComponent& Collider, const FTransform& Root, FTicklineBody& Body)
{
	const FTransform Local = Collider.GetComponentTransform().GetRelativeTransform(Root);
	if (const UCapsuleComponent* Capsule = Cast<UCapsuleComponent>(&Collider))
	{
		const double Radius = Capsule->GetScaledCapsuleRadius();
		Body.Add(TicklineCapsule(
					 Local.GetLocation(), Local.GetRotation(), Capsule->GetScaledCapsuleHalfHeight() - Radius, Radius),
			&Collider);
		return;
	}
	const FBoxSphereBounds Bounds = Collider.CalcBounds(FTransform::Identity);
	Body.Add(tickline::Hitbox::box(Local.TransformPosition(Bounds.Origin),
				 Bounds.BoxExtent * Local.GetScale3D().GetAbs(), Local.GetRotation()),
		&Collider);
}

void UTicklineHitboxComponent::BeginPlay()
{
	Super::BeginPlay();
	if (GetNetMode() == NM_Client)
	{
		return;
	}
	TArray<USkeletalMeshComponent*, TInlineAllocator<8>> Meshes;
	GetOwner()->GetComponents(Meshes);
	for (USkeletalMeshComponent* Mesh : Meshes)
	{
		// A server renders nothing, and would leave the bones as they are.
		Mesh->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones;
	}
	GetOwner()->SetReplicates(true);
	if (!GetOwner()->FindComponentByClass<UTicklineInterpolationComponent>())
	{
		NewObject<UTicklineInterpolationComponent>(GetOwner())->RegisterComponent();
	}
}

void UTicklineHitboxComponent::Collect(FTicklineBody& Body) const
{
	if (!bCanBeHit)
	{
		return;
	}
	const FTransform Root(GetOwner()->GetActorQuat(), GetOwner()->GetActorLocation());
	TArray<UPrimitiveComponent*, TInlineAllocator<24>> Primitives;
	GetOwner()->GetComponents(Primitives);
	const int32 CountBefore = Body.Shapes.Num();
	for (UPrimitiveComponent* Primitive : Primitives)
	{
		USkeletalMeshComponent* Mesh = Cast<USkeletalMeshComponent>(Primitive);
		if (Mesh && Mesh->GetPhysicsAsset())
		{
			TicklineAddBones(*Mesh, Root, Body);
		}
	}
	if (Body.Shapes.Num() > CountBefore)
	{
		return;
	}
	for (UPrimitiveComponent* Primitive : Primitives)
	{
		if (Primitive->IsCollisionEnabled() && !Cast<USkeletalMeshComponent>(Primitive))
		{
			TicklineAddCollider(*Primitive, Root, Body);
		}
	}
}
