// The game's server and client. Each runs the same steps of its own scene for each tick.
#pragma once

#include "physics.hpp"

/// Where the lift is in a tick, be that new or replayed.
inline void place_lift(Physics &physics, const tickline::Mover &lift, const tickline::Tick &tick) {
    const double from = must(lift.sample(tick.time - tick.duration)).value;
    physics.place_lift(from, must(lift.sample(tick.time)).value);
}

struct GameServer {
    const Game &game;
    tickline::Server server;
    Physics physics;

    explicit GameServer(const Game &shared) : game(shared) {
        tickline::ServerConfig config;
        config.max_clients = max_players;
        server = must(tickline::Server::create(game.schema, config));
        must(server.spawn(game.lifts, lift_id, tickline::Mover()));
        uint64_t id = first_crate_id;
        for (const Vector &place : {Vector{4, 0.5f, 0}, {5.5f, 0.5f, 0.3f}, {5.5f, 1.5f, 0.3f}}) {
            const Crate crate{place, {0, 0, 0, 1}, {}, {}};
            physics.load_crate(id, crate, true);
            must(server.spawn(game.crates, id++, crate));
        }
    }

    void run_frame(double now) {
        must(server.advance(now));
        while (const auto tick = server.next_tick())
            simulate(*tick);
    }

    void simulate(const tickline::Tick &tick) {
        const auto seconds = static_cast<float>(tick.duration);
        uint64_t players[max_players], crates[max_crates];
        place_lift(physics, must(server.state<tickline::Mover>(lift_id)), tick);
        for (const uint64_t id : must(server.clients(players))) {
            if (!server.entity_info(id))
                must(server.spawn(game.players, id, {{0, 0.3f, 0}, {}, 0}, id));
            const Player player = must(server.state<Player>(id));
            must(
                server.set_state(id, physics.move(player, must(server.input<Input>(id)), seconds)));
        }
        physics.simulate(seconds);
        for (const uint64_t id : must(server.entities(game.crates, crates)))
            must(server.set_state(id, physics.save_crate(id)));
    }
};

struct GameClient {
    const Game &game;
    tickline::Client client = must(tickline::Client::create(game.schema));
    Physics physics;

    explicit GameClient(const Game &shared) : game(shared) {}

    void run_frame(double now, const Input &input) {
        must(client.advance(now, input));
        while (const auto event = client.poll_event({})) {
            if (event->what == TL_NET_EVENT_DESPAWNED)
                physics.remove_crate(event->entity);
        }
        while (const auto tick = client.next_tick<Input>())
            predict(*tick);
    }

    void predict(const tickline::PredictedTick<Input> &tick) {
        const auto seconds = static_cast<float>(tick.duration);
        uint64_t players[max_players], crates[max_crates];
        if (const auto lift = client.state<tickline::Mover>(lift_id))
            place_lift(physics, *lift, tick);
        for (const uint64_t id : must(client.entities(game.crates, crates))) {
            const auto crate = client.state<Crate>(id);
            const bool is_predicted = crate == TL_OK;
            // Loading wakes a body, so between rollbacks the engine keeps its own.
            if (crate && (tick.is_rollback() || !is_predicted || !physics.has_crate(id)))
                physics.load_crate(id, *crate, is_predicted);
        }
        for (const uint64_t id : must(client.predicted(game.players, players))) {
            const Player player = must(client.state<Player>(id));
            must(client.set_state(id, physics.move(player, tick.input, seconds)));
        }
        physics.simulate(seconds);
        for (const uint64_t id : must(client.predicted(game.crates, crates)))
            must(client.set_state(id, physics.save_crate(id)));
    }
};
