#pragma once

#include "CoreMinimal.h"
#include "TicklineInterpolationComponent.h"

THIRD_PARTY_INCLUDES_START
#include "tickline/replication.hpp"
THIRD_PARTY_INCLUDES_END

class UTicklineSubsystem;

/** What the server's stream and its clients agree on. */
namespace TicklineSchema
{
/** With the headers of its call, a datagram still fits one of the engine's packets. */
constexpr uint32 MaxPacketSize = 900;

/** An actor's kind is a sum of these. */
constexpr uint32 Holds = 1;
constexpr uint32 Exact = 2;
constexpr uint32 Shootable = 4;

/** A platform or a car that something rides. It is only a name: each machine says where it stands. */
constexpr tickline::Kind<tickline::Mover> CarrierKind(8);
constexpr uint32 MaxCarriers = 256;

/** Added to a carrier's id, which would otherwise be an actor's too. */
constexpr uint64 FirstCarrier = uint64{1} << 62;

tickline::Result<tickline::Schema> Create(const UTicklineSubsystem& Subsystem);
} // namespace TicklineSchema
