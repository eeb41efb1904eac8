#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"
#include "TicklineTypes.h"

class AActor;
class USceneComponent;
class UTicklineSubsystem;

/**
 * What platform actors and mover components share: a home that is relative to their parent, and components that can be
 * put where they are at any time.
 */
class TICKLINE_API FTicklineKinematic
{
public:
	/** A component that it moves, with its pose and velocities in the world. */
	struct FPart
	{
		TWeakObjectPtr<USceneComponent> Component;
		/** Its address, which still finds it in a map once it has been destroyed. */
		const USceneComponent* Key = nullptr;
		tickline::Pose World;
	};

	virtual ~FTicklineKinematic() = default;

	/** Once a frame, before it is shown: takes in news, or serves its stops. False if it cannot be shown. */
	virtual bool Advance(const UTicklineSubsystem& Subsystem) = 0;

	/** Once a frame, when every platform is in its place. */
	virtual void RaiseEvents() = 0;

	/** Whether it stands still on its parent from that time on. */
	virtual bool IsFinishedAt(double Time) const = 0;

	virtual USceneComponent* GetMovedComponent() const = 0;

	/** Puts its components where they are at a time. A temporary move raises no overlap events. */
	void Show(double Time, bool bTemporary);

	/** Draws its route, and the outline of its actor at Share of the way, if that is given. */
	void DrawRoute(const TOptional<double>& Share) const;

	const TArray<FPart>& GetParts() const { return Parts; }
	double GetShownTime() const { return ShownTime; }

	/** The same on every machine. Zero until the server has been heard. */
	uint32 GetNetworkId() const { return Home.Id; }

protected:
	virtual void MoveTo(double Time) = 0;

	/** The pose at a value of its motion, relative to its home, for values from 0 to GetRouteLength. */
	virtual tickline::Result<tickline::Pose> PoseAt(double Value, double Velocity) const;
	virtual double GetRouteLength() const { return 0.0; }

	void Register();
	void Unregister();

	/**
	 * The server notes where it began, and notes it again under a new parent. A client reads that, and gives false
	 * until it has both the home and the parent.
	 */
	bool FollowHome(FTicklineBytes& Replicated);

	/** Makes the present place its home. */
	void SetHome();

	/** Sets a component's place and velocity from a pose relative to where it began play. */
	void Place(USceneComponent& Component, const tickline::Pose& Local) const;

	/** Points of the shape, scaled as the editor draws their widgets. */
	tickline::Vec3 Scaled(const FVector& Point) const;
	TArray<tickline::Vec3> Scaled(const TArray<FVector>& Points) const;

	tickline::Pose GetHomeInWorld() const;

private:
	struct FHome
	{
		tickline::Pose Pose;
		tickline::Vec3 Scale;
		uint32 Id = 0;
		uint32 HasParent = 0;
	};

	tickline::Pose GetParentPose() const;

	TWeakObjectPtr<UTicklineSubsystem> Registry;
	TWeakObjectPtr<USceneComponent> HomeParent;
	FHome Home;
	tickline::Pose LastHomeInWorld;
	mutable TArray<FPart> Parts;
	double ShownTime = 0.0;
	bool bIsTemporary = false;
};
