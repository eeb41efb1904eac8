#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"
#include "TicklineHistory.h"

THIRD_PARTY_INCLUDES_START
#include "tickline/replication.hpp"
THIRD_PARTY_INCLUDES_END

class USceneComponent;
class UTicklineSubsystem;
class UTicklineSyncComponent;

/** On the server: hands the interpolated actors to the library, and carries its stream to each connection. */
class TICKLINE_API FTicklineSender
{
public:
	void Add(UTicklineInterpolationComponent& Component);
	void Receive(UTicklineSyncComponent& From, const FTicklineBytes& Datagram);

	/** In each frame: the first before any actor ticks, and the others once all have been noted. */
	void Advance(const UTicklineSubsystem& Subsystem);
	void Publish(UTicklineSubsystem& Subsystem);
	void Flush();

	/** Against what a remote shooter drew, with riders on their platforms as these now stand. */
	tickline::Result<tickline::Span<tickline::RewindHit>> CastAsSeen(
		const FTicklineShot& Shot, const tickline::Ray& Ray, tickline::Span<tickline::RewindHit> Room);

	/** For its statistics. It is made for the first interpolated actor, and calls fail until then. */
	const tickline::Server& GetServer() const { return Server; }

private:
	struct FEntity
	{
		TWeakObjectPtr<UTicklineInterpolationComponent> Component;
		uint64 Id = 0;
		TOptional<uint32> Kind;
		bool bIsNew = false;
		bool bReportedError = false;
	};

	struct FCarrier
	{
		TWeakObjectPtr<USceneComponent> Component;
		uint64 Id = 0;
	};

	struct FClient
	{
		TWeakObjectPtr<UTicklineSyncComponent> Sync;
		uint64 Id = 0;
		bool bReportedMismatch = false;
	};

	void Start(const UTicklineSubsystem& Subsystem);
	tickline::Status SendState(FEntity& Entity);
	tickline::Status SendParent(UTicklineSubsystem& Subsystem, const FEntity& Entity);
	void PoseCarriers();
	void ShowRelevant(const FClient& Client, bool bOnlyNew);

	tickline::Server Server;
	TArray<FEntity> Entities;
	TArray<FCarrier> Carriers;
	TArray<FClient> Clients;
	uint64 LastClientId = 0;
	double NextRelevancyTime = 0.0;
	bool bHasStarted = false;
};
