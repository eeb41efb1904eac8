// A game's own movement subclass, made as the manual says.
#include "Ride.h"
#include "TicklineCharacter.h"
#include "TicklineCharacterMovementComponent.h"

struct FSprintMove : FTicklineSavedMove {
    void SetMoveFor(ACharacter *Character, float Seconds, const FVector &Accel,
                    FNetworkPredictionData_Client_Character &Data) override;
    void PrepMoveFor(ACharacter *Character) override;

    double Boost = 0;
};

struct FSprintPrediction : FTicklinePredictionData {
    using FTicklinePredictionData::FTicklinePredictionData;
    FSavedMovePtr AllocateNewMove() override { return FSavedMovePtr(new FSprintMove); }
};

struct FSprintMoveData : FTicklineMoveData {
    void ClientFillNetworkMoveData(const FSavedMove_Character &Move,
                                   ENetworkMoveType Type) override {
        FTicklineMoveData::ClientFillNetworkMoveData(Move, Type);
        Boost = static_cast<const FSprintMove &>(Move).Boost;
    }
    bool Serialize(UCharacterMovementComponent &Movement, FArchive &Ar, UPackageMap *Map,
                   ENetworkMoveType Type) override {
        Ar << Boost;
        return FTicklineMoveData::Serialize(Movement, Ar, Map, Type);
    }

    double Boost = 0;
};

class USprintMovement : public UTicklineCharacterMovementComponent {
    STANDIN_CLASS(USprintMovement, UTicklineCharacterMovementComponent)

    USprintMovement() { SetNetworkMoveDataContainer(Moves); }
    FNetworkPredictionData_Client *GetPredictionData_Client() const override {
        if (!ClientPredictionData)
            ClientPredictionData = new FSprintPrediction(*this);
        return ClientPredictionData;
    }
    void ServerMove_PerformMovement(const FCharacterNetworkMoveData &Move) override {
        Boost = static_cast<const FSprintMoveData &>(Move).Boost;
        Super::ServerMove_PerformMovement(Move);
    }
    void PerformMovement(float Seconds) override {
        Super::PerformMovement(Seconds);
        FHitResult Hit;
        SafeMoveUpdatedComponent(GetOwner()->GetActorRightVector() * (Boost * Seconds),
                                 FQuat::Identity, true, Hit);
    }

    double Boost = 0;
    TTicklineMoveDataContainer<FSprintMoveData> Moves;
};

static double &BoostOf(const ACharacter *Character) {
    return Cast<USprintMovement>(Character->GetCharacterMovement())->Boost;
}

void FSprintMove::SetMoveFor(ACharacter *Character, float Seconds, const FVector &Accel,
                             FNetworkPredictionData_Client_Character &Data) {
    FTicklineSavedMove::SetMoveFor(Character, Seconds, Accel, Data);
    Boost = BoostOf(Character);
}

void FSprintMove::PrepMoveFor(ACharacter *Character) {
    FTicklineSavedMove::PrepMoveFor(Character);
    BoostOf(Character) = Boost;
}

class ASprinter : public ATicklineCharacter {
    STANDIN_CLASS(ASprinter, ATicklineCharacter)

    explicit ASprinter(const FObjectInitializer &Initializer)
        : Super(Initializer.SetDefaultSubobjectClass<USprintMovement>(
              CharacterMovementComponentName)) {}
};

TEST(AGamesOwnMovementSubclassRidesWithItsOwnMoveData) {
    FRide Ride(Process, true, 30);
    const FRider Rider = Ride.Board(ASprinter::StaticClass(), TL_LINK_PRESET_CABLE);
    Ride.SetOff();
    int &Wrong = Rider.OnServer.GetCharacterMovement()->StandInWrong = 0;
    BoostOf(&Rider.Own()) = 50;
    Rider.Own().Jump();
    Process.Run(2);
    EXPECT(Wrong == 0 && Rider.IsAboard() && BoostOf(&Rider.OnServer) == 50);
}
