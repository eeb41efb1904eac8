// A whole game's server.
#pragma once

#include "interpolator.hpp"
#include "motion.hpp"
#include "net_event.hpp"
#include "pose.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using ServerConfig = Defaults<tl_server_config, tl_server_config_init>;
using ConnectionStats = Sized<tl_connection_stats>;

/// A datagram to send, in the buffer that `poll_packet` was given.
struct Datagram {
    uint64_t client = 0;
    Bytes packet;
};

/// What a shot may hit.
struct ShotFilter : Defaults<tl_shot_filter, tl_shot_filter_init> {
    /// Lets it pass through an entity. With more than 8, the shot fails.
    ShotFilter &ignore(EntityId entity) {
        if (ignored_count < sizeof ignored / sizeof *ignored)
            ignored[ignored_count] = entity;
        ++ignored_count;
        return *this;
    }
};

/// In each frame: `receive` every datagram, `advance`, take each `poll_event`, simulate each
/// `next_tick`, and send each `poll_packet`. A poll with nothing left has no value.
class Server : public Owner<tl_server, tl_server_destroy> {
public:
    static Result<Server> create(const Schema &schema, const ServerConfig &settings = {}) {
        return detail::create<Server>(
            [&](auto *to) { return tl_server_create(schema.handle(), &settings, to); });
    }

    /// `client` is the sender, such as its connection id. A new one joins by itself.
    Status receive(ClientId client, double arrival, Bytes packet) {
        return Status(tl_server_receive(handle(), client, arrival, packet.data(), packet.size()));
    }
    Result<Frame> advance(double local_time) {
        return detail::read<Frame>(
            [&](auto *to) { return tl_server_advance(handle(), local_time, to); });
    }
    /// An event whose data does not fit is an error, and stays.
    Result<NetEvent> poll_event(Buffer data) {
        return detail::poll_event(tl_server_poll_event, handle(), data);
    }
    Result<Tick> next_tick() {
        return detail::find(
            Tick(), [&](auto *to) { return tl_server_next_tick(handle(), to); }, TL_NO_MORE);
    }
    /// A client's input for the tick under way.
    template <class T> Result<T> input(ClientId client, InputInfo *info = nullptr) const {
        return detail::read_payload<T>([&](auto *to) {
            return tl_server_get_input(handle(), client, to, detail::payload_size<T>(), info);
        });
    }
    /// `packet` has room for the schema's `max_packet_size`.
    Result<Datagram> poll_packet(double local_time, Buffer packet) {
        const auto poll = [&](Datagram *to) {
            uint32_t filled = 0;
            const int32_t status = tl_server_poll_packet(handle(), local_time, &to->client,
                                                         packet.data(), packet.size(), &filled);
            to->packet = Bytes(packet.data(), filled);
            return status;
        };
        return detail::find(Datagram(), poll, TL_NO_MORE);
    }
    /// Ends the tick or the frame under way. Only `poll_packet_for` needs this.
    Status publish() { return Status(tl_server_publish(handle())); }
    /// After `publish`, threads may call it side by side for different clients.
    Result<Bytes> poll_packet_for(ClientId client, double local_time, Buffer packet) {
        return detail::poll_packet(packet, [&](auto... to) {
            return tl_server_poll_packet_for(handle(), client, local_time, to...);
        });
    }

    /// `owner` need not have joined yet.
    template <class T>
    Status spawn(Kind<T> kind, EntityId entity, const typename Kind<T>::State &first,
                 ClientId owner = TL_NO_ID) {
        const Bytes bytes = detail::bytes_of(first);
        return Status(
            tl_server_spawn(handle(), kind.number(), entity, owner, bytes.data(), bytes.size()));
    }
    Status despawn(EntityId entity) { return Status(tl_server_despawn(handle(), entity)); }
    template <class T> Status set_state(EntityId entity, const T &changed) {
        const Bytes bytes = detail::bytes_of(changed);
        return Status(tl_server_set_state(handle(), entity, bytes.data(), bytes.size()));
    }
    template <class T>
    Status set_states(Kind<T> kind, Span<const uint64_t> ids,
                      Span<const typename Kind<T>::State> states) {
        if (const Status batch = detail::batch_status(ids.size(), states.size(), {});
            batch.failed())
            return batch;
        return Status(tl_server_set_states(handle(), kind.number(), ids.data(), states.data(),
                                           ids.size(), sizeof(T)));
    }
    template <class T> Result<T> state(EntityId entity) const {
        return detail::find_state<T>(
            [&](auto... to) { return tl_server_get_state(handle(), entity, to...); });
    }
    Result<EntityInfo> entity_info(EntityId entity) const {
        return detail::read<EntityInfo>(
            [&](auto *to) { return tl_server_get_entity(handle(), entity, to); });
    }
    /// Lists a kind's living entities in `room`. They must all fit.
    Result<Span<uint64_t>> entities(AnyKind kind, Span<uint64_t> room) const {
        return detail::list_ids(room, [&](auto... to) {
            return tl_server_get_entities(handle(), kind.number(), to...);
        });
    }
    Result<uint32_t> entity_count(AnyKind kind) const {
        return detail::read<uint32_t>([&](auto *to) {
            return tl_server_get_entities(handle(), kind.number(), nullptr, 0, to);
        });
    }
    /// `TL_NO_ID` takes it back.
    Status set_owner(EntityId entity, ClientId owner) {
        return Status(tl_server_set_owner(handle(), entity, owner));
    }
    /// `TL_NO_ID` sets it free.
    Status set_parent(EntityId entity, EntityId parent) {
        return Status(tl_server_set_parent(handle(), entity, parent));
    }

    /// Sends a mover off when every client will have heard.
    Status send_mover(EntityId entity, double target, const TripConfig &trip = {}) {
        return Status(tl_server_send_mover(handle(), entity, &trip, target));
    }
    /// The earliest start for any other order given now.
    Result<double> schedule_start() const {
        return detail::read<double>(
            [&](auto *to) { return tl_server_schedule_start(handle(), to); });
    }
    Result<MotionSample> sample_motion(EntityId entity) const {
        return detail::read<MotionSample>(
            [&](auto *to) { return tl_server_sample_motion(handle(), entity, to); });
    }
    /// Says where a mover or a train stands in this tick, for its children and its hitboxes.
    Status set_pose(EntityId entity, const tl_pose &placed) {
        return Status(tl_server_set_pose(handle(), entity, &placed));
    }
    Result<Pose> pose(EntityId entity) const {
        return detail::read<Pose>(
            [&](auto *to) { return tl_server_get_pose(handle(), entity, to); });
    }

    /// Lists the clients that are connected in `room`. They must all fit.
    Result<Span<uint64_t>> clients(Span<uint64_t> room) const {
        return detail::list_ids(room,
                                [&](auto... to) { return tl_server_get_clients(handle(), to...); });
    }
    Result<uint32_t> client_count() const {
        return detail::read<uint32_t>(
            [&](auto *to) { return tl_server_get_clients(handle(), nullptr, 0, to); });
    }
    Status remove_client(ClientId client) {
        return Status(tl_server_remove_client(handle(), client));
    }
    /// An event `about` an entity goes only if the client sees that.
    template <class T>
    Status send_event(ClientId client, EventKind<T> kind, const typename EventKind<T>::Data &data,
                      EntityId about = TL_NO_ID) {
        const Bytes bytes = detail::bytes_of(data);
        return Status(tl_server_send_event(handle(), client, kind.number(), about, bytes.data(),
                                           bytes.size()));
    }
    template <class T>
    Status broadcast_event(EventKind<T> kind, const typename EventKind<T>::Data &data,
                           EntityId about = TL_NO_ID, ClientId except = TL_NO_ID) {
        const Bytes bytes = detail::bytes_of(data);
        return Status(tl_server_broadcast_event(handle(), except, kind.number(), about,
                                                bytes.data(), bytes.size()));
    }
    Status set_visible(ClientId client, Span<const uint64_t> ids, bool is_shown) {
        return Status(
            tl_server_set_visible(handle(), client, ids.data(), ids.size(), is_shown ? 1 : 0));
    }
    /// A hidden entity reads as false, as an error does.
    Status is_visible(ClientId client, EntityId entity) const {
        uint32_t is_shown = 0;
        const Status status(tl_server_get_visible(handle(), client, entity, &is_shown));
        return status && is_shown == 0 ? Status::miss(TL_ENTITY_ABSENT) : status;
    }
    Status set_priority(ClientId client, Span<const uint64_t> ids, float weight) {
        return Status(tl_server_set_priority(handle(), client, ids.data(), ids.size(), weight));
    }
    Result<float> priority(ClientId client, EntityId entity) const {
        return detail::read<float>(
            [&](auto *to) { return tl_server_get_priority(handle(), client, entity, to); });
    }
    Status set_budget(ClientId client, double bytes_per_second) {
        return Status(tl_server_set_budget(handle(), client, bytes_per_second));
    }
    Result<double> budget(ClientId client) const {
        return detail::read<double>(
            [&](auto *to) { return tl_server_get_budget(handle(), client, to); });
    }

    /// Gives an entity these hitboxes from this tick on, in place of its kind's.
    Status set_hitboxes(EntityId entity, Span<const Hitbox> shapes) {
        return Status(
            tl_server_set_hitboxes(handle(), entity, shapes.data(), shapes.size(), sizeof(Hitbox)));
    }
    /// The first hitbox along a ray, as a client saw the world. No value for a miss. Here and
    /// below, a null `view` means that of the client's input for this tick.
    Result<RewindHit> raycast(ClientId client, const tl_ray &ray, const ShotFilter &filter = {},
                              const View *view = nullptr) const {
        return detail::find(
            RewindHit(),
            [&](auto *to) { return tl_server_raycast(handle(), client, &filter, view, &ray, to); },
            TL_REWIND_MISS);
    }
    /// Gives the part of `room` that it filled. No value if nothing was hit.
    Result<Span<RewindHit>> raycast_all(ClientId client, const tl_ray &ray, Span<RewindHit> room,
                                        const ShotFilter &filter = {},
                                        const View *view = nullptr) const {
        return list_hits(tl_server_raycast_all, room, client, &filter, view, &ray);
    }
    Result<Span<RewindHit>> overlap_sphere(ClientId client, const tl_sphere &sphere,
                                           Span<RewindHit> room, const ShotFilter &filter = {},
                                           const View *view = nullptr) const {
        return list_hits(tl_server_overlap_sphere, room, client, &filter, view, &sphere);
    }
    /// An entity as a client drew it. No value if it did not.
    template <class T>
    Result<T> drawn_state(ClientId client, EntityId entity, const View *view = nullptr) const {
        return detail::find_state<T>([&](auto... to) {
            return tl_server_get_drawn_state(handle(), client, view, entity, to...);
        });
    }
    /// How much of a view is granted: `TL_OK` or `TL_REWIND_CLAMPED`.
    Result<RewindGrant> check_claim(ClientId client, const View *view = nullptr) const {
        return detail::read<RewindGrant>(
            [&](auto *to) { return tl_server_check_claim(handle(), client, view, to); });
    }

    /// The server time of the tick under way, or else of the frame.
    Result<double> time() const {
        return detail::read<double>([&](auto *to) { return tl_server_get_time(handle(), to); });
    }
    Result<Frame> frame() const {
        return detail::read<Frame>([&](auto *to) { return tl_server_get_frame(handle(), to); });
    }
    Result<ServerConfig> config() const {
        return detail::read<ServerConfig>(
            [&](auto *to) { return tl_server_get_config(handle(), to); });
    }
    Result<ClockStats> clock_stats() const {
        return detail::read<ClockStats>(
            [&](auto *to) { return tl_server_get_clock_stats(handle(), to); });
    }
    Result<ConnectionStats> connection_stats(ClientId client) const {
        return detail::read<ConnectionStats>(
            [&](auto *to) { return tl_server_get_connection_stats(handle(), client, to); });
    }
    Result<InputServerStats> input_stats(ClientId client) const {
        return detail::read<InputServerStats>(
            [&](auto *to) { return tl_server_get_input_stats(handle(), client, to); });
    }

private:
    template <class Call, class... Shot>
    Result<Span<RewindHit>> list_hits(Call call, Span<RewindHit> room, Shot... shot) const {
        const auto hits = detail::list_sized(room, [&](auto *to) {
            return call(handle(), shot..., room.data(), room.size(), sizeof(RewindHit), to);
        });
        const bool is_miss = hits == TL_OK && hits->size() == 0;
        return is_miss ? Result<Span<RewindHit>>(Status::miss(TL_REWIND_MISS)) : hits;
    }
};

} // namespace tickline

#pragma pop_macro("Status")
