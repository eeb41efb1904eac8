// A small game for a host and a guest: predicted players shoot at a drone, and every tenth hit
// sends a lift up a floor. Bots play it in virtual time. The guest joins late over a bad link, and
// stays through a restart of the server.
#include <cmath>
#include <cstdio>

#include "must.hpp"
#include "tickline/replication.hpp"

struct Input {
    uint32_t fire;
    int32_t walk;
    double target[3];
};

struct Body {
    tickline::Vec3 position;
};

/// Tells a player that its shot has hit.
struct Hit {
    double distance;
};

// A player's entity has its client's id.
enum : uint64_t { host_id, guest_id, drone_id = 100, lift_id };
constexpr uint32_t max_players = 16;

/// What every machine builds for itself.
struct Rules {
    tickline::Schema schema = must(tickline::Schema::create());
    tickline::Kind<Body> players, drones;
    tickline::Kind<tickline::Mover> lifts;
    tickline::EventKind<Hit> hits;

    Rules() {
        must(schema.set_input<Input>(
            {tickline::press(&Input::fire), tickline::aim(&Input::target)}));
        const auto position = tickline::linear(&Body::position).precision(0.01);
        players = must(schema.add_kind({position}, TL_MODE_PREDICTED));
        drones = must(schema.add_kind({position}));
        lifts = must(schema.add_kind<tickline::Mover>({}, TL_MODE_MOVER));
        hits = must(schema.add_event<Hit>());
        must(schema.set_hitboxes(drones, {tickline::Hitbox::sphere({0, 0, 0}, 0.1)}));
    }
};

static Body moved(Body player, const Input &input, double seconds) {
    player.position.x += 3 * seconds * ((input.walk > 0) - (input.walk < 0));
    return player;
}

struct GameServer {
    Rules rules;
    tickline::Server server = must(tickline::Server::create(rules.schema));
    int hits = 0;

    GameServer() {
        must(server.spawn(rules.drones, drone_id, {{0, 0, 20}}));
        must(server.spawn(rules.lifts, lift_id, tickline::Mover()));
    }

    void run_frame(double now, tickline::Link &uplink, tickline::Link &downlink) {
        uint8_t packet[1200];
        while (const auto got = uplink.receive(now, packet)) {
            if (const auto status = server.receive(guest_id, got->arrival, got->packet); !status)
                std::fprintf(stderr, "bad datagram: %s\n", status.message());
        }
        must(server.advance(now));
        while (const auto tick = server.next_tick()) {
            must(server.set_state(drone_id, Body{{5 * std::sin(tick->time), 0, 20}}));
            uint64_t clients[max_players];
            for (const uint64_t client : must(server.clients(clients)))
                simulate(client, tick->duration);
        }
        while (const auto datagram = server.poll_packet(now, packet))
            must(downlink.send(now, datagram->packet));
    }

    void simulate(uint64_t client, double seconds) {
        if (!server.entity_info(client))
            must(server.spawn(rules.players, client, Body(), client));
        const Input input = must(server.input<Input>(client));
        const Body player = moved(must(server.state<Body>(client)), input, seconds);
        must(server.set_state(client, player));
        if (!input.fire)
            return;
        const auto shot = tickline::Ray::between(player.position, input.target);
        if (const auto hit = server.raycast(client, shot)) {
            // It fails only for a client that has stopped taking its events.
            (void)server.send_event(client, rules.hits, {hit->distance});
            if (++hits % 10 == 0)
                must(server.send_mover(lift_id, hits / 10));
        }
    }
};

/// The same for the host and the guest.
struct GameClient {
    Rules rules;
    tickline::Client client;
    // What is on the screen.
    tickline::Vec3 drone;
    double lift_height = 0;
    int players = 0, shots = 0, hits = 0;

    void run_frame(double now, const Input &input) {
        must(client.advance(now, input));
        uint8_t data[sizeof(Hit)];
        while (const auto event = client.poll_event(data)) {
            if (event->what == TL_NET_EVENT_JOINED)
                shots = hits = 0;
            if (event->as(rules.hits))
                hits++;
        }
        shots += input.fire != 0;

        uint64_t ids[max_players];
        while (const auto tick = client.next_tick<Input>()) {
            for (const uint64_t id : must(client.predicted(rules.players, ids))) {
                const Body player = must(client.state<Body>(id));
                must(client.set_state(id, moved(player, tick->input, tick->duration)));
            }
        }

        Body bodies[max_players];
        players = static_cast<int>(must(client.sample(rules.players, ids, bodies)).ids.size());
        if (const auto drawn = client.sample<Body>(drone_id))
            drone = drawn->position;
        if (const auto lift = client.sample_motion(lift_id))
            lift_height = lift->value;
    }

    /// The host has no packets, so only the guest needs this.
    void exchange(double now, tickline::Link &uplink, tickline::Link &downlink) {
        uint8_t packet[1200];
        while (const auto datagram = client.poll_packet(now, packet))
            must(uplink.send(now, *datagram));
        while (const auto got = downlink.receive(now, packet)) {
            if (const auto status = client.receive(got->arrival, got->packet); !status)
                std::fprintf(stderr, "bad datagram: %s\n", status.message());
        }
    }
};

static tickline::Link make_link(uint64_t seed) {
    tickline::LinkConfig config;
    config.seed = seed;
    return must(tickline::Link::create(must(tickline::link_preset(TL_LINK_PRESET_BAD)), config));
}

/// A bot walks, and shoots at the drone where it was last drawn.
static Input bot_input(const GameClient &player, double seconds, int frame) {
    const bool is_playing = seconds > 5 && seconds < 9;
    Input input{is_playing && frame % 36 == 0, is_playing, {}};
    player.drone.store(input.target);
    return input;
}

static bool has_played_well(const char *name, const GameClient &player, const GameServer &game) {
    std::printf("  the %s hit with %d of %d shots, and sees %d players and the lift at %.0f m\n",
                name, player.hits, player.shots, player.players, player.lift_height);
    return player.hits > 0.8 * player.shots && player.players == 2 &&
           player.lift_height == game.hits / 10;
}

int main() {
    tickline::Link uplink = make_link(1), downlink = make_link(2);
    GameClient guest;
    guest.client = must(tickline::Client::create(guest.rules.schema));
    double now = 0;
    bool is_well = true;
    for (const char *round : {"With a guest who joins late:", "After a restart of the server:"}) {
        GameServer game;
        GameClient host;
        host.client = must(tickline::Client::create_host(game.server, host_id));
        for (int frame = 0; frame < 12 * 144; frame++) {
            now += 1.0 / 144;
            game.run_frame(now, uplink, downlink);
            host.run_frame(now, bot_input(host, frame / 144.0, frame));
            if (now > 2) {
                guest.run_frame(now, bot_input(guest, frame / 144.0, frame));
                guest.exchange(now, uplink, downlink);
            }
        }
        std::puts(round);
        is_well &= has_played_well("host", host, game);
        is_well &= has_played_well("guest", guest, game);
    }
    return !is_well;
}
