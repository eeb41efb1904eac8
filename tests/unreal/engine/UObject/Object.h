#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "UObject/WeakObjectPtr.h"

class FLifetimeProperty;
class UObject;
class UWorld;

class UClass {
public:
    UClass *StandInBase;
    UObject *(*StandInNew)();
};

class FObjectInitializer {
public:
    static const FObjectInitializer &Get();
    template <class T> const FObjectInitializer &SetDefaultSubobjectClass(FName Name) const {
        // The most derived class speaks first, and wins.
        if (!StandInClass) {
            StandInName = Name;
            StandInClass = T::StaticClass();
        }
        return *this;
    }

    mutable FName StandInName;
    mutable UClass *StandInClass = nullptr;
};

namespace StandIn {
struct FProperty;
/// Objects are kept until the test ends, and only marked when they are destroyed.
UObject *Construct(UClass *Class, UObject *Outer);
UObject *ConstructSubobject(UClass *Class, UObject *Outer, FName Name);
bool IsA(const UObject *Object, const UClass *Class);
UObject *DefaultOf(UClass *Class);

template <class T> UObject *New() {
    if constexpr (std::is_constructible_v<T, const FObjectInitializer &>)
        return new T(FObjectInitializer::Get());
    else
        return new T;
}
} // namespace StandIn

class UObject {
public:
    UObject() = default;
    UObject(const UObject &) = delete;
    virtual ~UObject() = default;

    static UClass *StaticClass() { return nullptr; }
    virtual UWorld *GetWorld() const { return StandInOuter ? StandInOuter->GetWorld() : nullptr; }
    virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty> &) const {}
    FName GetFName() const { return StandInName; }
    FString GetPathName() const { return StandInName.ToString(); }
    template <class T> T *CreateDefaultSubobject(FName Name) {
        return static_cast<T *>(StandIn::ConstructSubobject(T::StaticClass(), this, Name));
    }

    virtual void StandInListProperties(std::vector<StandIn::FProperty> &) {}
    UClass *StandInClass = nullptr;
    UObject *StandInOuter = nullptr;
    /// Only default subobjects have one.
    FName StandInName;
    bool bStandInDestroyed = false;
};

template <class T> T *NewObject(UObject *Outer) {
    return static_cast<T *>(StandIn::Construct(T::StaticClass(), Outer));
}

template <class T> T *Cast(UObject *Object) {
    return StandIn::IsA(Object, T::StaticClass()) ? static_cast<T *>(Object) : nullptr;
}

template <class T> const T *Cast(const UObject *Object) {
    return Cast<T>(const_cast<UObject *>(Object));
}

template <class T> T *GetMutableDefault() {
    return static_cast<T *>(StandIn::DefaultOf(T::StaticClass()));
}

template <class T> const T *GetDefault() {
    return GetMutableDefault<T>();
}

inline bool IsValid(const UObject *Object) {
    return Object && !Object->bStandInDestroyed;
}

template <class T> struct TObjectPtr {
    TObjectPtr(T *From = nullptr) : Pointer(From) {}
    template <class U> TObjectPtr(const TObjectPtr<U> &From) : Pointer(From.Get()) {}
    T *Get() const { return Pointer; }
    operator T *() const { return Pointer; }
    T *operator->() const { return Pointer; }
    T &operator*() const { return *Pointer; }

private:
    T *Pointer;
};
