// A shooter with prediction and lag compensation. Bots play it in virtual time over a bad link,
// through a late join and a restart of the server, for which neither end has any code.
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include "network.h"
#include "tickline.h"

static void must(int32_t status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", tl_last_error());
        exit(1);
    }
}

// --- The rules

enum { LEFT = 1, RIGHT = 2, FIRE = 4 };

typedef struct Input {
    uint32_t buttons;
    float target[3];
} Input;

typedef struct Player {
    float position[3];
    uint32_t score;
} Player;

// One tick, at the default 60 a second. The server runs it, and the player's client predicts it.
static void move(Player *player, Input input) {
    int heading = ((input.buttons & RIGHT) != 0) - ((input.buttons & LEFT) != 0);
    player->position[0] += (float)heading * 5 / 60;
}

// --- The schema

enum { PLAYERS }; // the kinds of entity, in the order in which they are added

static tl_schema schema;

static void create_schema(void) {
    must(tl_schema_create(NULL, &schema));

    const tl_input_field controls[] = {
        {.size = sizeof *controls, .kind = TL_INPUT_FIELD_PRESS, .mask = FIRE},
        {.size = sizeof *controls,
         .kind = TL_INPUT_FIELD_AIM,
         .offset = offsetof(Input, target),
         .count = sizeof(float[3])},
    };
    must(tl_schema_set_input(schema, NULL, sizeof(Input), controls, 2, sizeof *controls));

    const tl_field position = {
        .size = sizeof position, .kind = TL_FIELD_F32, .count = 3, .precision = 0.01};
    tl_layout layout;
    must(tl_layout_create(sizeof(Player), &position, 1, sizeof position, &layout));
    tl_kind_config kind;
    must(tl_kind_config_init(&kind, sizeof kind));
    kind.mode = TL_MODE_PREDICTED;
    kind.max_entities = MAX_PLAYERS;
    must(tl_schema_add_kind(schema, layout, &kind, NULL));
    must(tl_layout_destroy(layout));

    const tl_hitbox head = {
        .size = sizeof head, .shape = TL_SHAPE_SPHERE, .layers = 1, .radius = 0.1f};
    must(tl_schema_set_hitboxes(schema, PLAYERS, &head, 1, sizeof head));
}

static void destroy_schema(void) {
    must(tl_schema_destroy(schema));
}

// --- The server

static tl_server server;

static void start_server(void) {
    must(tl_server_create(schema, NULL, &server));
}

static void stop_server(void) {
    must(tl_server_destroy(server));
}

// The others are hit where this client drew them. A ray that makes no sense is an error: a miss.
static int shot_hits(uint64_t client, const float from[3], const float to[3]) {
    tl_ray ray = {.size = sizeof ray, .max_distance = 100};
    for (int axis = 0; axis < 3; axis++) {
        ray.origin[axis] = from[axis];
        ray.direction[axis] = to[axis] - from[axis];
    }
    tl_rewind_hit hit = {.size = sizeof hit};
    return tl_server_raycast(server, client, NULL, NULL, &ray, &hit) == TL_OK;
}

// A client's player has the client's own id, and is despawned when that client leaves.
static void simulate(uint64_t client) {
    Player player = {.position = {0, (float)(client % 2), (float)client * 10}};
    if (tl_server_get_state(server, client, &player, sizeof player) == TL_ERROR_NOT_FOUND)
        must(tl_server_spawn(server, PLAYERS, client, client, &player, sizeof player));

    Input input;
    must(tl_server_get_input(server, client, &input, sizeof input, NULL));
    move(&player, input);
    if ((input.buttons & FIRE) && shot_hits(client, player.position, input.target))
        player.score++;
    must(tl_server_set_state(server, client, &player, sizeof player));
}

static void run_server_frame(double now) {
    Datagram in, out;
    while (receive_from_players(now, &in)) // a bad datagram is refused, and changes nothing
        tl_server_receive(server, in.player, in.arrival, in.bytes, in.length);

    must(tl_server_advance(server, now, NULL));
    while (tl_server_next_tick(server, NULL) == TL_OK) {
        uint64_t clients[MAX_PLAYERS];
        uint32_t count;
        must(tl_server_get_clients(server, clients, MAX_PLAYERS, &count));
        for (uint32_t i = 0; i < count; i++)
            simulate(clients[i]);
    }

    const uint32_t room = sizeof out.bytes;
    while (tl_server_poll_packet(server, now, &out.player, out.bytes, room, &out.length) == TL_OK)
        send_to_player(now, &out);
}

// --- The client

typedef struct Client {
    tl_client handle;
    uint64_t socket;
    // What to draw, and which of those players is this one.
    uint32_t count;
    uint64_t ids[MAX_PLAYERS], me;
    Player players[MAX_PLAYERS];
} Client;

static void start_client(Client *client, uint64_t socket) {
    *client = (Client){.socket = socket};
    must(tl_client_create(schema, NULL, &client->handle));
}

static void stop_client(Client *client) {
    must(tl_client_destroy(client->handle));
}

static void run_client_frame(Client *client, double now, Input input) {
    Datagram in, out;
    while (receive_from_server(client->socket, now, &in))
        tl_client_receive(client->handle, in.arrival, in.bytes, in.length);

    must(tl_client_advance(client->handle, now, &input, sizeof input, NULL));
    must(tl_client_get_connection(client->handle, NULL, &client->me));
    // After a correction these ticks go back in time, with the state and the inputs of then.
    while (tl_client_next_tick(client->handle, NULL, &input, sizeof input) == TL_OK) {
        Player player;
        if (tl_client_get_state(client->handle, client->me, &player, sizeof player) == TL_OK) {
            move(&player, input);
            must(tl_client_set_state(client->handle, client->me, &player, sizeof player));
        }
    }
    must(tl_client_sample(client->handle, PLAYERS, client->ids, client->players, MAX_PLAYERS,
                          sizeof(Player), &client->count));

    const uint32_t room = sizeof out.bytes;
    while (tl_client_poll_packet(client->handle, now, out.bytes, room, &out.length) == TL_OK)
        send_to_server(client->socket, now, &out);
}

// --- The bots

enum { FRAME_RATE = 100, ROUND_FRAMES = 9 * FRAME_RATE };

static const Player *find_drawn(const Client *client, uint64_t id) {
    for (uint32_t i = 0; i < client->count; i++) {
        if (client->ids[i] == id)
            return &client->players[i];
    }
    return NULL;
}

// It runs to and fro, and shoots at the next player, exactly where that was last drawn.
static Input bot_input(const Client *client, uint32_t players, int frame) {
    const Player *enemy = find_drawn(client, (client->me + 1) % players);
    if (!enemy || frame < 3 * FRAME_RATE || frame >= 7 * FRAME_RATE)
        return (Input){0};
    uint32_t heading = (frame + 30 * client->me) / 70 % 2 ? LEFT : RIGHT;
    const float *at = enemy->position;
    return (Input){heading | (frame % 25 == 0 ? FIRE : 0), {at[0], at[1], at[2]}};
}

// Whether each client draws every player where its owner does, and with the same score.
static int all_agree(const Client *clients, uint32_t players) {
    for (uint32_t viewer = 0; viewer < players; viewer++) {
        for (uint64_t id = 0; id < players; id++) {
            const Player *own = find_drawn(&clients[id], id);
            const Player *seen = find_drawn(&clients[viewer], id);
            if (!own || !seen || own->score != seen->score ||
                fabsf(own->position[0] - seen->position[0]) > 0.01f)
                return 0;
        }
    }
    return 1;
}

// Plays a round, prints how it went, and says whether that was well. `shots` goes on counting.
static int play(const char *name, Client *clients, uint32_t players, uint32_t *shots) {
    static double now;
    for (int frame = 0; frame < ROUND_FRAMES; frame++) {
        now += 1.0 / FRAME_RATE;
        run_server_frame(now);
        for (uint32_t i = 0; i < players; i++) {
            Input input = bot_input(&clients[i], players, frame);
            *shots += (input.buttons & FIRE) != 0;
            run_client_frame(&clients[i], now, input);
        }
    }
    uint32_t hits = 0;
    for (uint32_t i = 0; i < clients->count; i++)
        hits += clients->players[i].score;
    int agree = all_agree(clients, players);
    printf("%s: %u of %u shots hit, and the %u players %s\n", name, (unsigned)hits,
           (unsigned)*shots, (unsigned)players, agree ? "agree" : "DISAGREE");
    return agree && hits > *shots * 0.9 && hits <= *shots;
}

int main(void) {
    Client clients[3];
    uint32_t shots = 0;
    network_open();
    create_schema();
    start_server();
    start_client(&clients[0], 0);
    start_client(&clients[1], 1);
    int is_well = play("Over a bad link", clients, 2, &shots);

    start_client(&clients[2], 2);
    is_well &= play("After a late join", clients, 3, &shots);

    stop_server();
    start_server();
    shots = 0;
    is_well &= play("After a restart", clients, 3, &shots);

    for (int i = 0; i < 3; i++)
        stop_client(&clients[i]);
    stop_server();
    destroy_schema();
    network_close();
    return !is_well;
}
