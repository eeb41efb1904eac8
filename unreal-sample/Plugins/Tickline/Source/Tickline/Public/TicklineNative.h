#pragma once

#include "CoreMinimal.h"

THIRD_PARTY_INCLUDES_START
#include "tickline.hpp"
THIRD_PARTY_INCLUDES_END

class UObject;

namespace TicklineNative
{
/**
 * Whether the library may be called. On Windows it is loaded after class default objects are built, so no constructor
 * of a UObject may call it, as those of tickline::Elevator, tickline::Door, tickline::RewindQuery and every config do.
 */
TICKLINE_API bool IsLoaded();

/** Logs a failure, with its reason and the name of the object that met it. */
TICKLINE_API bool Succeeded(const tickline::Status& Status, const UObject* Subject);

/** Logs a failure of the plugin's own in the same way, and gives false. */
TICKLINE_API bool Fail(const FString& Reason, const UObject* Subject);

/** Logs an index below zero, which the library would report as a huge one. Noun is "stop", say. */
TICKLINE_API bool IsIndex(const TCHAR* Noun, int32 Index, const UObject* Subject);

/** The scale is left out. */
inline tickline::Pose ToPose(const FTransform& Transform)
{
	return tickline::Pose(Transform.GetLocation(), Transform.GetRotation());
}

inline FTransform ToTransform(const tickline::Pose& Pose)
{
	return FTransform(tickline::Quat(Pose.rotation).as<FQuat>(), tickline::Vec3(Pose.position).as<FVector>());
}

/** The same place, with no velocities. */
inline tickline::Pose AtRest(const tickline::Pose& Pose)
{
	return tickline::Pose(Pose.position, Pose.rotation);
}
} // namespace TicklineNative
