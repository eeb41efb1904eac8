#pragma once

#include "CoreMinimal.h"
#include "Components/PrimitiveComponent.h"
#include "UObject/WeakObjectPtr.h"
#include "TicklineNative.h"

/** An actor's hitboxes, relative to its location and rotation, and what a hit on each is reported as. */
struct FTicklineBody
{
	static constexpr uint32 ShotLayer = 1;
	static constexpr uint32 UnusedLayer = 2;

	struct FPart
	{
		TWeakObjectPtr<UPrimitiveComponent> Component;
		FName Bone;
	};

	void Add(tickline::Hitbox Shape, UPrimitiveComponent* Component = nullptr, FName Bone = NAME_None)
	{
		const bool bIsEmpty =
			Shape.shape == TL_SHAPE_BOX ? tickline::Vec3(Shape.extent).as<FVector>().IsZero() : Shape.radius <= 0.0f;
		// An empty shape would fail the whole body, and leaving it out would renumber the others.
		Shapes.Add(bIsEmpty ? tickline::Hitbox::sphere(tickline::Vec3(), 1.0) : Shape);
		Shapes.Last().layers = bIsEmpty ? UnusedLayer : ShotLayer;
		Parts.Add({Component, Bone});
	}

	TArray<tickline::Hitbox> Shapes;
	TArray<FPart> Parts;
};
