// What the server and its clients exchange.
#pragma once

#include "../cpp/must.hpp"
#include "tickline/replication.hpp"

// PhysX's own vectors are not trivially copyable.
struct Vector {
    float x, y, z;
};

struct Rotation {
    float x, y, z, w;
};

struct Input {
    float walk_x, walk_z;
};

/// All that the character controller needs from one tick to the next.
struct Player {
    Vector foot;
    /// Of falls and shoves, relative to the last floor.
    Vector velocity;
    uint32_t is_riding;
};

struct Crate {
    Vector position;
    Rotation rotation;
    Vector velocity;
    Vector spin;
};

constexpr uint32_t max_players = 8, max_crates = 32;
/// A player's entity has its client's id, so clients keep below these.
constexpr uint64_t lift_id = 1000, first_crate_id = 1001;

struct Game {
    tickline::Schema schema = must(tickline::Schema::create());
    tickline::Kind<Player> players;
    tickline::Kind<Crate> crates;
    tickline::Kind<tickline::Mover> lifts;

    explicit Game(bool predicts_crates) {
        using tickline::linear, tickline::rotation;
        must(schema.set_input<Input>());

        tickline::KindConfig player(TL_MODE_PREDICTED);
        player.max_entities = max_players;
        players =
            must(schema.add_kind<Player>({linear(&Player::foot).precision(0.001).tolerance(0.01),
                                          linear(&Player::velocity).precision(0.01).tolerance(0.1)},
                                         player));

        tickline::KindConfig crate;
        if (predicts_crates)
            crate = {TL_MODE_PREDICTED, TL_KIND_PREDICTED_BY_ALL};
        crate.max_entities = max_crates;
        // A replay lacks the solver's cached contacts, so it is close, but never exact.
        crates = must(
            schema.add_kind<Crate>({linear(&Crate::position).precision(0.001).tolerance(0.02),
                                    rotation(&Crate::rotation).precision(0.001).tolerance(0.03),
                                    linear(&Crate::velocity).precision(0.01).uncompared(),
                                    linear(&Crate::spin).precision(0.01).uncompared()},
                                   crate));

        lifts = must(schema.add_kind<tickline::Mover>({}, TL_MODE_MOVER));
    }
};
