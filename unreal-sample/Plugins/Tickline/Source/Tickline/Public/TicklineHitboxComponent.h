#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "TicklineBody.h"
#include "TicklineHitboxComponent.generated.h"

/**
 * Lets the rewound traces hit its actor: on the bodies of its skeletal meshes' physics assets or, with none, on its
 * colliding components. It gives the actor an interpolation component, so that it is drawn where the server rewinds it.
 */
UCLASS(ClassGroup = (Tickline), meta = (BlueprintSpawnableComponent))
class TICKLINE_API UTicklineHitboxComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	virtual void BeginPlay() override;

	/** Adds the shapes as they stand now. */
	void Collect(FTicklineBody& Body) const;

	/** Only the server's counts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	bool bCanBeHit = true;
};
