// A player's inputs, on the client and on the server.
#pragma once

#include "clock.hpp"
#include "members.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using InputConfig = Defaults<tl_input_config, tl_input_config_init>;
using InputClientStats = Sized<tl_input_client_stats>;
using InputServerStats = Sized<tl_input_server_stats>;
using InputInfo = Sized<tl_input_info>;

/// A part of the input `T` that needs more than its last value: `held`, `press`, `aim` or `delta`.
template <class T> struct InputField : Defaults<tl_input_field, tl_input_field_init> {
    InputField() = default;
    /// A field of a base class.
    template <class Base, detail::If<std::is_base_of_v<Base, T>> = 0>
    InputField(const InputField<Base> &inherited) : Defaults(inherited), fault(inherited.fault) {
        offset += detail::offset_of_base<T, Base>();
    }

    /// What is wrong with it that only its C++ types show, or null.
    const char *fault = nullptr;
};

namespace detail {

template <class Member, class T>
InputField<T> input_field(Member T::*member, uint32_t kind, uint32_t count) {
    InputField<T> made;
    made.kind = kind;
    made.offset = detail::offset_of<T>(member);
    made.count = count;
    return made;
}

template <class Member, class T>
InputField<T> buttons(Member T::*member, uint32_t kind, uint64_t mask) {
    static_assert(std::is_integral_v<Member> || std::is_enum_v<Member>,
                  "buttons are the bits of an integer");
    InputField<T> made = detail::input_field(member, kind, 1);
    const uint64_t all = std::is_same_v<Member, bool> ? 1 : UINT64_MAX >> (64 - 8 * sizeof(Member));
    made.mask = mask & all;
    if (mask != UINT64_MAX && made.mask != mask)
        made.fault = "mask: it has a bit that its member does not";
    return made;
}

/// Refuses fields with a fault that the library cannot see.
template <class T> Status input_fields_status(Span<const InputField<T>> fields) {
    for (const InputField<T> &field : fields) {
        if (field.fault)
            return Status(TL_ERROR_ARGUMENT, field.fault);
    }
    return Status();
}

/// Creates either end of an input stream.
template <class Object, class T, class Create>
Result<Object> create_inputs(Create call, Span<const InputField<T>> fields,
                             const InputConfig &config) {
    if (const Status checked = detail::input_fields_status(fields); checked.failed())
        return Result<Object>(checked);
    return detail::create<Object>([&](auto *to) {
        return call(&config, detail::payload_size<T>(), fields.data(), fields.size(),
                    sizeof(InputField<T>), to);
    });
}

} // namespace detail

/// Buttons that count while they are down: the bits of `mask`, and by default all.
template <class Member, class T> InputField<T> held(Member T::*member, uint64_t mask = UINT64_MAX) {
    return detail::buttons(member, TL_INPUT_FIELD_HELD, mask);
}

/// One-shot buttons, each set in one tick for each time that it goes down.
template <class Member, class T>
InputField<T> press(Member T::*member, uint64_t mask = UINT64_MAX) {
    return detail::buttons(member, TL_INPUT_FIELD_PRESS, mask);
}

/// What belongs with the view of a press, such as the direction of a shot.
template <class Member, class T> InputField<T> aim(Member T::*member) {
    return detail::input_field(member, TL_INPUT_FIELD_AIM, sizeof(Member));
}

/// Numbers that add up over the frames of a tick, such as mouse movement.
template <class Member, class T> InputField<T> delta(Member T::*member) {
    using Number = typename Numbers<Member>::Number;
    constexpr bool real = std::is_floating_point_v<Number>;
    static_assert(std::is_signed_v<Number> && sizeof(Number) <= (real ? 8 : 4),
                  "a delta is made of float, double or signed integers of 8 to 32 bits");
    constexpr uint32_t reals[] = {TL_INPUT_FIELD_DELTA_F32, TL_INPUT_FIELD_DELTA_F64};
    constexpr uint32_t integers[] = {TL_INPUT_FIELD_DELTA_I8, TL_INPUT_FIELD_DELTA_I16,
                                     TL_INPUT_FIELD_DELTA_I32};
    if constexpr (real)
        return detail::input_field(member, reals[sizeof(Number) / 8], Numbers<Member>::count);
    else
        return detail::input_field(member, integers[sizeof(Number) / 2], Numbers<Member>::count);
}

/// Floats that are rounded to `1 / steps_per_unit` as the input is committed, and then cost fewer
/// bytes. They may also be listed as `aim` or `delta`.
template <class Member, class T>
InputField<T> quantized(Member T::*member, uint64_t steps_per_unit) {
    using Number = typename Numbers<Member>::Number;
    static_assert(std::is_same_v<Number, float> || std::is_same_v<Number, double>,
                  "only float and double can be quantized");
    constexpr uint32_t kinds[] = {TL_INPUT_FIELD_QUANTIZED_F32, TL_INPUT_FIELD_QUANTIZED_F64};
    InputField<T> made =
        detail::input_field(member, kinds[sizeof(Number) / 8], Numbers<Member>::count);
    made.mask = steps_per_unit;
    return made;
}

/// An input, and what the player was looking at.
template <class T> struct TickInput {
    T input = detail::zeroed<T>();
    View view{};
};

/// An input on the server, with all that a `RewindQuery` needs.
template <class T> struct TakenInput : TickInput<T> { InputInfo info; };

/// Folds the player's frames into one input a tick, keeps those, and packs them for the server.
template <class T> class InputClient : public Owner<tl_input_client, tl_input_client_destroy> {
public:
    static Result<InputClient> create(Span<const InputField<T>> fields = {},
                                      const InputConfig &config = {}) {
        return detail::create_inputs<InputClient>(tl_input_client_create, fields, config);
    }
    Status clear() { return Status(tl_input_client_clear(handle())); }

    /// Call it once every frame, before simulating.
    Status offer(const tl_frame &frame, const T &input) {
        return Status(tl_input_client_offer(handle(), &frame, &input, sizeof(T)));
    }
    /// For an input that was aimed at another picture than this frame's, such as the last one's.
    Status offer(const tl_frame &frame, const tl_view &view, const T &input) {
        return Status(tl_input_client_offer_with_view(handle(), &frame, &view, &input, sizeof(T)));
    }
    /// The input so far, which the next tick would get now.
    Result<TickInput<T>> peek() const {
        return detail::read<TickInput<T>>([&](auto *to) {
            return tl_input_client_peek(handle(), &to->input, sizeof(T), &to->view);
        });
    }
    Result<TickInput<T>> get(int64_t tick) const {
        return detail::read<TickInput<T>>([&](auto *to) {
            return tl_input_client_get(handle(), tick, &to->input, sizeof(T), &to->view);
        });
    }

    Result<Bytes> pack(Clock &clock, double local_time, Buffer packet) {
        return detail::write(packet, [&](auto *to) {
            return tl_input_client_pack(handle(), clock.handle(), local_time, packet.data(),
                                        packet.size(), to);
        });
    }
    /// Takes in an acknowledgement, and feeds `clock` with it. Like every feed, it gives `TL_OK`,
    /// `TL_CLOCK_REJECTED` or `TL_CLOCK_RESET`.
    Status receive(Clock &clock, double arrival, Bytes packet) {
        return Status(tl_input_client_receive(handle(), clock.handle(), arrival, packet.data(),
                                              packet.size()));
    }

    Result<InputClientStats> stats() const {
        return detail::read<InputClientStats>(
            [&](auto *to) { return tl_input_client_get_stats(handle(), to); });
    }
};

/// Receives one client's inputs and hands out one a tick.
template <class T> class InputServer : public Owner<tl_input_server, tl_input_server_destroy> {
public:
    /// Give it the client's fields and config. Packets made with other fields are refused.
    static Result<InputServer> create(Span<const InputField<T>> fields = {},
                                      const InputConfig &config = {}) {
        return detail::create_inputs<InputServer>(tl_input_server_create, fields, config);
    }
    Status clear() { return Status(tl_input_server_clear(handle())); }

    Status receive(const Clock &clock, double arrival, Bytes packet) {
        return Status(tl_input_server_receive(handle(), clock.handle(), arrival, packet.data(),
                                              packet.size()));
    }
    /// Takes the new inputs of the host's own player.
    Status receive_local(const Clock &clock, double local_time, InputClient<T> &client) {
        return Status(
            tl_input_server_receive_local(handle(), clock.handle(), local_time, client.handle()));
    }
    /// The input to simulate `tick` with. Ticks must rise from call to call.
    Result<TakenInput<T>> take(const Clock &clock, int64_t tick) {
        return detail::read<TakenInput<T>>([&](auto *to) {
            return tl_input_server_take(handle(), clock.handle(), tick, &to->input, sizeof(T),
                                        &to->view, &to->info);
        });
    }
    /// Writes an acknowledgement, of up to `TL_INPUT_MAX_ACK_SIZE` bytes.
    Result<Bytes> pack(const Clock &clock, double local_time, Buffer packet) {
        return detail::write(packet, [&](auto *to) {
            return tl_input_server_pack(handle(), clock.handle(), local_time, packet.data(),
                                        packet.size(), to);
        });
    }

    Result<InputServerStats> stats() const {
        return detail::read<InputServerStats>(
            [&](auto *to) { return tl_input_server_get_stats(handle(), to); });
    }
};

} // namespace tickline

#pragma pop_macro("Status")
