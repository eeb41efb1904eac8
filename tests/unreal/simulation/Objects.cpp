// The bodies of the stand-in's declarations, apart from time and the network.
#include "Objects.h"

#include <list>

#include "Components/SceneComponent.h"
#include "Engine/Engine.h"
#include "Engine/GameInstance.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "HAL/PlatformProcess.h"
#include "Interfaces/IPluginManager.h"
#include "UObject/ConstructorHelpers.h"

namespace StandIn {

static std::vector<std::unique_ptr<UObject>> AllObjects;
static std::map<UClass *, UObject *> Defaults;
/// One for each constructor that is running.
static std::list<FObjectInitializer> Initializers;

static std::string Narrow(const std::u16string &Text) {
    return {Text.begin(), Text.end()};
}

void Log(FLogCategory, const TCHAR *Format, std::initializer_list<const TCHAR *> Arguments) {
    std::u16string Line = Format;
    for (const TCHAR *Argument : Arguments)
        Line.replace(Line.find(u"%s"), 2, Argument);
    Logged.push_back(Narrow(Line));
}

bool IsConstructing() {
    return !Initializers.empty();
}

UObject *Construct(UClass *Class, UObject *Outer) {
    Initializers.emplace_back();
    UObject *Object = Class->StandInNew();
    Initializers.pop_back();
    Object->StandInClass = Class;
    Object->StandInOuter = Outer;
    AllObjects.emplace_back(Object);
    return Object;
}

UObject *ConstructSubobject(UClass *Class, UObject *Outer, FName Name) {
    check(IsConstructing());
    auto &Siblings = static_cast<AActor *>(Outer)->StandInComponents;
    for (const UObject *Sibling : Siblings)
        check(!(Sibling->StandInName == Name));
    if (Initializers.back().StandInName == Name)
        Class = Initializers.back().StandInClass;
    Siblings.push_back(Cast<UActorComponent>(Construct(Class, Outer)));
    Siblings.back()->StandInName = Name;
    return Siblings.back();
}

UObject *DefaultOf(UClass *Class) {
    UObject *&Default = Defaults[Class];
    return Default ? Default : Default = Construct(Class, nullptr);
}

bool IsA(const UObject *Object, const UClass *Class) {
    const UClass *Ancestor = Object ? Object->StandInClass : nullptr;
    while (Ancestor && Ancestor != Class)
        Ancestor = Ancestor->StandInBase;
    return Ancestor != nullptr;
}

void Destroy(AActor &Actor) {
    if (Actor.bStandInDestroyed)
        return;
    Actor.StandInEndPlay();
    Actor.bStandInDestroyed = true;
    for (UActorComponent *Component : Actor.StandInComponents)
        Component->bStandInDestroyed = true;
    auto &Actors = Actor.GetWorld()->StandInActors;
    Actors.erase(std::find(Actors.begin(), Actors.end(), &Actor));
}

void FreeObjects() {
    AllObjects.clear();
    Defaults.clear();
}

} // namespace StandIn

static UEngine TheEngine;
UEngine *GEngine = &TheEngine;

const FObjectInitializer &FObjectInitializer::Get() {
    check(StandIn::IsConstructing());
    return StandIn::Initializers.back();
}

static std::vector<std::u16string> &AllNames() {
    static std::vector<std::u16string> Names = {u"None"};
    return Names;
}

FName::FName(const TCHAR *From) {
    auto &Names = AllNames();
    Index = static_cast<size_t>(std::find(Names.begin(), Names.end(), From) - Names.begin());
    if (Index == Names.size())
        Names.push_back(From);
}

FString FName::ToString() const {
    return AllNames()[Index].c_str();
}

void FString::Fill(int Value) {
    Text.replace(Text.find(u"%d"), 2, StandIn::Widen(std::to_string(Value)));
}

void FArchive::Serialize(void *Value, int64 Length) {
    uint8 *First = static_cast<uint8 *>(Value);
    const size_t Count = static_cast<size_t>(Length);
    if (!bLoading) {
        StandInBytes.insert(StandInBytes.end(), First, First + Count);
    } else if (Count > StandInBytes.size() - Offset) {
        SetError();
    } else {
        std::copy_n(StandInBytes.data() + Offset, Count, First);
        Offset += Count;
    }
}

void *FPlatformProcess::GetDllHandle(const TCHAR *Filename) {
    StandIn::RequestedDll = StandIn::Narrow(Filename);
    return StandIn::bDllExists ? &StandIn::RequestedDll : nullptr;
}

IPluginManager &IPluginManager::Get() {
    static IPluginManager Manager;
    return Manager;
}

TSharedPtr<IPlugin> IPluginManager::FindPlugin(const FString &Name) {
    return TSharedPtr<IPlugin>(new IPlugin{(std::u16string(u"Plugins/") + *Name).c_str()});
}

UGameInstance *UGameInstanceSubsystem::GetGameInstance() const {
    return Cast<UGameInstance>(StandInOuter);
}

FWorldDelegates::FOnWorldTick FWorldDelegates::OnWorldTickStart,
    FWorldDelegates::OnWorldPreActorTick, FWorldDelegates::OnWorldPostActorTick;

void FWorldDelegates::FOnWorldTick::RemoveAll(const void *Object) {
    auto &All = StandInListeners;
    All.erase(
        std::remove_if(All.begin(), All.end(), [&](auto &One) { return One.first == Object; }),
        All.end());
}

FConstPlayerControllerIterator UWorld::GetPlayerControllerIterator() const {
    FConstPlayerControllerIterator Iterator;
    for (AActor *Actor : StandInActors) {
        if (APlayerController *Player = Cast<APlayerController>(Actor))
            Iterator.StandInPlayers.push_back(Player);
    }
    return Iterator;
}

AActor *UWorld::StandInSpawn(UClass *Class, const FVector &Location, const FQuat &Rotation) {
    AActor *Actor = Cast<AActor>(StandIn::Construct(Class, this));
    if (USceneComponent *Root = Actor->GetRootComponent()) {
        Root->StandInRelative = {Rotation, Location, Root->GetComponentScale()};
        Root->UpdateComponentToWorld();
    }
    for (UActorComponent *Component : Actor->StandInComponents)
        Component->StandInRegister();
    StandInActors.push_back(Actor);
    return Actor;
}

void UActorComponent::RegisterComponent() {
    GetOwner()->StandInComponents.push_back(this);
    OnRegister();
    if (GetWorld()->IsGameWorld())
        BeginPlay();
}

AActor *UActorComponent::GetOwner() const {
    return Cast<AActor>(StandInOuter);
}

ENetRole UActorComponent::GetOwnerRole() const {
    return GetOwner()->StandInRole;
}

ENetMode UActorComponent::GetNetMode() const {
    return GetWorld()->GetNetMode();
}

void AActor::BeginPlay() {
    for (UActorComponent *Component : std::vector(StandInComponents)) {
        if (!Component->HasBegunPlay())
            Component->BeginPlay();
        check(Component->HasBegunPlay());
    }
}

void AActor::EndPlay(const EEndPlayReason::Type EndPlayReason) {
    for (UActorComponent *Component : StandInComponents) {
        Component->EndPlay(EndPlayReason);
        check(!Component->HasBegunPlay());
    }
}

ENetMode AActor::GetNetMode() const {
    return GetWorld()->GetNetMode();
}

const FTransform &AActor::GetActorTransform() const {
    return RootComponent ? RootComponent->GetComponentTransform() : FTransform::Identity;
}

FVector AActor::GetVelocity() const {
    return RootComponent ? RootComponent->ComponentVelocity : FVector::ZeroVector;
}

void AActor::SetActorScale3D(FVector NewScale3D) {
    RootComponent->SetWorldScale3D(NewScale3D);
}

void AActor::AttachToActor(AActor *ParentActor, const FAttachmentTransformRules &AttachmentRules) {
    RootComponent->AttachToComponent(ParentActor->RootComponent, AttachmentRules);
}

bool AActor::SetActorLocationAndRotation(FVector NewLocation, const FQuat &NewRotation) {
    RootComponent->SetWorldLocationAndRotation(NewLocation, NewRotation);
    return true;
}

FRotator APawn::GetControlRotation() const {
    return Controller->StandInAim;
}

bool APawn::IsLocallyControlled() const {
    return Controller && Controller->IsLocalController();
}

AActor *APlayerController::GetViewTarget() const {
    return StandInPawn ? static_cast<AActor *>(StandInPawn) : const_cast<APlayerController *>(this);
}

void APlayerController::GetPlayerViewPoint(FVector &Location, FRotator &Rotation) const {
    Location = GetViewTarget()->GetActorLocation();
    Rotation = StandInAim;
}
