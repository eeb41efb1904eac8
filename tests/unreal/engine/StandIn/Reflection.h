#pragma once

// What the code from ../../tools/header_tool.py builds on.

#include <tuple>

#include "UObject/Class.h"

namespace StandIn {

template <class T> void Wire(FArchive &Ar, T &Value) {
    if constexpr (TStructOpsTypeTraits<T>::WithNetSerializer) {
        bool bSuccess = false;
        check(Value.NetSerialize(Ar, nullptr, bSuccess) && bSuccess == !Ar.IsError());
    } else {
        static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>);
        Ar.Serialize(&Value, sizeof Value);
    }
}

template <class T> void Wire(FArchive &Ar, T *&Object) {
    UObject *Named = Object;
    Ar.Serialize(&Named, sizeof(void *));
    if (Ar.IsLoading())
        Object = Named ? static_cast<T *>(Ar.StandInResolve(Named)) : nullptr;
}

template <class T> void Wire(FArchive &Ar, TObjectPtr<T> &Object) {
    T *Raw = Object;
    Wire(Ar, Raw);
    Object = Raw;
}

template <class T> void Wire(FArchive &Ar, TArray<T> &Items) {
    int32 Count = Items.Num();
    Wire(Ar, Count);
    Items.SetNumZeroed(Count);
    for (T &Item : Items)
        Wire(Ar, Item);
}

struct FProperty {
    std::string Name;
    std::function<void(FArchive &)> Serialize;
    std::function<void()> Notify;
};

struct FRoute {
    bool bToServer;
    bool bReliable;
};

/// Reads a call's arguments, and runs it on the object at the far end.
using FInvoke = std::function<void(UObject &, FArchive &)>;
void SendCall(UObject &Sender, FRoute Route, const std::vector<uint8> &Arguments, FInvoke Invoke);

template <class Object, class... Parameters>
void Call(Object &Sender, void (Object::*Body)(Parameters...), FRoute Route,
          std::decay_t<Parameters>... Arguments) {
    FArchive Writer;
    (Wire(Writer, Arguments), ...);
    SendCall(Sender, Route, Writer.StandInBytes, [Body](UObject &Receiver, FArchive &Reader) {
        const auto ReadAndRun = [&](auto... Received) {
            (Wire(Reader, Received), ...);
            check(!Reader.IsError());
            (static_cast<Object &>(Receiver).*Body)(Received...);
        };
        std::apply(ReadAndRun, std::tuple<std::decay_t<Parameters>...>());
    });
}

/// Builds the default object of every class, as loading a module does before its StartupModule.
void BuildDefaultObjects();

} // namespace StandIn
