// Elevators and doors. Every machine makes the same one. The server gives the orders, at its
// present `server_time` and for a `start` from `schedule_start`, and replicates `state()`.
// Every time here is a server time from a frame, never `now()`.
#pragma once

#include <limits>

#include "motion.hpp"
#include "path.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

/// What an elevator and a door share: a replicated mover, and a client's blend onto it.
class Platform {
public:
    /// What to replicate. Its `revision` rises with every change.
    const Mover &state() const { return state_; }
    /// Takes the server's state, at the time being drawn.
    Status receive(const tl_mover &incoming, double server_time,
                   double blend_time = default_blend_time) {
        return state_.receive(incoming, blend_, server_time, blend_time);
    }
    /// Call it when the clock is reset. The next state received is then shown at once.
    void reset_clock() { blend_ = MotionBlend(); }

    /// Stays wherever it is at `start`.
    Status stop(double server_time, double start) { return state_.stop(server_time, start); }
    /// The true motion: an elevator's distance from its first floor, or a door's from 0 to 1.
    Result<MotionSample> motion(double server_time) const { return state_.sample(server_time); }
    Result<MotionSample> drawn_motion(double server_time) const {
        return state_.sample(server_time, blend_);
    }

    /// How later orders travel. Only the server's counts.
    TripConfig trip;

protected:
    Status send(double server_time, double start, double target) {
        return state_.send(server_time, start, target, trip);
    }

private:
    Mover state_;
    MotionBlend blend_;
};

/// A platform that travels in straight lines through its floors, and begins at the first.
class Elevator : public Platform {
public:
    /// `speed` is the mean, in units a second. Infinity means at once.
    static Result<Elevator> create(Span<const Vec3> floors, double speed) {
        Elevator made;
        made.trip.speed = speed;
        // A trial order finds a bad speed now, and not when a player first presses the button.
        const Status trial = Mover().send(0, 0, 1, made.trip);
        if (trial.failed())
            return Result<Elevator>(trial);
        PathConfig config;
        config.shape = TL_PATH_SHAPE_STRAIGHT;
        config.facing = TL_PATH_FACING_FIXED;
        Result<Path> shaft = Path::create(floors, config);
        made.shaft_ = std::move(*shaft);
        return Result<Elevator>(Status(shaft), std::move(made));
    }

    /// Sends it to a floor, counted from 0. It may be under way.
    Status go_to(double server_time, double start, uint32_t floor_index) {
        const Result<double> distance = shaft_.distance_of_point(floor_index);
        return distance ? send(server_time, start, *distance) : Status(distance);
    }

    /// The true pose, to simulate and rewind with.
    Result<Pose> pose(double server_time) const { return place(motion(server_time)); }
    /// The pose to draw, which glides onto the true one after late news.
    Result<Pose> drawn_pose(double server_time) const { return place(drawn_motion(server_time)); }

private:
    Result<Pose> place(const Result<MotionSample> &at) const {
        return at ? shaft_.sample(at->value, at->velocity) : Result<Pose>(Status(at));
    }

    Path shaft_;
};

/// A door that slides or swings, and begins closed. `seconds` is the time for the whole way.
class Door : public Platform {
public:
    static Result<Door> sliding(const Pose &closed, const Pose &opened, double seconds) {
        Door made;
        made.closed_ = closed;
        made.opened_ = opened;
        return finish(made, seconds);
    }
    /// `closed` is the pose of the hinge. The door turns by `angle` radians about its own `axis`.
    static Result<Door> hinged(const Pose &closed, Vec3 axis, double angle, double seconds) {
        Door made;
        made.closed_ = closed;
        made.axis_ = axis;
        made.angle_ = angle;
        made.is_hinged_ = true;
        return finish(made, seconds);
    }

    Status open(double server_time, double start) { return send(server_time, start, 1); }
    Status close(double server_time, double start) { return send(server_time, start, 0); }
    Status toggle(double server_time, double start) {
        return is_sent_open() ? close(server_time, start) : open(server_time, start);
    }
    /// Changes the time for the whole way, for later orders. Zero means at once.
    Status set_seconds(double seconds) {
        if (!(seconds >= 0 && seconds <= 1e6))
            return Status(TL_ERROR_ARGUMENT, "seconds: it must be from 0 to a million");
        trip.speed = seconds < 1e-6 ? std::numeric_limits<double>::infinity() : 1 / seconds;
        return Status();
    }
    /// Whether the latest order, begun or not, leaves it more than half open.
    bool is_sent_open() const { return motion(0)->target > 0.5; }

    /// The true pose, to simulate and rewind with.
    Result<Pose> pose(double server_time) const { return place(motion(server_time)); }
    /// The pose to draw, which glides onto the true one after late news.
    Result<Pose> drawn_pose(double server_time) const { return place(drawn_motion(server_time)); }

private:
    static Result<Door> finish(Door made, double seconds) {
        const Status timed = made.set_seconds(seconds);
        const Status trial = timed ? Status(made.pose(0)) : timed;
        return Result<Door>(trial, std::move(made));
    }

    Result<Pose> place(const Result<MotionSample> &at) const {
        if (!at)
            return Result<Pose>(Status(at));
        return is_hinged_ ? closed_.turned(axis_, at->value * angle_, at->velocity * angle_)
                          : closed_.towards(opened_, at->value, at->velocity);
    }

    Pose closed_;
    Pose opened_;
    Vec3 axis_;
    double angle_ = 0;
    bool is_hinged_ = false;
};

} // namespace tickline

#pragma pop_macro("Status")
