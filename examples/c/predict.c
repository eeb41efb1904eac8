// A server and a predicting client, for ten seconds of virtual time over a lossy link. The player
// runs to and fro, bouncing on a jump pad, and the server gives one shove that cannot be foreseen.
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include "tickline.h"

#define TICK (1.0 / 60)
#define FRAME (1.0 / 144)
#define RUN_SPEED 5.0
#define SHOVE_TICK 300

typedef struct {
    double position[2]; // along, and above the pad
    double climb;
} Player;

typedef struct {
    int8_t run; // -1, 0 or 1
} Input;

typedef struct {
    int64_t tick;
    Player player;
    uint8_t ack[TL_INPUT_MAX_ACK_SIZE]; // sent only as far as it is used
} Snapshot;

typedef struct {
    tl_clock clock;
    tl_input_server inputs;
    Player player;
} Server;

typedef struct {
    tl_clock clock;
    tl_input_client inputs;
    tl_predictor predictor;
    Player player; // simulated
    Player shown;  // drawn
} Client;

// Where the player hit the pad during a step.
typedef struct {
    double fraction; // negative if it did not
    Player player;
} Bounce;

static tl_link uplink, downlink;

static int32_t must(int32_t status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", tl_last_error());
        exit(1);
    }
    return status;
}

static void glide(Player *player, Input input, double seconds) {
    player->position[0] += input.run * RUN_SPEED * seconds;
    player->position[1] += player->climb * seconds;
}

// The game's own physics, the same at both ends.
static Bounce step(Player *player, Input input, double seconds) {
    Bounce bounce = {.fraction = -1};
    player->climb -= 20 * seconds;
    double fall = -player->climb * seconds;
    if (fall > player->position[1]) {
        bounce.fraction = fmax(player->position[1] / fall, 0);
        glide(player, input, bounce.fraction * seconds);
        player->climb = 8;
        bounce.player = *player;
        seconds *= 1 - bounce.fraction;
    }
    glide(player, input, seconds);
    return bounce;
}

static Server create_server(void) {
    Server server = {0};
    tl_clock_config config;
    must(tl_clock_config_init(&config, sizeof config));
    config.role = TL_CLOCK_ROLE_AUTHORITY;
    must(tl_clock_create(&config, &server.clock));
    must(tl_input_server_create(NULL, sizeof(Input), NULL, 0, 0, &server.inputs));
    return server;
}

static Client create_client(uint32_t mode) {
    Client client = {0};
    must(tl_clock_create(NULL, &client.clock));
    must(tl_input_client_create(NULL, sizeof(Input), NULL, 0, 0, &client.inputs));

    tl_field fields[] = {
        {.size = sizeof(tl_field),
         .offset = offsetof(Player, position),
         .kind = TL_FIELD_F64,
         .count = 2,
         .tolerance = 0.001,
         .snap_distance = 3},
        {.size = sizeof(tl_field),
         .offset = offsetof(Player, climb),
         .kind = TL_FIELD_F64,
         .count = 1,
         .tolerance = 0.01},
    };
    tl_layout layout;
    must(tl_layout_create(sizeof(Player), fields, 2, sizeof(tl_field), &layout));

    tl_predictor_config config;
    must(tl_predictor_config_init(&config, sizeof config));
    config.input_authority_mode = mode;
    must(tl_predictor_create(&config, layout, &client.predictor));
    must(tl_layout_destroy(layout));
    return client;
}

static void server_frame(Server *server, double now) {
    uint8_t packet[256];
    uint32_t size;
    double arrival;
    while (tl_link_receive(uplink, now, packet, sizeof packet, &size, &arrival) == TL_OK) {
        // A bad packet gives an error and changes nothing.
        tl_input_server_receive(server->inputs, server->clock, arrival, packet, size);
    }

    tl_frame frame = {.size = sizeof frame};
    must(tl_clock_advance(server->clock, now, &frame));
    for (int64_t tick = frame.first_tick; tick < frame.first_tick + frame.tick_count; tick++) {
        Input input;
        must(tl_input_server_take(server->inputs, server->clock, tick, &input, sizeof input, NULL,
                                  NULL));
        step(&server->player, input, TICK);
        if (tick == SHOVE_TICK) {
            server->player.position[0] += 1;
        }
        if (tick % 3 == 0) {
            Snapshot snapshot = {.tick = tick, .player = server->player};
            must(tl_input_server_pack(server->inputs, server->clock, now, snapshot.ack,
                                      sizeof snapshot.ack, &size));
            must(tl_link_send(downlink, now, &snapshot, offsetof(Snapshot, ack) + size));
        }
    }
}

static void client_receive(Client *client, double now) {
    Snapshot snapshot;
    uint32_t size;
    double arrival;
    while (tl_link_receive(downlink, now, &snapshot, sizeof snapshot, &size, &arrival) == TL_OK) {
        if (size < offsetof(Snapshot, ack)) {
            continue;
        }
        int32_t status = tl_input_client_receive(client->inputs, client->clock, arrival,
                                                 snapshot.ack, size - offsetof(Snapshot, ack));
        // On TL_CLOCK_RESET from either call, a game that has an interpolator resets it, and
        // zeroes its motion blends.
        if (status < 0 || status == TL_CLOCK_REJECTED) {
            continue;
        }
        status = tl_clock_feed_snapshot(client->clock, arrival, snapshot.tick * TICK, 0);
        if (status >= 0 && status != TL_CLOCK_REJECTED) {
            tl_predictor_reconcile(client->predictor, snapshot.tick, &snapshot.player,
                                   sizeof(Player), NULL);
        }
    }
}

static void client_simulate(Client *client, double now, Input held) {
    tl_frame frame = {.size = sizeof frame};
    must(tl_clock_advance(client->clock, now, &frame));
    must(tl_input_client_offer(client->inputs, &frame, &held, sizeof held));

    // After a misprediction, this rolls `player` back and gives the old ticks before the new.
    tl_steps steps = {.size = sizeof steps};
    must(tl_predictor_update(client->predictor, &frame, &client->player, sizeof(Player), &steps));
    for (int64_t tick = steps.first_tick; tick < steps.first_tick + steps.tick_count; tick++) {
        Input input;
        must(tl_input_client_get(client->inputs, tick, &input, sizeof input, NULL));
        Bounce bounce = step(&client->player, input, TICK);
        if (bounce.fraction >= 0) {
            must(tl_predictor_record_point(client->predictor, tick, bounce.fraction, &bounce.player,
                                           sizeof(Player)));
        }
        must(tl_predictor_record(client->predictor, tick, &client->player, sizeof(Player)));
    }

    if (frame.input_tick_count > 0 || !(frame.flags & TL_FRAME_STARTED)) {
        uint8_t packet[256];
        uint32_t size;
        must(
            tl_input_client_pack(client->inputs, client->clock, now, packet, sizeof packet, &size));
        must(tl_link_send(uplink, now, packet, size));
    }
}

static void client_draw(Client *client) {
    must(tl_predictor_sample(client->predictor, &client->shown, sizeof(Player), NULL));

    // Only TL_RENDER_PREDICT needs the rest.
    Input input;
    double seconds;
    if (must(tl_predictor_begin_partial(client->predictor, client->inputs, &client->shown,
                                        sizeof(Player), &input, sizeof input, &seconds)) ==
        TL_PREDICTION_PARTIAL_STEP) {
        step(&client->shown, input, seconds);
        must(tl_predictor_end_partial(client->predictor, &client->shown, sizeof(Player)));
    }
}

static tl_link create_link(uint64_t seed) {
    tl_link_config config;
    tl_link_conditions conditions;
    must(tl_link_config_init(&config, sizeof config));
    must(tl_link_conditions_init(&conditions, sizeof conditions));
    config.seed = seed;
    conditions.delay = 0.07;
    conditions.jitter = 0.005;
    conditions.loss = 0.05;
    tl_link link;
    must(tl_link_create(&config, &conditions, &link));
    return link;
}

// Returns whether the shove was hidden, and the client ended up where the server did.
static int play(const char *name, uint32_t mode) {
    uplink = create_link(1);
    downlink = create_link(2);
    Server server = create_server();
    Client client = create_client(mode);

    double longest_move = 0;
    for (double now = 0; now < 10; now += FRAME) {
        Input held = {now < 2 || now > 8 ? 0 : (int)now % 2 ? -1 : 1};
        double before = client.shown.position[0];
        server_frame(&server, now);
        client_receive(&client, now);
        client_simulate(&client, now, held);
        client_draw(&client);
        longest_move = fmax(longest_move, fabs(client.shown.position[0] - before));
    }

    tl_predictor_stats stats = {.size = sizeof stats};
    must(tl_predictor_get_stats(client.predictor, &stats));
    double gap = fabs(client.shown.position[0] - server.player.position[0]);
    printf("%s: %d rollbacks; a 1 m shove, and at most %.0f cm in a frame\n", name,
           (int)stats.rollbacks, longest_move * 100);

    tl_predictor_destroy(client.predictor);
    tl_input_client_destroy(client.inputs);
    tl_clock_destroy(client.clock);
    tl_input_server_destroy(server.inputs);
    tl_clock_destroy(server.clock);
    tl_link_destroy(uplink);
    tl_link_destroy(downlink);
    return stats.rollbacks > 0 && longest_move < 0.25 && gap < 0.002;
}

int main(void) {
    int passed = play("interpolate", TL_RENDER_INTERPOLATE);
    passed += play("extrapolate", TL_RENDER_EXTRAPOLATE);
    passed += play("predict", TL_RENDER_PREDICT);
    return passed != 3;
}
