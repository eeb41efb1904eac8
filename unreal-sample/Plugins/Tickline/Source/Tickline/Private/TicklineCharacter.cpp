#include "TicklineCharacter.h"

#include "TicklineCharacterMovementComponent.h"

ATicklineCharacter::ATicklineCharacter(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer.SetDefaultSubobjectClass<UTicklineCharacterMovementComponent>(
		  ACharacter::CharacterMovementComponentName))
{
}
