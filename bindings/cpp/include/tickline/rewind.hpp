// Lag compensation: the server's history of hitboxes, and shots into it.
#pragma once

#include <cmath>
#include <limits>

#include "input.hpp"
#include "vectors.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using RewindConfig = Defaults<tl_rewind_config, tl_rewind_config_init>;
using RewindStats = Sized<tl_rewind_stats>;
using RewindGrant = Sized<tl_rewind_grant>;
using RewindHit = Sized<tl_rewind_hit>;
using RewindPose = Sized<tl_rewind_pose>;

/// An entity at one tick.
struct RewindBody : Sized<tl_rewind_body> {
    RewindBody() = default;
    RewindBody(EntityId id, Vec3 place, Quat facing = Quat()) {
        entity = id;
        place.store(position);
        facing.store(rotation);
    }

    /// Makes the pose relative to an entity that was recorded earlier in the same tick.
    RewindBody &ride(EntityId platform) {
        parent = platform;
        flags |= TL_BODY_HAS_PARENT;
        return *this;
    }
};

/// A shape relative to its entity's root. It is on layer 1 until `layers` is changed.
struct Hitbox : Sized<tl_hitbox> {
    Hitbox() { layers = 1; }
    static Hitbox sphere(Vec3 middle, double reach) {
        return make(TL_SHAPE_SPHERE, middle, Vec3(), reach, Quat());
    }
    /// `to_end` leads from its middle to the middle of one end.
    static Hitbox capsule(Vec3 middle, Vec3 to_end, double reach) {
        return make(TL_SHAPE_CAPSULE, middle, to_end, reach, Quat());
    }
    static Hitbox box(Vec3 middle, Vec3 half_sizes, Quat facing = Quat()) {
        return make(TL_SHAPE_BOX, middle, half_sizes, 0, facing);
    }

private:
    static Hitbox make(uint32_t kind, Vec3 middle, Vec3 half, double reach, Quat facing) {
        Hitbox made;
        made.shape = kind;
        made.radius = static_cast<float>(reach);
        middle.store(made.center);
        half.store(made.extent);
        facing.store(made.rotation);
        return made;
    }
};

struct Ray : Sized<tl_ray> {
    Ray(Vec3 from, Vec3 along, double reach = std::numeric_limits<double>::infinity()) {
        from.store(origin);
        along.store(direction);
        max_distance = reach;
    }
    /// A line trace, which reaches no further than `end`.
    static Ray between(Vec3 start, Vec3 end) {
        const Vec3 along(end.x - start.x, end.y - start.y, end.z - start.z);
        return Ray(start, along, std::hypot(along.x, along.y, along.z));
    }
};

struct Sphere : Sized<tl_sphere> {
    Sphere(Vec3 middle, double reach) {
        middle.store(center);
        radius = reach;
    }
};

/// Who is looking, at what, and what they may hit.
class RewindQuery : public Defaults<tl_rewind_query, tl_rewind_query_init> {
public:
    /// The world at a tick, with no rewind.
    explicit RewindQuery(int64_t at) { tick = at; }
    /// The world as a client saw it when it made the input of a tick.
    RewindQuery(int64_t at, const View &seen, double client_round_trip)
        : view_(seen), has_view_(true) {
        tick = at;
        round_trip = client_round_trip;
    }
    /// The same, from what `InputServer::take` gave.
    template <class T>
    explicit RewindQuery(const TakenInput<T> &taken)
        : RewindQuery(taken.info.view_tick, taken.view, taken.info.round_trip) {
        arrived = taken.info.arrived;
    }

    /// Lets shots pass through an entity. With more than 8, the query fails.
    RewindQuery &ignore(EntityId entity) { return append(ignored, ignored_count, entity); }
    /// Takes an entity that the client predicts at `predicted_time`. With over 16, the query fails.
    RewindQuery &predict(EntityId entity) { return append(predicted, predicted_count, entity); }
    /// Null if there is no rewind.
    const View *view() const { return has_view_ ? &view_ : nullptr; }

private:
    template <size_t Room>
    RewindQuery &append(uint64_t (&list)[Room], uint32_t &count, EntityId entity) {
        if (count < Room)
            list[count] = entity;
        ++count;
        return *this;
    }

    View view_{};
    bool has_view_ = false;
};

/// Each tick, call `begin_tick` and record every entity. Calls that list things fill the `room`
/// given, return the part that they used, and give `TL_REWIND_TRUNCATED` if there was more.
class Rewind : public Owner<tl_rewind, tl_rewind_destroy> {
public:
    /// Takes its tick rate from the server's `clock`, and does not use the clock again.
    static Result<Rewind> create(const Clock &clock, const RewindConfig &config = {}) {
        return detail::create<Rewind>(
            [&](auto *to) { return tl_rewind_create(&config, clock.handle(), to); });
    }
    Status clear() { return Status(tl_rewind_clear(handle())); }

    Status begin_tick(int64_t tick) { return Status(tl_rewind_begin_tick(handle(), tick)); }
    Status record(const tl_rewind_body &body, Span<const Hitbox> shapes = {}) {
        return Status(
            tl_rewind_record(handle(), &body, shapes.data(), shapes.size(), sizeof(Hitbox)));
    }
    Status mark_sent(uint32_t viewer, Span<const uint64_t> entities) {
        return Status(tl_rewind_mark_sent(handle(), viewer, entities.data(), entities.size()));
    }

    /// How much of the query's view is granted: `TL_OK` or `TL_REWIND_CLAMPED`.
    Result<RewindGrant> check_claim(const RewindQuery &query) const {
        return detail::read<RewindGrant>(
            [&](auto *to) { return tl_rewind_check_claim(handle(), &query, query.view(), to); });
    }
    /// The first hitbox along a ray. No value for a miss.
    Result<RewindHit> raycast(const RewindQuery &query, const tl_ray &ray) const {
        return detail::read<RewindHit>(
            [&](auto *to) { return tl_rewind_raycast(handle(), &query, query.view(), &ray, to); },
            TL_REWIND_MISS);
    }
    Result<Span<RewindHit>> raycast_all(const RewindQuery &query, const tl_ray &ray,
                                        Span<RewindHit> room) const {
        return list(tl_rewind_raycast_all, query, room, &ray);
    }
    Result<Span<RewindHit>> overlap_sphere(const RewindQuery &query, const tl_sphere &sphere,
                                           Span<RewindHit> room) const {
        return list(tl_rewind_overlap_sphere, query, room, &sphere);
    }
    Result<RewindPose> pose(const RewindQuery &query, EntityId entity) const {
        return detail::read<RewindPose>([&](auto *to) {
            return tl_rewind_get_pose(handle(), &query, query.view(), entity, to);
        });
    }
    Result<Span<RewindPose>> poses(const RewindQuery &query, Span<RewindPose> room) const {
        return list(tl_rewind_get_poses, query, room);
    }
    Result<Span<Hitbox>> hitboxes(const RewindQuery &query, EntityId entity,
                                  Span<Hitbox> room) const {
        return list(tl_rewind_get_hitboxes, query, room, entity);
    }

    Result<RewindStats> stats() const {
        return detail::read<RewindStats>(
            [&](auto *to) { return tl_rewind_get_stats(handle(), to); });
    }

private:
    template <class Call, class Item, class... Subject>
    Result<Span<Item>> list(Call call, const RewindQuery &query, Span<Item> room,
                            Subject... subject) const {
        return detail::list_sized(room, [&](auto *to) {
            return call(handle(), &query, query.view(), subject..., room.data(), room.size(),
                        sizeof(Item), to);
        });
    }
};

} // namespace tickline

#pragma pop_macro("Status")
