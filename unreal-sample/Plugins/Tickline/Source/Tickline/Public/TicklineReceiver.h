#pragma once

#include "CoreMinimal.h"
#include "TicklineInterpolationComponent.h"

THIRD_PARTY_INCLUDES_START
#include "tickline/replication.hpp"
THIRD_PARTY_INCLUDES_END

class UWorld;

/** On a client: carries the library's stream, and asks it where interpolated actors are drawn. */
class TICKLINE_API FTicklineReceiver
{
public:
	/** The first interpolated actor starts it. */
	void Start(const UTicklineSubsystem& Subsystem);
	void Receive(const FTicklineBytes& Datagram);

	/** In each frame, once the platforms are in their places. */
	void Advance(UTicklineSubsystem& Subsystem);

	/** No value until playback has reached the actor, and its platform has arrived. */
	tickline::Result<FTicklinePlacement> Sample(uint64 Id);
	TOptional<double> GetDrawnTime(uint64 Id) const;
	TOptional<tickline::View> GetView() const { return View; }

	/** For its statistics. Calls fail until it has started. */
	const tickline::Client& GetClient() const { return Client; }

private:
	void Flush(const UWorld& World);

	tickline::Client Client;
	TOptional<tickline::View> View;
	TArray<uint64> MissingCarriers;
	bool bHasStarted = false;
	bool bReportedError = false;
};
