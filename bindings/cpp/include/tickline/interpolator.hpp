// Snapshots and timed events of many remote entities.
#pragma once

#include "layout.hpp"
#include "time.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using InterpolatorConfig = Defaults<tl_interpolator_config, tl_interpolator_config_init>;
using EntityConfig = Defaults<tl_entity_config, tl_entity_config_init>;
using InterpolatorStats = Sized<tl_interpolator_stats>;
using Event = Sized<tl_event>;

/// Where playback stands, and the two snapshots around it.
template <class T> struct Bracket : Sized<tl_bracket> {
    T from = detail::zeroed<T>();
    T to = detail::zeroed<T>();
};

/// What `push_many` may also be given. Each is empty, or has an item for every entity.
struct PushOptions {
    /// A stamp for each, in place of the common one.
    StoredSpan<const double> times;
    StoredSpan<const uint32_t> flags;
    /// Gets what a single push would give.
    StoredSpan<int32_t> statuses;
};

namespace detail {

template <class T> T *or_null(Span<T> optional) {
    return optional.size() == 0 ? nullptr : optional.data();
}

/// Refuses a batch whose arrays do not line up, which the library cannot see.
inline Status batch_status(uint32_t entities, uint32_t payloads,
                           std::initializer_list<uint32_t> optional) {
    bool even = payloads == entities;
    for (const uint32_t count : optional)
        even = even && (count == 0 || count == entities);
    return even ? Status()
                : Status(TL_ERROR_BUFFER,
                         "entities: a batch's other arrays must be as long as this one");
}

} // namespace detail

/// Add or spawn each entity, and push its snapshots. Once a frame, advance, poll and sample.
template <class T> class Interpolator : public Owner<tl_interpolator, tl_interpolator_destroy> {
public:
    static Result<Interpolator> create(const Layout<T> &layout,
                                       const InterpolatorConfig &config = {}) {
        return detail::create<Interpolator>(
            [&](auto *to) { return tl_interpolator_create(&config, layout.handle(), to); });
    }
    static Result<Interpolator> create(Span<const Field<T>> fields,
                                       const InterpolatorConfig &config = {}) {
        return detail::create_from_fields<Interpolator>(fields, config);
    }
    Status clear() { return Status(tl_interpolator_clear(handle())); }
    /// Call it on `TL_CLOCK_RESET`, before pushing that packet.
    Status reset_clock(uint32_t clock_index = 0) {
        return Status(tl_interpolator_reset_clock(handle(), clock_index));
    }

    Status add(EntityId entity, const EntityConfig &config = {}) {
        return Status(tl_interpolator_add(handle(), entity, &config));
    }
    Status remove(EntityId entity) { return Status(tl_interpolator_remove(handle(), entity)); }
    Status spawn(EntityId entity, double time, const EntityConfig &config = {}) {
        return Status(tl_interpolator_spawn(handle(), entity, time, &config));
    }
    Status despawn(EntityId entity, double time) {
        return Status(tl_interpolator_despawn(handle(), entity, time));
    }
    Status set_delay(EntityId entity, double delay) {
        return Status(tl_interpolator_set_delay(handle(), entity, delay));
    }
    Status set_send_interval(EntityId entity, double send_interval) {
        return Status(tl_interpolator_set_send_interval(handle(), entity, send_interval));
    }
    /// Moves an entity to another sender's clock, with no step in what is drawn.
    Status set_clock(EntityId entity, uint32_t clock_index) {
        return Status(tl_interpolator_set_clock(handle(), entity, clock_index));
    }
    /// An entity's settings. The delay is the one that it has or is gliding to.
    Result<EntityConfig> entity_config(EntityId entity) const {
        return detail::read<EntityConfig>(
            [&](auto *to) { return tl_interpolator_get_entity_config(handle(), entity, to); });
    }
    Result<uint32_t> entity_count() const {
        return detail::read<uint32_t>(
            [&](auto *to) { return tl_interpolator_get_entities(handle(), nullptr, 0, to); });
    }
    /// Lists every id in `room`, in the order in which batches are fastest. They must all fit.
    Result<Span<uint64_t>> entities(Span<uint64_t> room) const {
        return detail::list_ids(
            room, [&](auto... to) { return tl_interpolator_get_entities(handle(), to...); });
    }

    Status push(EntityId entity, double time, const T &payload, uint32_t flags = 0) {
        return Status(tl_interpolator_push(handle(), entity, time, flags, &payload, sizeof(T)));
    }
    Status push_many(Span<const uint64_t> ids, double time, Span<const T> payloads,
                     const PushOptions &options = PushOptions()) {
        const Status batch = detail::batch_status(
            ids.size(), payloads.size(),
            {options.times.size(), options.flags.size(), options.statuses.size()});
        if (batch.failed())
            return batch;
        return Status(tl_interpolator_push_many(
            handle(), ids.data(), ids.size(), time, detail::or_null(options.times),
            detail::or_null(options.flags), payloads.data(), sizeof(T), sizeof(T),
            detail::or_null(options.statuses)));
    }
    Status push_event(const tl_event &timed_event, Bytes data = Bytes()) {
        return Status(tl_interpolator_push_event(handle(), &timed_event, data.data(), data.size()));
    }

    /// Begins a frame.
    Status advance(const tl_frame &frame) {
        return Status(tl_interpolator_advance(handle(), &frame, 1, sizeof frame));
    }
    /// Begins a frame of several clocks, given in the order of their indices.
    Status advance_clocks(Span<const Frame> frames) {
        return Status(
            tl_interpolator_advance(handle(), frames.data(), frames.size(), sizeof(Frame)));
    }
    /// The next event that is due, with its `data_size` bytes in `data`. No value if there is none.
    /// An event that does not fit is an error and stays queued, so give `max_event_size` bytes.
    Result<Event> poll_event(Buffer data) {
        return detail::read<Event>(
            [&](auto *to) {
                return tl_interpolator_poll_event(handle(), to, data.data(), data.size());
            },
            TL_NO_EVENT);
    }

    /// What to draw in this frame, with a `TL_SAMPLE_` outcome. No value if the entity is absent.
    Result<T> sample(EntityId entity) const {
        return detail::read_payload<T>(
            [&](auto *to) { return tl_interpolator_sample(handle(), entity, to, sizeof(T)); },
            TL_SAMPLE_ABSENT);
    }
    Result<T> sample_at(EntityId entity, double time) const {
        return detail::read_payload<T>(
            [&](auto *to) {
                return tl_interpolator_sample_at(handle(), entity, time, to, sizeof(T));
            },
            TL_SAMPLE_ABSENT);
    }
    /// The payloads of absent entities are left as they were.
    Status sample_many(Span<const uint64_t> ids, Span<T> payloads,
                       Span<int32_t> states = Span<int32_t>()) const {
        const Status batch = detail::batch_status(ids.size(), payloads.size(), {states.size()});
        if (batch.failed())
            return batch;
        return Status(tl_interpolator_sample_many(handle(), ids.data(), ids.size(), payloads.data(),
                                                  sizeof(T), sizeof(T), detail::or_null(states)));
    }
    Result<Bracket<T>> bracket(EntityId entity) const {
        return detail::read<Bracket<T>>(
            [&](auto *to) {
                return tl_interpolator_get_bracket(handle(), entity, to, &to->from, &to->to,
                                                   sizeof(T));
            },
            TL_SAMPLE_ABSENT);
    }

    Result<InterpolatorStats> stats() const {
        return detail::read<InterpolatorStats>(
            [&](auto *to) { return tl_interpolator_get_stats(handle(), to); });
    }
};

} // namespace tickline

#pragma pop_macro("Status")
