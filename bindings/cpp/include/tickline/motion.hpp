// Motion that every machine works out from a small replicated state. Orders are given on the
// server, at its present `server_time`, and take effect at `start`, which may be no earlier. Every
// time here is a server time from a frame, never `now()`. Replicate a state's bytes as they are.
#pragma once

#include "handle.hpp"
#include "span.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using ScheduleConfig = Defaults<tl_schedule_config, tl_schedule_config_init>;
using TripConfig = Defaults<tl_trip_config, tl_trip_config_init>;

/// The seconds over which late news is blended in. A call takes up to 10.
inline constexpr double default_blend_time = 0.25;

/// The earliest start of which clients with these round trips hear in time.
inline Result<double> schedule_start(double server_time, Span<const double> round_trips,
                                     const ScheduleConfig &config = {}) {
    return detail::read<double>([&](auto *to) {
        return tl_schedule_start(&config, server_time, round_trips.data(), round_trips.size(), to);
    });
}

/// One client's distance from one true motion. Assign a new one after a reset of the clock.
struct MotionBlend : tl_motion_blend {
    MotionBlend() : tl_motion_blend{} {}
};

/// Where the clock stood when one state last followed it.
struct MotionTimeline : tl_motion_timeline {
    MotionTimeline() : tl_motion_timeline{} {}
};

struct MotionSample : Sized<tl_motion_sample> {
    /// Whether it has come to rest with no order left.
    bool finished() const { return (flags & TL_MOTION_FLAG_FINISHED) != 0; }
    bool blending() const { return (flags & TL_MOTION_FLAG_BLENDING) != 0; }
};

/// One eased number, which at first rests at 0.
struct Mover : tl_mover {
    Mover() : tl_mover{} {}
    static Result<Mover> resting_at(double value) {
        return detail::read<Mover>([&](auto *to) { return tl_mover_init(to, value); });
    }

    Status send(double server_time, double start, double target, const TripConfig &trip = {}) {
        return Status(tl_mover_send(this, &trip, server_time, start, target));
    }
    Status stop(double server_time, double start) {
        return Status(tl_mover_stop(this, server_time, start));
    }

    /// The true motion, to simulate and rewind with.
    Result<MotionSample> sample(double server_time) const {
        return detail::read<MotionSample>(
            [&](auto *to) { return tl_mover_sample(this, nullptr, server_time, to); });
    }
    /// The motion to draw, which glides onto the true one after late news.
    Result<MotionSample> sample(double server_time, const tl_motion_blend &blend) const {
        return detail::read<MotionSample>(
            [&](auto *to) { return tl_mover_sample(this, &blend, server_time, to); });
    }
    /// Takes the server's state, at the time being drawn.
    Status receive(const tl_mover &incoming, tl_motion_blend &blend, double server_time,
                   double blend_time = default_blend_time) {
        return Status(tl_mover_receive(this, &blend, &incoming, server_time, blend_time));
    }
    /// Outlasts a reset or a new clock. A client passes the last state that arrived.
    Status follow(const tl_frame &frame, tl_motion_timeline &timeline,
                  tl_motion_blend *blend = nullptr, const tl_mover *received = nullptr) {
        return Status(tl_mover_follow(this, blend, &timeline, &frame, received));
    }
};

/// A signed distance along a track, which at first stands at 0.
struct Train : tl_train {
    Train() : tl_train{} {}
    static Result<Train> passing(double server_time, double distance, double speed = 0) {
        return detail::read<Train>(
            [&](auto *to) { return tl_train_init(to, server_time, distance, speed); });
    }

    Status accelerate(double server_time, double start, double speed, double acceleration) {
        return Status(tl_train_accelerate(this, server_time, start, speed, acceleration));
    }
    Status brake(double server_time, double start, double braking) {
        return Status(tl_train_brake(this, server_time, start, braking));
    }
    Status stop_at(double server_time, double start, double distance, double top_speed,
                   double acceleration, double braking) {
        return Status(
            tl_train_stop_at(this, server_time, start, distance, top_speed, acceleration, braking));
    }
    /// Jumps to `distance` and a steady `speed`.
    Status place(double server_time, double start, double distance, double speed = 0) {
        return Status(tl_train_place(this, server_time, start, distance, speed));
    }

    /// The true motion, to simulate and rewind with.
    Result<MotionSample> sample(double server_time) const {
        return detail::read<MotionSample>(
            [&](auto *to) { return tl_train_sample(this, nullptr, server_time, to); });
    }
    /// The motion to draw, which glides onto the true one after late news.
    Result<MotionSample> sample(double server_time, const tl_motion_blend &blend) const {
        return detail::read<MotionSample>(
            [&](auto *to) { return tl_train_sample(this, &blend, server_time, to); });
    }
    /// Takes the server's state, at the time being drawn.
    Status receive(const tl_train &incoming, tl_motion_blend &blend, double server_time,
                   double blend_time = default_blend_time) {
        return Status(tl_train_receive(this, &blend, &incoming, server_time, blend_time));
    }
    /// Outlasts a reset or a new clock. A client passes the last state that arrived.
    Status follow(const tl_frame &frame, tl_motion_timeline &timeline,
                  tl_motion_blend *blend = nullptr, const tl_train *received = nullptr) {
        return Status(tl_train_follow(this, blend, &timeline, &frame, received));
    }
};

struct GameTimeSample {
    double time = 0;
    /// Game seconds in a second.
    double speed = 0;
};

/// A game clock that can be paused and slowed. At first it is server time.
struct GameTime : tl_game_time {
    GameTime() : tl_game_time{} {}
    static Result<GameTime> reading(double server_time, double game_time, double speed = 1) {
        return detail::read<GameTime>(
            [&](auto *to) { return tl_game_time_init(to, server_time, game_time, speed); });
    }

    Status set_speed(double server_time, double start, double speed) {
        return Status(tl_game_time_set_speed(this, server_time, start, speed));
    }

    Result<GameTimeSample> sample(double server_time) const {
        return detail::read<GameTimeSample>([&](auto *to) {
            return tl_game_time_sample(this, nullptr, server_time, &to->time, &to->speed);
        });
    }
    /// The game time to draw, which neither jumps nor runs backwards after late news.
    Result<GameTimeSample> sample(double server_time, const tl_motion_blend &blend) const {
        return detail::read<GameTimeSample>([&](auto *to) {
            return tl_game_time_sample(this, &blend, server_time, &to->time, &to->speed);
        });
    }
    /// When the game clock first reads `game_time`. No value if a pause keeps it from that.
    Result<double> to_server_time(double game_time) const {
        return detail::read<double>(
            [&](auto *to) { return tl_game_time_to_server_time(this, game_time, to); },
            TL_MOTION_NEVER);
    }
    /// Takes the server's state, at the time being drawn.
    Status receive(const tl_game_time &incoming, tl_motion_blend &blend, double server_time,
                   double blend_time = default_blend_time) {
        return Status(tl_game_time_receive(this, &blend, &incoming, server_time, blend_time));
    }
    /// Outlasts a reset or a new clock. A client passes the last state that arrived.
    Status follow(const tl_frame &frame, tl_motion_timeline &timeline,
                  tl_motion_blend *blend = nullptr, const tl_game_time *received = nullptr) {
        return Status(tl_game_time_follow(this, blend, &timeline, &frame, received));
    }
};

} // namespace tickline

#pragma pop_macro("Status")
