#pragma once

#include "CoreMinimal.h"
#include "Engine/DeveloperSettings.h"
#include "TicklineSettings.generated.h"

/** The page Plugins, Tickline of the project settings. */
UCLASS(Config = Game, DefaultConfig, meta = (DisplayName = "Tickline"))
class TICKLINE_API UTicklineSettings : public UDeveloperSettings
{
	GENERATED_BODY()

public:
	virtual FName GetCategoryName() const override { return TEXT("Plugins"); }

	/** Snapshots of interpolated actors in a second. Server and clients must agree. */
	UPROPERTY(Config, EditAnywhere, Category = "Interpolation", meta = (ClampMin = "20", ClampMax = "120"))
	int32 SnapshotRate = 30;

	/** The most actors that may have hitboxes at once. */
	UPROPERTY(Config, EditAnywhere, Category = "Shots", meta = (ClampMin = "1"))
	int32 MaxRewoundActors = 256;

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

	/** On the server: each rewound trace, and the hitboxes near it as the shooter saw them. */
	UPROPERTY(Config, EditAnywhere, Category = "Debug")
	bool bDrawShots = false;
};
