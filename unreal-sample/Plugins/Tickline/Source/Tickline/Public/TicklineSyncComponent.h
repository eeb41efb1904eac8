#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "TicklineTypes.h"
#include "TicklineSyncComponent.generated.h"

class UTicklineCallButtonComponent;
class UTicklineSubsystem;

/** Carries a client's pings and its stream. The server adds one to each remote player's controller that has none. */
UCLASS(ClassGroup = (Tickline), meta = (BlueprintSpawnableComponent))
class TICKLINE_API UTicklineSyncComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UTicklineSyncComponent();

	virtual void TickComponent(
		float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

	/** A client may send calls only through what it owns, so call buttons send theirs through this. */
	UFUNCTION(Server, Reliable)
	void ServerPress(UTicklineCallButtonComponent* Button);

	/** The datagrams of the interpolated actors' stream. */
	UFUNCTION(Server, Unreliable)
	void ServerStream(const FTicklineBytes& Datagram);

	UFUNCTION(Client, Unreliable)
	void ClientStream(const FTicklineBytes& Datagram);

private:
	void TickClient(UTicklineSubsystem& Subsystem);
	void TickServer(UTicklineSubsystem& Subsystem);

	UFUNCTION(Server, Unreliable)
	void ServerPing(const FTicklineBytes& Ping);

	UFUNCTION(Client, Unreliable)
	void ClientPong(const FTicklineBytes& Pong, int64 UtcTicksAtTimeZero);

	/** Leaves in the same frame as the snapshots of that stamp, and so shows how long they take. */
	UFUNCTION(Client, Unreliable)
	void ClientSnapshotTime(double SnapshotTime);

	double NextPingTime = 0.0;
	FTicklineBytes UnansweredPing;
	double PingArrival = 0.0;
	bool bClientIsListening = false;
};
