// Local time, ticks and frames.
#pragma once

#include "handle.hpp"

namespace tickline {

/// A local time: seconds on a monotonic clock that keeps counting while the machine is suspended.
inline double now() {
    return tl_now();
}

/// The tick nearest to `reference` with these low bits.
inline int64_t unwrap_tick16(uint16_t wire, int64_t reference) {
    return tl_tick_unwrap16(wire, reference);
}
inline int64_t unwrap_tick32(uint32_t wire, int64_t reference) {
    return tl_tick_unwrap32(wire, reference);
}

/// `ticks` in every `divisor` seconds.
struct TickRate {
    uint32_t ticks = 60;
    uint32_t divisor = 1;

    /// The server time at which `tick` falls due.
    Result<double> time_of(int64_t tick) const {
        return detail::read<double>(
            [&](auto *to) { return tl_tick_to_time(ticks, divisor, tick, to); });
    }
    /// The last tick due at `time`.
    Result<int64_t> tick_at(double time) const {
        return detail::read<int64_t>(
            [&](auto *to) { return tl_tick_from_time(ticks, divisor, time, to); });
    }
};

/// Consecutive ticks, for a range-based `for`.
struct TickRange {
    struct Iterator {
        int64_t tick;

        int64_t operator*() const { return tick; }
        Iterator &operator++() {
            ++tick;
            return *this;
        }
        bool operator!=(Iterator other) const { return tick != other.tick; }
    };

    int64_t first = 0;
    uint32_t count = 0;

    Iterator begin() const { return {first}; }
    Iterator end() const { return {first + count}; }
};

/// What a player was looking at.
using View = tl_view;

/// The times and ticks of one frame.
struct Frame : Sized<tl_frame> {
    /// Whether the server's times are usable.
    bool started() const { return (flags & TL_FRAME_STARTED) != 0; }
    bool settled() const { return (flags & TL_FRAME_SETTLED) != 0; }
    bool jumped() const { return (flags & TL_FRAME_JUMPED) != 0; }
    /// The ticks to simulate now.
    TickRange ticks() const { return {first_tick, tick_count}; }
    /// The ticks to sample an input for now.
    TickRange input_ticks() const { return {first_input_tick, input_tick_count}; }
    /// For games that send the view in their own packets.
    View view() const { return {render_time, view_from_time, view_to_time}; }
};

} // namespace tickline
