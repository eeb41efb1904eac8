#pragma once

#include "CoreMinimal.h"
#include "UObject/Class.h"
#include "UObject/ObjectMacros.h"
#include "TicklineNative.h"
#include "TicklineTypes.generated.h"

class AActor;
class UPackageMap;

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FTicklineEvent);

/**
 * Bytes that replicate whole and bit for bit. The engine sends an ordinary array or struct member by member, so after a
 * lost packet a client would hold a mixture of two states.
 */
USTRUCT()
struct TICKLINE_API FTicklineBytes
{
	GENERATED_BODY()

	static constexpr int32 MaxSize = 1024;

	UPROPERTY()
	TArray<uint8> Data;

	template <typename PlainType>
	void Write(const PlainType& Value)
	{
		static_assert(std::is_trivially_copyable_v<PlainType> && sizeof(PlainType) <= MaxSize);
		Assign({&Value, sizeof(Value)});
	}

	/** False, with Value unchanged, if these bytes have another size. */
	template <typename PlainType>
	bool Read(PlainType& Value) const
	{
		static_assert(std::is_trivially_copyable_v<PlainType>);
		const bool bFits = Data.Num() == static_cast<int32>(sizeof(Value));
		if (bFits)
		{
			FMemory::Memcpy(&Value, Data.GetData(), sizeof(Value));
		}
		return bFits;
	}

	void Assign(tickline::Bytes Source);
	bool NetSerialize(FArchive& Ar, UPackageMap* Map, bool& bOutSuccess);
};

template <>
struct TStructOpsTypeTraits<FTicklineBytes> : public TStructOpsTypeTraitsBase2<FTicklineBytes>
{
	enum
	{
		WithNetSerializer = true
	};
};

/** What a player was looking at. Send it to the server with a shot. */
USTRUCT(BlueprintType)
struct TICKLINE_API FTicklineView
{
	GENERATED_BODY()

	/** The server time at which interpolated actors were drawn. */
	UPROPERTY(BlueprintReadOnly, Category = "Tickline")
	double RenderTime = 0.0;

	UPROPERTY()
	double FromTime = 0.0;

	UPROPERTY()
	double ToTime = 0.0;

	/** The server time at which platforms were drawn. Zero stands for the server's present. */
	UPROPERTY(BlueprintReadOnly, Category = "Tickline")
	double PlatformTime = 0.0;
};

/** A capsule along an actor's Z axis, in centimetres whatever the actor's scale. */
USTRUCT(BlueprintType)
struct TICKLINE_API FTicklineHitbox
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline")
	FVector Center = FVector::ZeroVector;

	/** Zero turns the hitbox off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ClampMin = "0"))
	double Radius = 50.0;

	/** From the centre to the tip. Up to Radius, the hitbox is a sphere. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tickline", meta = (ClampMin = "0"))
	double HalfHeight = 0.0;
};

/** What a rewound shot met. */
USTRUCT(BlueprintType)
struct TICKLINE_API FTicklineHit
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Tickline")
	TObjectPtr<AActor> Actor = nullptr;

	/** Its index among the actor's hitboxes. */
	UPROPERTY(BlueprintReadOnly, Category = "Tickline")
	int32 Hitbox = 0;

	/** In the world as the shooter saw it. */
	UPROPERTY(BlueprintReadOnly, Category = "Tickline")
	FVector Location = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Tickline")
	FVector Normal = FVector::ZeroVector;
};
