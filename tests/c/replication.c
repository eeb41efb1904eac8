// The schema, the server and the client, as a C program meets them.
#include <stddef.h>

#include "check.h"

enum { CRATES, PUPPETS };
enum { ME = 7, PACKET_SIZE = 1200 };

typedef struct Body {
    float position[3];
} Body;

typedef struct Game {
    tl_server server;
    tl_client client;
    double now;
} Game;

static tl_schema make_schema(double precision) {
    tl_schema schema;
    CHECK_OK(tl_schema_create(NULL, &schema));
    const tl_field position = {
        .size = sizeof position, .kind = TL_FIELD_F32, .count = 3, .precision = precision};
    tl_layout layout;
    CHECK_OK(tl_layout_create(sizeof(Body), &position, 1, sizeof position, &layout));
    tl_kind_config owned;
    CHECK_OK(tl_kind_config_init(&owned, sizeof owned));
    owned.mode = TL_MODE_OWNED;
    uint32_t kind = 99;
    CHECK_OK(tl_schema_add_kind(schema, layout, NULL, NULL));
    CHECK(tl_schema_add_kind(schema, layout, &owned, &kind) == TL_OK && kind == PUPPETS);
    CHECK_OK(tl_schema_add_event(schema, 16, NULL));
    CHECK_OK(tl_layout_destroy(layout));
    return schema;
}

// Gives the worst status with which the client took in a datagram.
static int32_t run(Game *game, double seconds) {
    uint8_t packet[PACKET_SIZE];
    uint32_t length;
    uint64_t to;
    int32_t worst = TL_OK;
    for (double end = game->now + seconds; game->now < end;) {
        double now = game->now += 0.02;
        tl_client_advance(game->client, now, NULL, 0, NULL);
        while (tl_client_poll_packet(game->client, now, packet, PACKET_SIZE, &length) == TL_OK)
            tl_server_receive(game->server, ME, now, packet, length);
        tl_server_advance(game->server, now, NULL);
        while (tl_server_poll_packet(game->server, now, &to, packet, PACKET_SIZE, &length) ==
               TL_OK) {
            int32_t status = tl_client_receive(game->client, now, packet, length);
            worst = status < worst ? status : worst;
        }
    }
    return worst;
}

// The handles outlive the schemas that they were made from.
static Game start(double client_precision) {
    Game game = {0};
    tl_schema served = make_schema(0.25), joined = make_schema(client_precision);
    CHECK_OK(tl_server_create(served, NULL, &game.server));
    CHECK_OK(tl_client_create(joined, NULL, &game.client));
    CHECK(tl_schema_destroy(served) == TL_OK && tl_schema_destroy(joined) == TL_OK);
    return game;
}

static void stop(Game *game) {
    CHECK(tl_client_destroy(game->client) == TL_OK && tl_server_destroy(game->server) == TL_OK);
    CHECK_ERROR(tl_server_advance(game->server, 0, NULL), TL_ERROR_HANDLE, "server");
    CHECK_ERROR(tl_client_connect(game->client), TL_ERROR_HANDLE, "client");
}

static int hears(const Game *game, uint32_t what, uint64_t entity) {
    tl_net_event event = {.size = sizeof event};
    return tl_client_poll_event(game->client, &event, NULL, 0) == TL_OK && event.what == what &&
           event.entity == entity;
}

static void states_go_from_and_to_the_games_own_arrays(void) {
    typedef struct Actor {
        Body body;
        uint32_t mine;
    } Actor;
    Game game = start(0.25);
    const uint64_t ids[] = {10, 20};
    const Actor served[] = {{{{1.1f, 0, 0}}, 0}, {{{2.1f, 0, 0}}, 0}};
    for (int i = 0; i < 2; i++)
        CHECK_OK(
            tl_server_spawn(game.server, CRATES, ids[i], TL_NO_ID, &(Body){{0}}, sizeof(Body)));
    CHECK_OK(run(&game, 0.5));
    CHECK_OK(tl_server_set_states(game.server, CRATES, ids, served, 2, sizeof(Actor)));
    CHECK_OK(run(&game, 1));

    Actor drawn[] = {{.mine = 5}, {.mine = 6}};
    uint64_t seen[2];
    uint32_t count = 9;
    CHECK_ERROR(tl_client_sample(game.client, CRATES, seen, drawn, 1, sizeof(Actor), &count),
                TL_ERROR_BUFFER, "2 entities");
    CHECK_OK(tl_client_sample(game.client, CRATES, seen, drawn, 2, sizeof(Actor), &count));
    CHECK(count == 2 && drawn[0].mine == 5 && drawn[1].mine == 6);
    for (int i = 0; i < 2; i++)
        CHECK_NEAR(drawn[i].body.position[0], (double)seen[i] / 10, 1e-6);
    CHECK(tl_client_sample_entity(game.client, 30, drawn, sizeof(Body)) == TL_ENTITY_ABSENT);
    CHECK_ERROR(tl_client_set_state(game.client, 10, drawn, sizeof(Body)), TL_ERROR_STATE,
                "entity");
    stop(&game);
}

static void a_restart_is_despawns_and_spawns(void) {
    Game game = start(0.25), next = start(0.25);
    Body body = {{3, 0, 0}};
    CHECK_OK(tl_server_spawn(game.server, PUPPETS, 1, ME, &body, sizeof body));
    CHECK_OK(run(&game, 1));
    CHECK(hears(&game, TL_NET_EVENT_JOINED, TL_NO_ID) && hears(&game, TL_NET_EVENT_SPAWNED, 1));
    CHECK_OK(tl_client_set_state(game.client, 1, &(Body){{4, 0, 0}}, sizeof body));
    CHECK_OK(run(&game, 1));
    CHECK(tl_server_get_state(game.server, 1, &body, sizeof body) == TL_OK &&
          body.position[0] == 4);

    tl_server old = game.server;
    game.server = next.server;
    next.server = old;
    CHECK_OK(tl_server_spawn(game.server, CRATES, 2, TL_NO_ID, &body, sizeof body));
    CHECK_OK(run(&game, 1));
    CHECK(hears(&game, TL_NET_EVENT_DESPAWNED, 1) && hears(&game, TL_NET_EVENT_LEFT, TL_NO_ID));
    CHECK(hears(&game, TL_NET_EVENT_JOINED, TL_NO_ID) && hears(&game, TL_NET_EVENT_SPAWNED, 2));
    stop(&game);
    stop(&next);
}

static void an_event_that_does_not_fit_stays(void) {
    Game game = start(0.25);
    CHECK_ERROR(tl_client_send_event(game.client, 0, TL_NO_ID, "", 1), TL_ERROR_STATE, "connected");
    CHECK_OK(run(&game, 1));
    CHECK(hears(&game, TL_NET_EVENT_JOINED, TL_NO_ID));
    char text[17] = "hello";
    CHECK_ERROR(tl_server_send_event(game.server, ME, 0, TL_NO_ID, text, 17), TL_ERROR_LIMIT, "16");
    CHECK_OK(tl_server_send_event(game.server, ME, 0, TL_NO_ID, text, 6));
    CHECK_OK(run(&game, 1));

    tl_net_event event = {.size = sizeof event};
    text[0] = 0;
    CHECK(tl_client_poll_event(game.client, &event, text, 5) == TL_ERROR_BUFFER);
    CHECK_OK(tl_client_poll_event(game.client, &event, text, sizeof text));
    CHECK(event.data_size == 6 && strcmp(text, "hello") == 0);
    CHECK(tl_client_poll_event(game.client, &event, text, sizeof text) == TL_NO_MORE);
    stop(&game);
}

static void another_schema_and_bad_datagrams_are_refused_by_name(void) {
    Game game = start(0.5);
    uint32_t connection, length;
    uint64_t id;
    uint8_t packet[PACKET_SIZE + 1] = {0};
    CHECK_ERROR(tl_client_poll_packet(game.client, 0, packet, 100, &length), TL_ERROR_BUFFER,
                "max_packet_size");
    CHECK_OK(tl_client_poll_packet(game.client, 0, packet, PACKET_SIZE, &length));
    CHECK_ERROR(tl_client_receive(game.client, 0, packet, length), TL_ERROR_PACKET, "other way");
    CHECK_ERROR(tl_server_receive(game.server, ME, 0, packet, sizeof packet), TL_ERROR_PACKET,
                "max_packet_size");
    packet[length / 2] ^= 1;
    CHECK_ERROR(tl_server_receive(game.server, ME, 0, packet, length), TL_ERROR_PACKET, "damaged");

    CHECK_ERROR(run(&game, 1), TL_ERROR_MISMATCH, "kind");
    CHECK_OK(tl_client_get_connection(game.client, &connection, &id));
    CHECK(connection == TL_CONNECTION_MISMATCHED && id == TL_NO_ID);
    stop(&game);
}

static void structs_may_be_shorter_or_longer(void) {
    struct {
        tl_server_config known;
        uint64_t later;
    } longer = {.later = 9};
    CHECK_OK(tl_server_config_init(&longer.known, sizeof longer));
    CHECK(longer.known.size == sizeof longer && longer.later == 0);
    tl_schema schema = make_schema(0);
    Game game = {0};
    CHECK_OK(tl_server_create(schema, &longer.known, &game.server));
    longer.later = 9;
    CHECK_OK(tl_server_get_config(game.server, &longer.known));
    CHECK(longer.known.size == sizeof longer && longer.known.max_clients == 16);

    // What lies past its size is neither read nor written.
    tl_client_config shorter = {
        .size = offsetof(tl_client_config, timeout), .max_predicted = 3, .timeout = -1};
    CHECK_OK(tl_client_create_host(game.server, ME, &shorter, &game.client));
    CHECK(tl_client_get_config(game.client, &shorter) == TL_OK && shorter.timeout == -1);
    shorter.size = sizeof shorter;
    CHECK_OK(tl_client_get_config(game.client, &shorter));
    CHECK(shorter.max_predicted == 3 && shorter.timeout == 15);

    CHECK_OK(run(&game, 0.5));
    tl_net_event event = {.size = offsetof(tl_net_event, kind), .client = 99};
    CHECK_OK(tl_server_poll_event(game.server, &event, NULL, 0));
    CHECK(event.what == TL_NET_EVENT_JOINED && event.client == 99);
    event.size = 0;
    CHECK_ERROR(tl_client_poll_event(game.client, &event, NULL, 0), TL_ERROR_BUFFER, "size");
    CHECK(hears(&game, TL_NET_EVENT_JOINED, TL_NO_ID));
    CHECK_OK(tl_schema_destroy(schema));
    stop(&game);
}

int main(void) {
    states_go_from_and_to_the_games_own_arrays();
    a_restart_is_despawns_and_spawns();
    an_event_that_does_not_fit_stays();
    another_schema_and_bad_datagrams_are_refused_by_name();
    structs_may_be_shorter_or_longer();
    return report();
}
