// A whole small game over a mobile link, in virtual time: a predicted player shoots at a remote
// runner, while an elevator, a door and a train move on both machines.
#include <cmath>
#include <cstdio>

#include "must.hpp"
#include "tickline.hpp"

constexpr double tick_seconds = 1.0 / 60;
constexpr uint64_t runner_id = 1;

struct Player {
    tickline::Vec3 position;
};

struct Input {
    uint32_t fire;
    float walk;
    double target[3];
};

/// What every machine builds for itself.
struct Level {
    tickline::Elevator elevator = must(tickline::Elevator::create({{0, 0, 0}, {0, 4, 0}}, 2.0));
    tickline::Door door = must(tickline::Door::hinged(tickline::Pose(), {0, 1, 0}, 1.5, 1.0));
    tickline::Path track = must(tickline::Path::create({{0, 0, 0}, {20, 0, 5}, {40, 0, 0}}));
    tickline::Train train;
};

struct Snapshot {
    int64_t tick;
    Player player, runner;
    tickline::Mover elevator, door;
    tickline::Train train;
    uint8_t ack[TL_INPUT_MAX_ACK_SIZE];
    uint32_t ack_size;
};

static void step(Player &player, const Input &input, double seconds) {
    player.position.x += 3 * input.walk * seconds;
}

/// `Inputs` is the client's or the server's: both must have the same fields.
template <class Inputs> static Inputs make_inputs() {
    return must(Inputs::create({tickline::press(&Input::fire), tickline::aim(&Input::target)}));
}

struct Server {
    tickline::Clock clock = must(tickline::Clock::create_authority());
    tickline::InputServer<Input> inputs = make_inputs<tickline::InputServer<Input>>();
    tickline::Rewind rewind = must(tickline::Rewind::create(clock));
    Level level;
    Player player, runner;
    int hits = 0;

    void run_frame(double now, tickline::Link &uplink, tickline::Link &downlink) {
        uint8_t packet[1200];
        while (auto got = uplink.receive(now, packet)) {
            if (const auto status = inputs.receive(clock, got->arrival, got->packet); !status)
                std::fprintf(stderr, "bad input packet: %s\n", status.message());
        }
        const tickline::Frame frame = must(clock.advance(now));
        for (const int64_t tick : frame.ticks()) {
            const auto taken = must(inputs.take(clock, tick));
            step(player, taken.input, tick_seconds);
            runner.position = {5 * std::sin(static_cast<double>(tick) * tick_seconds), 0, 20};

            must(rewind.begin_tick(tick));
            must(rewind.record(tickline::RewindBody(runner_id, runner.position),
                               {tickline::Hitbox::sphere({0, 0, 0}, 0.1)}));
            if (taken.input.fire) {
                const auto shot = tickline::Ray::between(player.position, taken.input.target);
                hits += rewind.raycast(tickline::RewindQuery(taken), shot).has_value();
            }
            if (tick == 120)
                give_orders(frame.server_time, taken.info.round_trip);
            if (tick % 2 == 0)
                send_snapshot(now, tick, downlink);
        }
    }

    void give_orders(double server_time, double round_trip) {
        const double start = must(tickline::schedule_start(server_time, {round_trip}));
        must(level.elevator.go_to(server_time, start, 1));
        must(level.door.open(server_time, start));
        must(level.train.stop_at(server_time, start, must(level.track.length()), 10, 4, 4));
    }

    void send_snapshot(double now, int64_t tick, tickline::Link &downlink) {
        Snapshot snapshot{tick,        player, runner, level.elevator.state(), level.door.state(),
                          level.train, {},     0};
        snapshot.ack_size = must(inputs.pack(clock, now, snapshot.ack)).size();
        must(downlink.send(now, {&snapshot, sizeof snapshot}));
    }
};

struct Client {
    tickline::Clock clock = must(tickline::Clock::create());
    tickline::InputClient<Input> inputs = make_inputs<tickline::InputClient<Input>>();
    tickline::Predictor<Player> predictor = must(tickline::Predictor<Player>::create(
        {tickline::linear(&Player::position).tolerance(0.001)}));
    tickline::Interpolator<Player> remotes =
        must(tickline::Interpolator<Player>::create({tickline::linear(&Player::position)}));
    Level level;
    tickline::MotionBlend train_blend;
    Player player, drawn_player;
    double drawn_time = 0;
    tickline::Pose drawn_elevator, drawn_door, drawn_train;

    void receive(double arrival, const Snapshot &snapshot) {
        const auto acked = inputs.receive(clock, arrival, {snapshot.ack, snapshot.ack_size});
        if (!acked || acked == TL_CLOCK_REJECTED)
            return;
        const double stamp = must(tickline::TickRate().time_of(snapshot.tick));
        const auto fed = clock.feed_snapshot(arrival, stamp);
        if (!fed || fed == TL_CLOCK_REJECTED)
            return;
        must(remotes.push(runner_id, stamp, snapshot.runner));
        must(predictor.reconcile(snapshot.tick, snapshot.player));

        must(level.elevator.receive(snapshot.elevator, drawn_time));
        must(level.door.receive(snapshot.door, drawn_time));
        must(level.train.receive(snapshot.train, train_blend, drawn_time));
    }

    void run_frame(double now, Input pad, tickline::Link &uplink) {
        const tickline::Frame frame = must(clock.advance(now));
        must(remotes.advance(frame));
        if (const auto runner = remotes.sample(runner_id))
            runner->position.store(pad.target);

        must(inputs.offer(frame, pad));
        for (const int64_t tick : must(predictor.update(frame, player)).ticks()) {
            step(player, must(inputs.get(tick)).input, tick_seconds);
            must(predictor.record(tick, player));
        }
        uint8_t packet[1200];
        if (frame.input_tick_count > 0 || !frame.started())
            must(uplink.send(now, must(inputs.pack(clock, now, packet))));

        if (const auto drawn = predictor.sample(inputs, step)) {
            drawn_player = drawn->state;
            drawn_time = drawn->time;
        }
        drawn_elevator = must(level.elevator.drawn_pose(drawn_time));
        drawn_door = must(level.door.drawn_pose(drawn_time));
        const auto engine = must(level.train.sample(drawn_time, train_blend));
        drawn_train = must(level.track.sample(engine.value, engine.velocity));
    }
};

static tickline::Link make_link(uint64_t seed) {
    tickline::LinkConfig config;
    config.seed = seed;
    return must(tickline::Link::create(must(tickline::link_preset(TL_LINK_PRESET_MOBILE)), config));
}

int main() {
    Server server;
    Client client;
    must(client.remotes.add(runner_id));
    tickline::Link uplink = make_link(1), downlink = make_link(2);

    int shots = 0;
    for (int frame = 0; frame < 15 * 144; frame++) {
        const double now = frame / 144.0;
        server.run_frame(now, uplink, downlink);
        Snapshot snapshot;
        while (auto got = downlink.receive(now, {&snapshot, sizeof snapshot}))
            client.receive(got->arrival, snapshot);

        const bool playing = now > 2 && now < 12;
        const Input pad{playing && frame % 36 == 0, playing ? 1.0f : 0.0f, {}};
        shots += pad.fire != 0;
        client.run_frame(now, pad, uplink);
    }

    const double gap = std::fabs(client.drawn_player.position.x - server.player.position.x);
    std::printf(
        "%d of %d shots hit; the player walked %.1f m and ended %.1f mm from the server's\n",
        server.hits, shots, server.player.position.x, gap * 1000);
    const bool arrived = std::fabs(client.drawn_elevator.position[1] - 4) < 1e-6 &&
                         std::fabs(client.drawn_door.rotation[1] - std::sin(0.75)) < 1e-6 &&
                         std::fabs(client.drawn_train.position[0] - 40) < 1e-3;
    return !arrived || server.hits < shots - 2 || server.player.position.x < 29 || gap > 0.002;
}
