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
} // namespace TicklineNative
