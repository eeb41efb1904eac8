// What servers and clients both answer with: events, ticks and facts about entities.
#pragma once

#include "schema.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

/// The game's own number for a client, as an argument.
using ClientId = EntityId;
using EntityInfo = Sized<tl_entity_info>;

/// One step for the game to simulate.
struct Tick : Sized<tl_tick> {
    /// It has been simulated before, so play no sounds or effects.
    bool is_replay() const { return (flags & TL_TICK_REPLAY) != 0; }
    /// It is the first after a correction, so a physics engine must load every predicted state.
    bool is_rollback() const { return (flags & TL_TICK_ROLLBACK) != 0; }
    /// It is simulated only to be drawn.
    bool is_partial() const { return (flags & TL_TICK_PARTIAL) != 0; }
};

/// Something that has happened.
struct NetEvent : Sized<tl_net_event> {
    /// In the buffer that `poll_event` was given.
    Bytes data;

    /// The data of one of the game's events. No value for any other event.
    template <class T> Result<T> as(EventKind<T> wanted) const {
        return read<T>(what == TL_NET_EVENT_GAME && kind == wanted.number());
    }
    /// The first state of a spawn. No value for any other event, or if the state did not fit.
    template <class T> Result<T> as_spawn(Kind<T> wanted) const {
        return read<T>(what == TL_NET_EVENT_SPAWNED && kind == wanted.number());
    }

private:
    template <class T> Result<T> read(bool is_wanted) const {
        constexpr bool is_bytes = std::is_same_v<T, Bytes>;
        // A client may send less than a kind's limit.
        if (!is_wanted || (!is_bytes && data.size() != sizeof(T)))
            return Result<T>(Status::miss(TL_OK));
        T value = detail::zeroed<T>();
        if constexpr (is_bytes)
            value = data;
        else
            std::memcpy(static_cast<void *>(&value), data.data(), sizeof value);
        return Result<T>(Status(), std::move(value));
    }
};

namespace detail {

/// The bytes of a game's struct. `Bytes` stand for themselves, for layouts made at run time.
template <class T> Bytes bytes_of(const T &value) {
    static_assert(!std::is_pointer_v<T>, "pass the struct itself, not a pointer to it");
    if constexpr (std::is_same_v<T, Bytes> || std::is_same_v<T, Buffer>)
        return Bytes(value.data(), value.size());
    else
        return Bytes(&value, detail::payload_size<T>());
}

/// Reads an entity's state with `call(state, size)`.
template <class T, class Call> Result<T> find_state(Call call) {
    return detail::find(
        zeroed<T>(), [&](T *to) { return call(to, detail::payload_size<T>()); }, TL_ENTITY_ABSENT);
}

template <class Raw, class Call> Result<NetEvent> poll_event(Call call, Raw handle, Buffer data) {
    const auto poll = [&](NetEvent *to) {
        const int32_t status = call(handle, to, data.data(), data.size());
        to->data = Bytes(data.data(), to->data_size);
        return status;
    };
    return detail::find(NetEvent(), poll, TL_NO_MORE);
}

/// The part of `buffer` that `call(packet, capacity, length)` fills, unless no packet is due.
template <class Call> Result<Bytes> poll_packet(Buffer buffer, Call call) {
    const auto poll = [&](Bytes *to) {
        uint32_t filled = 0;
        const int32_t status = call(buffer.data(), buffer.size(), &filled);
        *to = Bytes(buffer.data(), filled);
        return status;
    };
    return detail::find(Bytes(), poll, TL_NO_MORE);
}

} // namespace detail

} // namespace tickline

#pragma pop_macro("Status")
