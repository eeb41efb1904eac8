#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "TicklineBody.h"
#include "TicklineTypes.h"
#include "TicklineInterpolationComponent.generated.h"

class USceneComponent;
class UTicklineSubsystem;

/** What clients are sent of an actor, in the world. */
struct FTicklinePlacement
{
	double Location[3] = {};
	double Rotation[4] = {};
	uint64 Teleports = 0;
	float Scale[3] = {};
	float Velocity[3] = {};
	uint64 MovementMode = 0;
};

struct FTicklineSnapshot
{
	FTicklinePlacement Placement;
	double Time = 0.0;
	uint32 Flags = 0;
	uint32 Unused = 0;
};

/**
 * Replicates a moving actor's transform and velocity, and plays them back smoothly on clients. It takes the place of
 * Replicate Movement. With hitboxes, the actor can be hit by the rewound traces.
 */
UCLASS(ClassGroup = (Tickline), meta = (BlueprintSpawnableComponent))
class TICKLINE_API UTicklineInterpolationComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UTicklineInterpolationComponent();

	virtual void BeginPlay() override;
	virtual void TickComponent(
		float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	/** Call it in the frame in which the actor jumps, so that clients show no place in between. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	void MarkTeleported();

	/** For FTicklineHistory: notes the actor's pose, its parent and its hitboxes. */
	void Capture(double FrameTime, const TOptional<double>& SnapshotTime);

	/** For FTicklineHistory: the pose that was last noted. */
	tickline::RewindBody GetRewindBody(uint64 Id) const;

	/** The same on every machine. Zero until the server has been heard. */
	uint64 GetEntityId() const { return EntityId; }

	/** When snapshots stop, carry on for a tenth of a second in place of holding still. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Tickline")
	bool bExtrapolate = true;

	/** Sends every bit, at many times the bytes. An actor too far out for the precision does so by itself. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Tickline")
	bool bExact = false;

	/** Whether it also moves a pawn on the client that possesses it. It never does so with a character. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	bool bMovesOwnPawn = true;

	/** Only the server's count. They may change in any frame. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	TArray<FTicklineHitbox> Hitboxes;

	/** The server's: what it is drawn relative to though not attached, as a loose crate is to a train. */
	UPROPERTY(Transient, BlueprintReadWrite, Category = "Tickline")
	TObjectPtr<USceneComponent> RidesOn;

private:
	friend class FTicklineHistory;
	friend class FTicklineSender;

	void FindParent(const USceneComponent* From);
	void CaptureHitboxes();
	bool IsPlayedBack() const;
	void YieldCharacterMovement(bool bYields);
	void Draw(UTicklineSubsystem& Subsystem);

	UPROPERTY(Transient, Replicated)
	uint64 EntityId = 0;

	/** On the server as last noted, and on a client as last drawn. */
	FTicklineSnapshot Latest;

	/** The server's. It has at most one of the two parents. */
	TWeakObjectPtr<USceneComponent> Carrier;
	TWeakObjectPtr<UTicklineInterpolationComponent> Parent;
	tickline::Pose HostPose;
	FTicklineBody Body;
	uint64 Teleports = 0;
	bool bReportedUnreplicated = false;

	bool bHasCharacterYielded = false;
};
