// Movers that serve stops: lifts, doors and trams.
#pragma once

#include "motion.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using LiftConfig = Defaults<tl_lift_config, tl_lift_config_init>;
using LiftStatus = Sized<tl_lift_status>;
using LiftEvent = Sized<tl_lift_event>;

/// Every machine makes the same one, advances it in each frame and polls its events. The server
/// serves it and replicates `state()`.
class Lift : public Owner<tl_lift, tl_lift_destroy> {
public:
    /// `stops` are rising values: heights, distances along a path, or 0 and 1 for a door.
    static Result<Lift> create(Span<const double> stops, const LiftConfig &config = {},
                               const TripConfig &trip = {}) {
        return detail::create<Lift>([&](auto *to) {
            return tl_lift_create(&config, &trip, stops.data(), stops.size(), to);
        });
    }

    /// Begins a frame, in which it is drawn at `server_time`. No value until there is a state.
    Result<LiftStatus> advance(const tl_frame &frame, double server_time) {
        return detail::find(
            LiftStatus(),
            [&](auto *to) { return tl_lift_advance(handle(), &frame, server_time, to); },
            TL_LIFT_WAITING);
    }
    /// The next departure or arrival. No value if there is none.
    Result<LiftEvent> poll_event() {
        return detail::find(
            LiftEvent(), [&](auto *to) { return tl_lift_poll_event(handle(), to); },
            TL_LIFT_NO_EVENT);
    }

    /// On the server, in each frame. Unless it gives `TL_MOTION_UNCHANGED`, replicate the state.
    Status serve(double server_time, double start) {
        return Status(tl_lift_serve(handle(), server_time, start));
    }
    /// Asks for a stop in its turn.
    Status call(int32_t stop_index) { return Status(tl_lift_call(handle(), stop_index)); }
    /// Goes straight to a stop, even under way or held.
    Status send(double server_time, double start, int32_t stop_index) {
        return Status(tl_lift_send(handle(), server_time, start, stop_index));
    }
    Status stop(double server_time, double start) {
        return Status(tl_lift_stop(handle(), server_time, start));
    }
    Status set_held(bool holds) { return Status(tl_lift_set_held(handle(), holds ? 1 : 0)); }
    bool is_held() const {
        uint32_t held = 0;
        return Status(tl_lift_get_held(handle(), &held)) && held != 0;
    }
    Status set_trip(const TripConfig &trip) { return Status(tl_lift_set_trip(handle(), &trip)); }
    Result<TripConfig> trip() const {
        return detail::read<TripConfig>([&](auto *to) { return tl_lift_get_trip(handle(), to); });
    }

    /// What to replicate, and to sample for the true motion at any time.
    Result<Mover> state() const {
        return detail::read<Mover>([&](auto *to) { return tl_lift_get_state(handle(), to); });
    }
    Status receive(const tl_mover &incoming) {
        return Status(tl_lift_receive(handle(), &incoming));
    }
};

} // namespace tickline

#pragma pop_macro("Status")
