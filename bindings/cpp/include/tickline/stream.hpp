// One remote entity with a clock of its own.
#pragma once

#include "clock.hpp"
#include "interpolator.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using StreamConfig = Defaults<tl_stream_config, tl_stream_config_init>;

/// Push each snapshot, and sample once a frame.
template <class T> class Stream : public Owner<tl_stream, tl_stream_destroy> {
public:
    static Result<Stream> create(const Layout<T> &layout, const StreamConfig &config = {}) {
        return detail::create<Stream>(
            [&](auto *to) { return tl_stream_create(&config, layout.handle(), to); });
    }
    static Result<Stream> create(Span<const Field<T>> fields, const StreamConfig &config = {}) {
        return detail::create_from_fields<Stream>(fields, config);
    }
    Status clear() { return Status(tl_stream_clear(handle())); }
    Status set_policy(const DelayPolicy &policy) {
        return Status(tl_stream_set_policy(handle(), &policy));
    }

    /// Takes a snapshot that came at local time `arrival`, and that its sender stamped `time`.
    Status push(double arrival, double time, const T &payload, uint32_t flags = 0) {
        return Status(tl_stream_push(handle(), arrival, time, flags, &payload, sizeof(T)));
    }
    /// Moves playback on, and gives what to draw. No value before the first snapshot.
    Result<T> sample(double local_time) {
        return detail::read_payload<T>(
            [&](auto *to) { return tl_stream_sample(handle(), local_time, to, sizeof(T)); },
            TL_SAMPLE_ABSENT);
    }
    Result<Bracket<T>> bracket() const {
        return detail::read<Bracket<T>>(
            [&](auto *to) {
                return tl_stream_get_bracket(handle(), to, &to->from, &to->to, sizeof(T));
            },
            TL_SAMPLE_ABSENT);
    }

    Result<Frame> frame() const {
        return detail::read<Frame>([&](auto *to) { return tl_stream_get_frame(handle(), to); });
    }
    Result<InterpolatorStats> stats() const {
        return detail::read<InterpolatorStats>(
            [&](auto *to) { return tl_stream_get_stats(handle(), to); });
    }
    Result<ClockStats> clock_stats() const {
        return detail::read<ClockStats>(
            [&](auto *to) { return tl_stream_get_clock_stats(handle(), to); });
    }
};

} // namespace tickline

#pragma pop_macro("Status")
