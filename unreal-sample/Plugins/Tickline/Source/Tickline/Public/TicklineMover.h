#pragma once

#include "CoreMinimal.h"
#include "Kismet/KismetMathLibrary.h"
#include "TicklinePlatform.h"
#include "TicklineMover.generated.h"

class UCurveFloat;

/** What an elevator and a door share: eased trips from one place to another. */
UCLASS(Abstract)
class TICKLINE_API ATicklineMover : public ATicklinePlatform
{
	GENERATED_BODY()

public:
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	/** Halts wherever it is when the order takes effect, until the next order or call. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Tickline")
	bool Stop();

	/** The curve of later orders. Only the server's counts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	TEnumAsByte<EEasingFunc::Type> Easing = EEasingFunc::SinusoidalInOut;

	/** The exponent of the three Ease curves. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	double BlendExp = 2.0;

	/** Takes the place of Easing. Its first and last keys are the two ends of a trip. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Replicated, Category = "Tickline", meta = (ExposeOnSpawn))
	TObjectPtr<UCurveFloat> EasingCurve;

protected:
	virtual void Save(FTicklineBytes& OutState) const override;
	virtual tickline::Status Receive(const FTicklineBytes& InState, double Time) override;
	virtual bool IsFinishedAt(double Time) const override;
	virtual void MoveTo(double Time) override;
	virtual tickline::Status ServeStops(double Now, double Start) override;

	/** Copies the properties that shape later trips into Motion. */
	virtual tickline::Status ApplyTrip();

	/** Order, with the curve chosen above. */
	bool OrderTrip(TFunctionRef<tickline::Status(double, double)> Give);

	/** A subclass's Build points this at its own elevator or door. */
	tickline::Platform* Motion = nullptr;
};
