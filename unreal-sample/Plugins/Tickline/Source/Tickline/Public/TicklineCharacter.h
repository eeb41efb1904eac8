#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Character.h"
#include "TicklineCharacter.generated.h"

/** A character that rides platforms. A Blueprint takes it as its parent class in place of Character. */
UCLASS()
class TICKLINE_API ATicklineCharacter : public ACharacter
{
	GENERATED_BODY()

public:
	explicit ATicklineCharacter(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
};
