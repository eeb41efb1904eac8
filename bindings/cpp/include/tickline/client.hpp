// A whole game's client.
#pragma once

#include "predictor.hpp"
#include "server.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using ClientConfig = Defaults<tl_client_config, tl_client_config_init>;
using ClientStats = Sized<tl_client_stats>;

/// A tick to predict, and the player's input for it.
template <class T> struct PredictedTick : Tick { T input = detail::zeroed<T>(); };

/// Entities to draw, in the arrays that `sample` was given: `for (auto [id, state] : *sampled)`.
template <class T> struct Sampled {
    struct Iterator {
        const uint64_t *id;
        T *state;

        std::pair<uint64_t, T &> operator*() const { return {*id, *state}; }
        Iterator &operator++() {
            ++id;
            ++state;
            return *this;
        }
        bool operator!=(Iterator other) const { return id != other.id; }
    };

    Span<uint64_t> ids;
    Span<T> states;

    Iterator begin() const { return {ids.begin(), states.begin()}; }
    Iterator end() const { return {ids.end(), states.end()}; }
};

/// In each frame: `receive` every datagram, `advance`, take each `poll_event`, simulate each
/// `next_tick`, `sample`, and send each `poll_packet`. A poll with nothing left has no value, and
/// nor has a question about an entity that is absent. It connects, and reconnects, by itself.
class Client : public Owner<tl_client, tl_client_destroy> {
public:
    static Result<Client> create(const Schema &schema, const ClientConfig &settings = {}) {
        return detail::create<Client>(
            [&](auto *to) { return tl_client_create(schema.handle(), &settings, to); });
    }
    /// The host's own player, which needs no packets. Advance it after the server's ticks.
    static Result<Client> create_host(Server &server, ClientId known_as,
                                      const ClientConfig &settings = {}) {
        return detail::create<Client>([&](auto *to) {
            return tl_client_create_host(server.handle(), known_as, &settings, to);
        });
    }

    Status receive(double arrival, Bytes packet) {
        return Status(tl_client_receive(handle(), arrival, packet.data(), packet.size()));
    }
    /// Begins a frame, with the player's input if the schema has one.
    template <class T = Bytes> Result<Frame> advance(double local_time, const T &input = {}) {
        const Bytes bytes = detail::bytes_of(input);
        return detail::read<Frame>([&](auto *to) {
            return tl_client_advance(handle(), local_time, bytes.data(), bytes.size(), to);
        });
    }
    /// A spawn's state is left out if it does not fit. One of the game's events that does not fit
    /// is an error, and stays.
    Result<NetEvent> poll_event(Buffer data) {
        return detail::poll_event(tl_client_poll_event, handle(), data);
    }
    /// After a correction the ticks go back in time, with every predicted entity's state.
    template <class T> Result<PredictedTick<T>> next_tick() {
        return detail::find(
            PredictedTick<T>(),
            [&](auto *to) {
                return tl_client_next_tick(handle(), to, &to->input, detail::payload_size<T>());
            },
            TL_NO_MORE);
    }
    /// For a schema with no input, or one whose size is known only at run time.
    Result<Tick> next_tick(Buffer input = Buffer()) {
        return detail::find(
            Tick(),
            [&](auto *to) { return tl_client_next_tick(handle(), to, input.data(), input.size()); },
            TL_NO_MORE);
    }
    /// `packet` has room for the schema's `max_packet_size`.
    Result<Bytes> poll_packet(double local_time, Buffer packet) {
        return detail::poll_packet(
            packet, [&](auto... to) { return tl_client_poll_packet(handle(), local_time, to...); });
    }
    template <class T>
    Status send_event(EventKind<T> kind, const typename EventKind<T>::Data &data,
                      EntityId about = TL_NO_ID) {
        const Bytes bytes = detail::bytes_of(data);
        return Status(
            tl_client_send_event(handle(), kind.number(), about, bytes.data(), bytes.size()));
    }

    /// Joins afresh, after `disconnect` or to go to another server at once.
    Status connect() { return Status(tl_client_connect(handle())); }
    Status disconnect() { return Status(tl_client_disconnect(handle())); }
    /// A `TL_CONNECTION_`.
    Result<uint32_t> connection() const {
        return detail::read<uint32_t>(
            [&](auto *to) { return tl_client_get_connection(handle(), to, nullptr); });
    }
    /// The server's number for it. No value until it has joined.
    Result<uint64_t> id() const {
        uint64_t number = TL_NO_ID;
        const Status status(tl_client_get_connection(handle(), nullptr, &number));
        const bool is_waiting = status && number == TL_NO_ID;
        return is_waiting ? Result<uint64_t>(Status::miss(TL_OK))
                          : Result<uint64_t>(status, std::move(number));
    }

    /// All of a kind that is to be drawn, which must fit in both arrays.
    template <class T>
    Result<Sampled<T>> sample(Kind<T> kind, Span<uint64_t> ids,
                              Span<typename Kind<T>::State> states) {
        const uint32_t room = ids.size() < states.size() ? ids.size() : states.size();
        uint32_t count = 0;
        const Status status(tl_client_sample(handle(), kind.number(), ids.data(), states.data(),
                                             room, sizeof(T), &count));
        return Result<Sampled<T>>(status, {{ids.data(), count}, {states.data(), count}});
    }
    /// One entity's state to draw.
    template <class T> Result<T> sample(EntityId entity) {
        return detail::find_state<T>(
            [&](auto... to) { return tl_client_sample_entity(handle(), entity, to...); });
    }
    /// What the server's states give for a server time within about the last second.
    template <class T> Result<T> sample_at(EntityId entity, double time) {
        return detail::find_state<T>(
            [&](auto... to) { return tl_client_sample_at(handle(), entity, time, to...); });
    }
    /// The state to go on simulating from: `TL_OK` if this client predicts or owns the entity, and
    /// otherwise the drawn one, with `TL_ENTITY_REMOTE`.
    template <class T> Result<T> state(EntityId entity) const {
        return detail::find_state<T>(
            [&](auto... to) { return tl_client_get_state(handle(), entity, to...); });
    }
    /// For an entity that this client owns, or within a tick for one that it predicts.
    template <class T> Status set_state(EntityId entity, const T &changed) {
        const Bytes bytes = detail::bytes_of(changed);
        return Status(tl_client_set_state(handle(), entity, bytes.data(), bytes.size()));
    }
    /// Within a tick, spawns an entity ahead of the server, under the id that it will be given.
    template <class T>
    Status spawn(Kind<T> kind, EntityId entity, const typename Kind<T>::State &first) {
        const Bytes bytes = detail::bytes_of(first);
        return Status(tl_client_spawn(handle(), kind.number(), entity, bytes.data(), bytes.size()));
    }
    template <class T> Status record_point(EntityId entity, double fraction, const T &point) {
        const Bytes bytes = detail::bytes_of(point);
        return Status(
            tl_client_record_point(handle(), entity, fraction, bytes.data(), bytes.size()));
    }
    /// For an entity that this client owns. `TL_NO_ID` sets it free.
    Status set_parent(EntityId entity, EntityId parent) {
        return Status(tl_client_set_parent(handle(), entity, parent));
    }
    /// Lists in `room` the entities of a kind that are to be simulated in the tick under way.
    Result<Span<uint64_t>> predicted(AnyKind kind, Span<uint64_t> room) const {
        return detail::list_ids(room, [&](auto... to) {
            return tl_client_get_predicted(handle(), kind.number(), to...);
        });
    }
    Result<uint32_t> predicted_count(AnyKind kind) const {
        return detail::read<uint32_t>([&](auto *to) {
            return tl_client_get_predicted(handle(), kind.number(), nullptr, 0, to);
        });
    }
    /// Lists a kind's entities in `room`. They must all fit.
    Result<Span<uint64_t>> entities(AnyKind kind, Span<uint64_t> room) const {
        return detail::list_ids(room, [&](auto... to) {
            return tl_client_get_entities(handle(), kind.number(), to...);
        });
    }
    Result<uint32_t> entity_count(AnyKind kind) const {
        return detail::read<uint32_t>([&](auto *to) {
            return tl_client_get_entities(handle(), kind.number(), nullptr, 0, to);
        });
    }
    Result<EntityInfo> entity_info(EntityId entity) const {
        return detail::find(
            EntityInfo(), [&](auto *to) { return tl_client_get_entity(handle(), entity, to); },
            TL_ENTITY_ABSENT);
    }
    /// Within a tick it is the true motion of that tick, and otherwise the one to draw.
    Result<MotionSample> sample_motion(EntityId entity) const {
        return detail::find(
            MotionSample(), [&](auto *to) { return tl_client_sample_motion(handle(), entity, to); },
            TL_ENTITY_ABSENT);
    }
    /// Says where a mover or a train is drawn in this frame, before its children are sampled.
    Status set_pose(EntityId entity, const tl_pose &placed) {
        return Status(tl_client_set_pose(handle(), entity, &placed));
    }
    Result<Pose> pose(EntityId entity) const {
        return detail::find(
            Pose(), [&](auto *to) { return tl_client_get_pose(handle(), entity, to); },
            TL_ENTITY_ABSENT);
    }

    Status set_render_policy(const DelayPolicy &policy) {
        return Status(tl_client_set_render_policy(handle(), &policy));
    }
    Status set_input_policy(const DelayPolicy &policy) {
        return Status(tl_client_set_input_policy(handle(), &policy));
    }
    Status set_input_delay(const InputDelay &delay) {
        return Status(tl_client_set_input_delay(handle(), &delay));
    }
    Result<DelayPolicy> render_policy() const {
        return detail::read<DelayPolicy>(
            [&](auto *to) { return tl_client_get_render_policy(handle(), to); });
    }
    Result<DelayPolicy> input_policy() const {
        return detail::read<DelayPolicy>(
            [&](auto *to) { return tl_client_get_input_policy(handle(), to); });
    }
    Result<InputDelay> input_delay() const {
        return detail::read<InputDelay>(
            [&](auto *to) { return tl_client_get_input_delay(handle(), to); });
    }
    Result<ClientConfig> config() const {
        return detail::read<ClientConfig>(
            [&](auto *to) { return tl_client_get_config(handle(), to); });
    }

    Result<Frame> frame() const {
        return detail::read<Frame>([&](auto *to) { return tl_client_get_frame(handle(), to); });
    }
    /// The picture that was last drawn, to send with a shot that does not travel as an input.
    Result<View> view() const {
        return detail::read<View>([&](auto *to) { return tl_client_get_view(handle(), to); });
    }
    Result<ClientStats> stats() const {
        return detail::read<ClientStats>(
            [&](auto *to) { return tl_client_get_stats(handle(), to); });
    }
    Result<ClockStats> clock_stats() const {
        return detail::read<ClockStats>(
            [&](auto *to) { return tl_client_get_clock_stats(handle(), to); });
    }
    Result<InputClientStats> input_stats() const {
        return detail::read<InputClientStats>(
            [&](auto *to) { return tl_client_get_input_stats(handle(), to); });
    }
    Result<InterpolatorStats> interpolator_stats(AnyKind kind) const {
        return detail::read<InterpolatorStats>([&](auto *to) {
            return tl_client_get_interpolator_stats(handle(), kind.number(), to);
        });
    }
    Result<PredictorStats> predictor_stats(EntityId entity) const {
        return detail::read<PredictorStats>(
            [&](auto *to) { return tl_client_get_predictor_stats(handle(), entity, to); });
    }
    /// The last misprediction, which names the field at fault.
    Result<Correction> correction(EntityId entity) const {
        return detail::read<Correction>(
            [&](auto *to) { return tl_client_get_correction(handle(), entity, to); });
    }
    /// Moves the next part of the event log into `text`. The part is empty at the end.
    Result<Span<char>> read_log(Span<char> text) {
        return detail::list(text, [&](auto *to) {
            return tl_client_read_log(handle(), text.data(), text.size(), to);
        });
    }
};

} // namespace tickline

#pragma pop_macro("Status")
