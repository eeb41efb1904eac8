#include "Connection.h"

#include "Components/SceneComponent.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/PlayerController.h"
#include "Net/UnrealNetwork.h"
#include "Objects.h"

namespace StandIn {

FPipe::FPipe(const tl_link_conditions &Conditions, uint64 Seed) {
    tickline::LinkConfig Config;
    Config.seed = Seed;
    Config.max_packet_size = sizeof LastSent;
    Link = *tickline::Link::create(Conditions, Config);
}

void FPipe::QueueReliable(std::function<void()> Deliver, size_t Size) {
    Queue({Size, Deliver, [this, Deliver, Size] { QueueReliable(Deliver, Size); }});
}

void FPipe::Flush(double Time) {
    constexpr double LossNotice = 0.25;
    constexpr size_t MaxPacket = 1024, PacketHeader = 16, MessageHeader = 10, UdpAndIp = 28;
    while (!Unconfirmed.empty() && Unconfirmed.begin()->second.SentAt < Time - LossNotice) {
        for (FMessage &Message : Unconfirmed.begin()->second.Messages) {
            if (Message.OnLost)
                Message.OnLost();
        }
        Unconfirmed.erase(Unconfirmed.begin());
    }
    auto Next = Queued.begin();
    do {
        FPacket &Packet = Unconfirmed[++LastSent] = {Time, {}};
        size_t Size = PacketHeader;
        while (Next != Queued.end() &&
               (Packet.Messages.empty() || Size + MessageHeader + Next->Size <= MaxPacket)) {
            Size += MessageHeader + Next->Size;
            Packet.Messages.push_back(std::move(*Next++));
        }
        BytesSent += Size + UdpAndIp;
        check(Link.send(Time, {&LastSent, sizeof LastSent}));
    } while (Next != Queued.end());
    Queued.clear();
}

void FPipe::Dispatch(double Time) {
    uint32 Number = 0;
    while (Link.receive(Time, {&Number, sizeof Number})) {
        if (Number <= LastReceived || Unconfirmed.count(Number) == 0)
            continue;
        LastReceived = Number;
        const auto Packet = Unconfirmed.extract(Number);
        for (FMessage &Message : Packet.mapped().Messages)
            Message.Deliver();
    }
}

/// What the engine itself replicates of an actor: its attachment, with the offset as the server has
/// it, and else its movement, which only simulated proxies take.
static void AddEngineProperties(AActor &Actor, std::vector<FProperty> &Out) {
    USceneComponent *Root = Actor.GetRootComponent();
    const auto Attachment = [Root](FArchive &Ar) {
        USceneComponent *Parent = Root->GetAttachParent();
        FTransform Offset = Root->StandInRelative;
        Wire(Ar, Parent);
        if (Parent)
            Wire(Ar, Offset);
        if (Ar.IsLoading() && (Parent || Root->GetAttachParent())) {
            Root->StandInRelative = Parent ? Offset : Root->GetComponentTransform();
            Root->SetupAttachment(Parent);
        }
    };
    const auto Movement = [&Actor](FArchive &Ar) {
        FVector Location = Actor.GetActorLocation(), Velocity = Actor.GetVelocity();
        Wire(Ar, Location);
        Wire(Ar, Velocity);
        if (Ar.IsLoading() && Actor.StandInRole == ROLE_SimulatedProxy) {
            Actor.SetActorLocationAndRotation(Location, Actor.GetActorQuat());
            Cast<ACharacter>(&Actor)->GetCharacterMovement()->Velocity = Velocity;
        }
    };
    if (Root)
        Out.push_back({"AttachmentReplication", Attachment, nullptr});
    if (Cast<ACharacter>(&Actor) && Actor.IsReplicatingMovement())
        Out.push_back({"ReplicatedMovement", Movement, nullptr});
}

/// Those that are both marked and registered.
static std::vector<FProperty> ReplicatedProperties(UObject &Object) {
    std::vector<FProperty> Marked, Both;
    TArray<FLifetimeProperty> Registered;
    Object.StandInListProperties(Marked);
    Object.GetLifetimeReplicatedProps(Registered);
    for (const FLifetimeProperty &Entry : Registered) {
        std::copy_if(Marked.begin(), Marked.end(), std::back_inserter(Both),
                     [&](const FProperty &Property) { return Property.Name == Entry.StandInName; });
    }
    if (AActor *Actor = Cast<AActor>(&Object))
        AddEngineProperties(*Actor, Both);
    return Both;
}

static std::vector<uint8> ValueOf(const FProperty &Property) {
    FArchive Writer;
    Property.Serialize(Writer);
    return std::move(Writer.StandInBytes);
}

static auto ValuesOf(UObject &Object) {
    std::map<std::string, std::vector<uint8>> Values;
    for (const FProperty &Property : ReplicatedProperties(Object))
        Values[Property.Name] = ValueOf(Property);
    return Values;
}

FConnection::FConnection(APlayerController &InPlayer, UWorld &InClientWorld,
                         const tl_link_conditions &Conditions, uint64 Seed)
    : Player(&InPlayer), ClientWorld(&InClientWorld), Down(Conditions, 2 * Seed),
      Up(Conditions, 2 * Seed + 1) {}

UObject *FConnection::Resolve(UObject *Named, bool bOnServer) const {
    // An asset is the same on every machine.
    if (!Named->GetWorld())
        return Named;
    const auto Found = Originals.find(Named);
    UObject *Own = !bOnServer ? Copy(Named) : Found == Originals.end() ? nullptr : Found->second;
    return IsValid(Own) ? Own : nullptr;
}

void FConnection::Apply(FChannel &Channel, FValues Values) {
    for (FProperty &Property : ReplicatedProperties(*Channel.Copy)) {
        const auto Value = Values.find(Property.Name);
        if (Value == Values.end())
            continue;
        const std::vector<uint8> Before = ValueOf(Property);
        Channel.Unresolved.erase(Property.Name);
        FArchive Reader(Value->second);
        Reader.StandInResolve = [&](UObject *Named) {
            UObject *Own = Resolve(Named, false);
            if (!Own)
                Channel.Unresolved.insert(*Value);
            return Own;
        };
        Property.Serialize(Reader);
        if (Property.Notify && ValueOf(Property) != Before)
            Property.Notify();
    }
}

void FConnection::Adopt(UObject &Object, UObject &ObjectCopy) {
    Channels[&Object].Copy = &ObjectCopy;
    Originals[&ObjectCopy] = &Object;
    if (const AActor *ActorCopy = Cast<AActor>(&ObjectCopy)) {
        for (size_t Index = 0; Index < ActorCopy->StandInComponents.size(); ++Index)
            Adopt(*Cast<AActor>(&Object)->StandInComponents[Index],
                  *ActorCopy->StandInComponents[Index]);
    }
}

void FConnection::Pair(AActor &Actor, AActor &ActorCopy) {
    Adopt(Actor, ActorCopy);
    Channels[&Actor].bAwake = Actor.NetDormancy != DORM_Initial;
}

void FConnection::Wake(AActor &Actor) {
    FChannel &Channel = Channels[&Actor];
    if (!Channel.Copy || std::exchange(Channel.bAwake, true))
        return;
    Channel.Sent = ValuesOf(Actor);
    for (UActorComponent *Component : Actor.StandInComponents)
        Channels[Component].Sent = ValuesOf(*Component);
}

void FConnection::Replicate(bool bPeriodic) {
    for (AActor *Actor : Player->GetWorld()->StandInActors) {
        // Nothing comes before the player's own controller, and no other controller comes at all.
        const bool bIsDue = Actor == Player || (Copy(Player) && !Cast<AController>(Actor));
        if (!Actor->GetIsReplicated() || !bIsDue ||
            !Actor->IsNetRelevantFor(Player, Player->GetViewTarget(), FVector(0)))
            continue;
        FChannel &Channel = Channels[Actor];
        if (!Channel.Copy) {
            Channel.bAwake = true;
            Open(*Actor, [this, Actor, Transform = Actor->GetActorTransform()] {
                return SpawnCopy(*Actor, Transform);
            });
            continue;
        }
        const bool bDormant = Actor->NetDormancy >= DORM_DormantAll && !Channel.bAwake;
        if (bDormant || (!bPeriodic && !Actor->bStandInUpdateForced && !Cast<APawn>(Actor)))
            continue;
        Channel.bAwake = false;
        Update(*Actor, Channel);
        for (UActorComponent *Component : Actor->StandInComponents) {
            if (Component->GetIsReplicated() && Copy(Component))
                Update(*Component, Channel);
            else if (Component->GetIsReplicated())
                Open(*Component, [Component, Outer = Channel.Copy] {
                    return Construct(Component->StandInClass, Outer);
                });
        }
    }
    for (auto &[Original, Channel] : Channels) {
        if (bPeriodic && Original->bStandInDestroyed && IsValid(Channel.Copy) &&
            Cast<AActor>(Original) && !std::exchange(Channel.bClosed, true))
            Down.QueueReliable([Doomed = Cast<AActor>(Channel.Copy)] { Destroy(*Doomed); });
    }
    if (const ACharacter *Character = Cast<ACharacter>(Player->GetPawn()))
        Character->GetCharacterMovement()->SendClientAdjustment();
}

AActor *FConnection::SpawnCopy(AActor &Actor, const FTransform &Transform) {
    const FVector Location = Transform.GetLocation();
    const FVector Rounded(std::round(Location.X), std::round(Location.Y), std::round(Location.Z));
    AActor *Spawned =
        ClientWorld->StandInSpawn(Actor.StandInClass, Rounded, Transform.GetRotation());
    const bool bOwned = &Actor == Player || &Actor == Player->GetPawn();
    Spawned->StandInRole = bOwned ? ROLE_AutonomousProxy : ROLE_SimulatedProxy;
    Spawned->SetReplicateMovement(Actor.IsReplicatingMovement());
    if (&Actor == Player) {
        Cast<AController>(Spawned)->bStandInLocal = true;
    } else if (bOwned) {
        Copy(Player)->StandInPawn = Cast<APawn>(Spawned);
        Cast<APawn>(Spawned)->Controller = Copy(Player);
    }
    return Spawned;
}

void FConnection::Open(UObject &Object, std::function<UObject *()> Create) {
    FChannel &Channel = Channels[&Object];
    if (std::exchange(Channel.bOpening, true))
        return;
    Channel.Sent = ValuesOf(Object);
    const auto Deliver = [this, &Object, &Channel, Create, Values = Channel.Sent] {
        if (Object.bStandInDestroyed)
            return;
        Adopt(Object, *Create());
        Apply(Channel, Values);
        if (AActor *Actor = Cast<AActor>(Channel.Copy))
            BeginPlayOf(*Actor);
        else
            Cast<UActorComponent>(Channel.Copy)->RegisterComponent();
        for (auto &Waiting : Channels) {
            if (!Waiting.second.Unresolved.empty())
                Apply(Waiting.second, Waiting.second.Unresolved);
        }
    };
    constexpr size_t SpawnSize = 40;
    Down.QueueReliable(Deliver, SpawnSize);
}

void FConnection::Update(UObject &Object, FChannel &ActorChannel) {
    FChannel &Channel = Channels[&Object];
    for (const auto &Value : ValuesOf(Object)) {
        if (std::exchange(Channel.Sent[Value.first], Value.second) == Value.second)
            continue;
        ++Updates;
        Down.Queue({Value.second.size(), [this, &Channel, Value] { Apply(Channel, {Value}); },
                    [&Channel, &ActorChannel, Value] {
                        if (Channel.Sent[Value.first] == Value.second)
                            Channel.Sent.erase(Value.first);
                        ActorChannel.bAwake = true;
                    }});
    }
}

bool FConnection::SendCall(UObject &Sender, FRoute Route, const std::vector<uint8> &Arguments,
                           const FInvoke &Invoke) {
    UObject *Receiver = Resolve(&Sender, Route.bToServer);
    const UObject *Original = Route.bToServer ? Receiver : &Sender;
    if (!Receiver)
        return false;
    const UObject *Actor = Cast<AActor>(Original) ? Original : Original->StandInOuter;
    if (Actor != Player && Actor != Player->GetPawn())
        return false;
    const auto Deliver = [this, Invoke, Receiver, Route, Arguments] {
        FArchive Reader(Arguments);
        Reader.StandInResolve = [&](UObject *Named) { return Resolve(Named, Route.bToServer); };
        if (IsValid(Receiver))
            Invoke(*Receiver, Reader);
    };
    FPipe &Pipe = Route.bToServer ? Up : Down;
    Route.bReliable ? Pipe.QueueReliable(Deliver, Arguments.size())
                    : Pipe.Queue({Arguments.size(), Deliver, nullptr});
    return true;
}

} // namespace StandIn
