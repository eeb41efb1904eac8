// The network clock.
#pragma once

#include "span.hpp"
#include "time.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using ClockConfig = Defaults<tl_clock_config, tl_clock_config_init>;
using DelayPolicy = Defaults<tl_delay_policy, tl_delay_policy_init>;
using InputDelay = Defaults<tl_input_delay, tl_input_delay_init>;
using ClockStats = Sized<tl_clock_stats>;

/// Gives each frame its times and ticks. Feed it what arrives, then call `advance`.
class Clock : public Owner<tl_clock, tl_clock_destroy> {
public:
    static Result<Clock> create(const ClockConfig &config = {}) {
        return detail::create<Clock>([&](auto *to) { return tl_clock_create(&config, to); });
    }
    /// The clock of a server or host, whatever the config's role.
    static Result<Clock> create_authority(ClockConfig config = {}) {
        config.role = TL_CLOCK_ROLE_AUTHORITY;
        return create(config);
    }
    Status clear() { return Status(tl_clock_clear(handle())); }

    /// Begins a frame at a local time.
    Result<Frame> advance(double local_time) {
        return detail::read<Frame>(
            [&](auto *to) { return tl_clock_advance(handle(), local_time, to); });
    }
    /// The last frame again.
    Result<Frame> frame() const {
        return detail::read<Frame>([&](auto *to) { return tl_clock_get_frame(handle(), to); });
    }

    /// Like every feed, it gives `TL_OK`, `TL_CLOCK_REJECTED` or `TL_CLOCK_RESET`.
    Status feed_snapshot(double arrival, double server_time, uint32_t flags = 0) {
        return Status(tl_clock_feed_snapshot(handle(), arrival, server_time, flags));
    }
    /// For datagram `index` of the `count` that carry one stamp.
    Status feed_snapshot_part(double arrival, double server_time, uint32_t index, uint32_t count,
                              uint32_t flags = 0) {
        return Status(
            tl_clock_feed_snapshot_part(handle(), arrival, server_time, flags, index, count));
    }
    Status feed_echo(double arrival, double left, double arrived, double sent) {
        return Status(tl_clock_feed_echo(handle(), arrival, left, arrived, sent));
    }
    Status feed_session(double arrival, uint32_t server_session, TickRate rate) {
        return Status(
            tl_clock_feed_session(handle(), arrival, server_session, rate.ticks, rate.divisor));
    }
    Status feed_pong(double arrival, Bytes pong) {
        return Status(tl_clock_feed_pong(handle(), arrival, pong.data(), pong.size()));
    }

    /// A buffer of `TL_MAX_PING_SIZE` bytes holds any ping or pong.
    Result<Bytes> write_ping(double local_time, Buffer ping) {
        return detail::write(ping, [&](auto *to) {
            return tl_clock_write_ping(handle(), local_time, ping.data(), ping.size(), to);
        });
    }
    Result<Bytes> write_pong(double arrival, double local_time, Bytes ping, Buffer pong) {
        return detail::write(pong, [&](auto *to) {
            return tl_clock_write_pong(handle(), arrival, local_time, ping.data(), ping.size(),
                                       pong.data(), pong.size(), to);
        });
    }

    /// No value while the clock is not ready.
    Result<double> server_time_at(double local_time) const {
        return detail::read<double>(
            [&](auto *to) { return tl_clock_server_time_at(handle(), local_time, to); },
            TL_CLOCK_NOT_READY);
    }
    /// The server time at which a packet sent now should arrive. No value before the first echo.
    Result<double> arrival_time(double local_time) const {
        return detail::read<double>(
            [&](auto *to) { return tl_clock_arrival_time(handle(), local_time, to); },
            TL_CLOCK_NOT_READY);
    }

    Status set_render_policy(const DelayPolicy &policy) {
        return Status(tl_clock_set_render_policy(handle(), &policy));
    }
    Status set_input_policy(const DelayPolicy &policy) {
        return Status(tl_clock_set_input_policy(handle(), &policy));
    }
    Status set_input_delay(const InputDelay &delay) {
        return Status(tl_clock_set_input_delay(handle(), &delay));
    }
    Result<DelayPolicy> render_policy() const {
        return detail::read<DelayPolicy>(
            [&](auto *to) { return tl_clock_get_render_policy(handle(), to); });
    }
    Result<DelayPolicy> input_policy() const {
        return detail::read<DelayPolicy>(
            [&](auto *to) { return tl_clock_get_input_policy(handle(), to); });
    }
    Result<InputDelay> input_delay() const {
        return detail::read<InputDelay>(
            [&](auto *to) { return tl_clock_get_input_delay(handle(), to); });
    }

    Result<uint32_t> session() const {
        return detail::read<uint32_t>([&](auto *to) { return tl_clock_get_session(handle(), to); });
    }
    Result<TickRate> tick_rate() const {
        return detail::read<TickRate>(
            [&](auto *to) { return tl_clock_get_tick_rate(handle(), &to->ticks, &to->divisor); });
    }
    Result<ClockStats> stats() const {
        return detail::read<ClockStats>([&](auto *to) { return tl_clock_get_stats(handle(), to); });
    }

    /// Moves the next part of the event log into `text`. The part is empty at the end.
    Result<Span<char>> read_log(Span<char> text) {
        return detail::list(text, [&](auto *to) {
            return tl_clock_read_log(handle(), text.data(), text.size(), to);
        });
    }
};

} // namespace tickline

#pragma pop_macro("Status")
