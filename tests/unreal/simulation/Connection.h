#pragma once

#include <map>

#include "Engine/World.h"
#include "StandIn/Reflection.h"
#include "tickline.hpp"

namespace StandIn {

struct FMessage {
    size_t Size;
    std::function<void()> Deliver;
    /// With none, the message is unreliable.
    std::function<void()> OnLost;
};

/// One direction. As in the engine, a frame's messages share packets of up to 1,024 bytes, a packet
/// that is overtaken or repeated is dropped, and the sender hears of a loss some time later.
class FPipe {
public:
    FPipe(const tl_link_conditions &Conditions, uint64 Seed);

    void Queue(FMessage Message) { Queued.push_back(std::move(Message)); }
    void QueueReliable(std::function<void()> Deliver, size_t Size = 0);
    void Flush(double Time);
    void Dispatch(double Time);

    tickline::Link Link;
    /// With an allowance for the headers of each message and packet, and of UDP and IP.
    size_t BytesSent = 0;

private:
    struct FPacket {
        double SentAt;
        std::vector<FMessage> Messages;
    };

    std::vector<FMessage> Queued;
    std::map<uint32, FPacket> Unconfirmed;
    uint32 LastSent = 0;
    uint32 LastReceived = 0;
};

/// One client's link to the server, and the replication of actors over it.
class FConnection {
public:
    FConnection(APlayerController &InPlayer, UWorld &InClientWorld,
                const tl_link_conditions &Conditions, uint64 Seed);

    /// Queues what is new on the server. Properties go only for an actor whose update was forced,
    /// unless `bPeriodic`.
    void Replicate(bool bPeriodic);
    /// Both machines loaded this actor with the map.
    void Pair(AActor &Actor, AActor &ActorCopy);
    /// Whatever was changed while the actor was dormant is lost.
    void Wake(AActor &Actor);
    /// False if the sender is not this connection's to speak for.
    bool SendCall(UObject &Sender, FRoute Route, const std::vector<uint8> &Arguments,
                  const FInvoke &Invoke);
    /// The client's copy, or null.
    template <class T> T *Copy(T *Object) const {
        const auto Found = Channels.find(Object);
        return Found == Channels.end() ? nullptr : static_cast<T *>(Found->second.Copy);
    }

    APlayerController *Player;
    UWorld *ClientWorld;
    FPipe Down, Up;
    /// Property updates sent, however many arrived.
    int Updates = 0;
    std::function<void(AActor &)> BeginPlayOf;

private:
    using FValues = std::map<std::string, std::vector<uint8>>;
    struct FChannel {
        UObject *Copy = nullptr;
        bool bOpening = false, bClosed = false;
        /// Whether a dormant actor has something left to send.
        bool bAwake = false;
        FValues Sent;
        /// Values that name an object that has not arrived yet.
        FValues Unresolved;
    };

    void Open(UObject &Object, std::function<UObject *()> Create);
    void Update(UObject &Object, FChannel &ActorChannel);
    void Apply(FChannel &Channel, FValues Values);
    void Adopt(UObject &Object, UObject &ObjectCopy);
    AActor *SpawnCopy(AActor &Actor, const FTransform &Transform);
    UObject *Resolve(UObject *Named, bool bOnServer) const;

    std::map<const UObject *, FChannel> Channels;
    std::map<const UObject *, UObject *> Originals;
};

} // namespace StandIn
