#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineBaseTypes.h"
#include "Subsystems/GameInstanceSubsystem.h"
#include "TicklineHistory.h"
#include "TicklinePlatforms.h"
#include "TicklineReceiver.h"
#include "TicklineSender.h"
#include "TicklineTypes.h"
#include "TicklineSubsystem.generated.h"

class APlayerController;
class UWorld;

/**
 * Owns the network clock of one game instance, and advances it before any actor ticks. A server's time runs on through
 * map travel; a client measures afresh in each world.
 */
UCLASS(Config = Game)
class TICKLINE_API UTicklineSubsystem : public UGameInstanceSubsystem
{
	GENERATED_BODY()

public:
	/** Null outside a game, and if the library could not be loaded. */
	static UTicklineSubsystem* Get(const UObject* WorldContextObject);

	/** As Get, but also null until a client has heard the server's time. */
	static UTicklineSubsystem* GetSynchronized(const UObject* WorldContextObject);

	/** On the server: a player's round trip in seconds, as the engine measures it. Zero for the host. */
	static double GetRoundTripOf(const APlayerController& Player);

	virtual bool ShouldCreateSubsystem(UObject* Outer) const override;
	virtual void Initialize(FSubsystemCollectionBase& Collection) override;
	virtual void Deinitialize() override;

	bool IsServer() const { return bIsServer; }
	tickline::Clock& GetClock() { return Clock; }
	FTicklineHistory& GetHistory() { return History; }
	FTicklinePlatforms& GetPlatforms() { return Platforms; }
	FTicklineSender& GetSender() { return Sender; }
	FTicklineReceiver& GetReceiver() { return Receiver; }
	const tickline::Frame& GetFrame() const { return Frame; }
	const tickline::UtcAnchor& GetUtcAnchor() const { return UtcAnchor; }
	double GetSnapshotInterval() const { return 1.0 / SnapshotRate; }
	int32 GetSnapshotRate() const { return SnapshotRate; }
	int32 GetMaxRewoundActors() const { return MaxRewoundActors; }

	/** The server time at which a move made in this frame reaches the server. On the server, its own time. */
	double GetPlatformTime() const { return Frame.predicted_time; }

	/** The server time at this very moment. Moves and shots arrive before the frame's time is advanced. */
	double GetArrivalTime() const;

	/** On the server: the stamp of this frame's snapshots, unless none are due. */
	TOptional<double> GetDueSnapshotTime() const;

	/** On the server: the earliest start of which every client hears in time. */
	double ScheduleStart() const;

	void ReceivePong(const FTicklineBytes& Pong, int64 UtcTicksAtTimeZero);
	void ReceiveSnapshotTime(double SnapshotTime);

	/** When this machine knows the server's time: once in each world, and again if the server's clock restarts. */
	UPROPERTY(BlueprintAssignable, Category = "Tickline")
	FTicklineEvent OnClockSynchronized;

private:
	bool FollowWorld(const UWorld* World);
	void CreateClock();
	void Advance();
	void AdvanceStream();
	void AddSyncComponents(const UWorld& World) const;
	void OnTickStart(UWorld* World, ELevelTick TickType, float DeltaSeconds);
	void OnPreActorTick(UWorld* World, ELevelTick TickType, float DeltaSeconds);
	void OnPostActorTick(UWorld* World, ELevelTick TickType, float DeltaSeconds);

	/** Above zero, these two override the project settings of the same names. */
	UPROPERTY(Config)
	int32 SnapshotRate = 0;

	UPROPERTY(Config)
	int32 MaxRewoundActors = 0;

	TWeakObjectPtr<const UWorld> FollowedWorld;
	tickline::Clock Clock;
	tickline::Frame Frame;
	tickline::UtcAnchor UtcAnchor;
	FTicklineHistory History;
	FTicklinePlatforms Platforms;
	FTicklineSender Sender;
	FTicklineReceiver Receiver;
	TOptional<uint32> AnnouncedGeneration;
	bool bIsServer = false;
	bool bReportedBadPong = false;
};
