// Poses, and riders on platforms.
#pragma once

#include "handle.hpp"
#include "vectors.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

/// A position and a rotation, with their velocities. Read one as `Vec3(pose.position).as<V>()`.
struct Pose : tl_pose {
    Pose() : Pose(Vec3()) {}
    explicit Pose(Vec3 place, Quat facing = Quat()) : tl_pose{} {
        place.store(position);
        facing.store(rotation);
    }

    /// The pose `alpha` of the way to `other`. `rate` is the change of `alpha` in a second.
    Result<Pose> towards(const tl_pose &other, double alpha, double rate = 0) const {
        return detail::read<Pose>(
            [&](auto *to) { return tl_pose_between(this, &other, alpha, rate, to); });
    }
    /// Turned by `angle` radians about its own `axis`, at `rate` radians a second.
    Result<Pose> turned(Vec3 axis, double angle, double rate = 0) const {
        const double about[] = {axis.x, axis.y, axis.z};
        return detail::read<Pose>(
            [&](auto *to) { return tl_pose_turn(this, about, angle, rate, to); });
    }
    /// Where this rider ends up when its platform moves from `before` to `after`.
    Result<Pose> carried(const tl_pose &before, const tl_pose &after) const {
        return detail::read<Pose>(
            [&](auto *to) { return tl_pose_carry(&before, &after, this, to); });
    }

    /// The world pose of something that stands at `local` on this platform.
    Result<Pose> to_world(const tl_pose &local) const {
        return detail::read<Pose>([&](auto *to) { return tl_pose_to_world(this, &local, to); });
    }
    Result<Pose> to_local(const tl_pose &world) const {
        return detail::read<Pose>([&](auto *to) { return tl_pose_to_local(this, &world, to); });
    }
    Result<Vec3> point_to_world(Vec3 local) const { return map(tl_pose_point_to_world, local); }
    Result<Vec3> point_to_local(Vec3 world) const { return map(tl_pose_point_to_local, world); }

private:
    template <class Call> Result<Vec3> map(Call call, Vec3 point) const {
        const double given[] = {point.x, point.y, point.z};
        double mapped[3] = {};
        const Status status(call(this, given, mapped));
        return Result<Vec3>(status, Vec3(mapped));
    }
};

/// How one remote player was last drawn. Assign a new one after a teleport.
struct Rider : tl_rider {
    Rider() : tl_rider{} {}

    /// The world pose at which to draw a player that stands at `local` on a platform.
    Result<Pose> draw(double time, EntityId on, const tl_pose &platform, const tl_pose &local,
                      double blend_time = 0.5) {
        return detail::read<Pose>([&](auto *to) {
            return tl_rider_draw(this, time, on, &platform, &local, blend_time, to);
        });
    }
    /// The same for a player on the ground, whose platform id is 0.
    Result<Pose> draw(double time, const tl_pose &world, double blend_time = 0.5) {
        return detail::read<Pose>([&](auto *to) {
            return tl_rider_draw(this, time, 0, nullptr, &world, blend_time, to);
        });
    }
};

} // namespace tickline

#pragma pop_macro("Status")
