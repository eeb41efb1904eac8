#pragma once

#include <functional>
#include <vector>

namespace StandIn {

template <class... Parameters> class TEvent {
public:
    void Broadcast(Parameters... Arguments) const {
        for (size_t Index = 0; Index < StandInListeners.size(); ++Index)
            StandInListeners[Index].second(Arguments...);
    }
    template <class T> void AddUniqueDynamic(T *Object, void (T::*Method)(Parameters...)) {
        for (const auto &Listener : StandInListeners) {
            if (Listener.first == Object)
                return;
        }
        StandInListeners.emplace_back(
            Object, [=](Parameters... Arguments) { (Object->*Method)(Arguments...); });
    }
    /// As a Blueprint binds it.
    void StandInBind(std::function<void(Parameters...)> Listener) {
        StandInListeners.emplace_back(nullptr, Listener);
    }

    std::vector<std::pair<const void *, std::function<void(Parameters...)>>> StandInListeners;
};

} // namespace StandIn

#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(Name) using Name = StandIn::TEvent<>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, A, NameA, B, NameB)                     \
    using Name = StandIn::TEvent<A, B>
