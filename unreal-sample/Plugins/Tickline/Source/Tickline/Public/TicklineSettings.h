#pragma once

#include "CoreMinimal.h"
#include "Engine/DeveloperSettings.h"
#include "TicklineSettings.generated.h"

/** The page Plugins, Tickline of the project settings. A server and its clients must have the same. */
UCLASS(Config = Game, DefaultConfig, meta = (DisplayName = "Tickline"))
class TICKLINE_API UTicklineSettings : public UDeveloperSettings
{
	GENERATED_BODY()

public:
	virtual FName GetCategoryName() const override { return TEXT("Plugins"); }

	/** Snapshots of interpolated actors in a second. */
	UPROPERTY(Config, EditAnywhere, Category = "Interpolation", meta = (ClampMin = "20", ClampMax = "120"))
	int32 SnapshotRate = 30;

	/** The most interpolated actors without hitboxes. A quarter as many may be exact. */
	UPROPERTY(Config, EditAnywhere, Category = "Interpolation", meta = (ClampMin = "1"))
	int32 MaxInterpolatedActors = 1024;

	/** The most remote players, each of whom the server sets memory aside for. */
	UPROPERTY(Config, EditAnywhere, Category = "Interpolation", meta = (ClampMin = "1", ClampMax = "4096"))
	int32 MaxClients = 100;

	/** What each player may be sent of interpolated actors. Keep it under the connection's own rate. */
	UPROPERTY(Config, EditAnywhere, Category = "Interpolation", meta = (ClampMin = "12000"))
	double BytesPerSecond = 75000.0;

	/** In centimetres. A location arrives within half of it. */
	UPROPERTY(Config, EditAnywhere, Category = "Interpolation", meta = (ClampMin = "0.001"))
	double LocationPrecision = 0.1;

	/** The most actors that may have hitboxes at once. */
	UPROPERTY(Config, EditAnywhere, Category = "Shots", meta = (ClampMin = "1"))
	int32 MaxRewoundActors = 256;

	UPROPERTY(Config, EditAnywhere, Category = "Shots", meta = (ClampMin = "1", ClampMax = "256"))
	int32 MaxHitboxesPerActor = 32;

	/** The oldest platform time that the server grants a move, in seconds. Clients with more lag are corrected. */
	UPROPERTY(Config, EditAnywhere, Category = "Riders", meta = (ClampMin = "0", ClampMax = "0.5"))
	double MaxMoveAge = 0.5;

	/** How far a move's platform time may be ahead of the server's, as after an unusually quick packet. */
	UPROPERTY(Config, EditAnywhere, Category = "Riders", meta = (ClampMin = "0", ClampMax = "0.15"))
	double MaxMoveLead = 0.06;

	/** Near a platform, a client sends its moves of these last seconds again while its velocity changes. */
	UPROPERTY(Config, EditAnywhere, Category = "Riders", meta = (ClampMin = "0", ClampMax = "0.2"))
	double ResendSeconds = 0.08;

	UPROPERTY(Config, EditAnywhere, Category = "Debug")
	bool bDrawTracks = false;

	/** On the server: each rewound trace, where it hit, and how far the actor has moved on since. */
	UPROPERTY(Config, EditAnywhere, Category = "Debug")
	bool bDrawShots = false;
};
