#include "client.h"

#include <string.h>

void client_create(Client *client, tl_schema schema) {
    memset(client, 0, sizeof *client);
    client->frame.size = sizeof client->frame;
    must(tl_client_create(schema, NULL, &client->handle));
}

void client_destroy(Client *client) {
    must(tl_client_destroy(client->handle));
}

void client_receive(Client *client, double now, Route *down) {
    uint8_t packet[PACKET_SIZE];
    uint32_t length;
    while ((length = route_receive(down, now, packet, sizeof packet)) > 0) {
        // A bad datagram is refused, and changes nothing.
        tl_client_receive(client->handle, now, packet, length);
    }
}

static void predict_player(tl_client client) {
    tl_tick tick = {.size = sizeof tick};
    Input input;
    while (must(tl_client_next_tick(client, &tick, &input, sizeof input)) == TL_OK) {
        Player player;
        if (must(tl_client_get_state(client, PLAYER_ID, &player, sizeof player)) == TL_OK) {
            step_player(&player, &input, tick.duration);
            must(tl_client_set_state(client, PLAYER_ID, &player, sizeof player));
        }
    }
}

static void draw(Client *client) {
    static uint64_t ids[DRONES];
    static Pose poses[DRONES];
    Picture *picture = &client->picture;
    must(tl_client_sample(client->handle, DRONE_KIND, ids, poses, DRONES, sizeof *poses,
                          &picture->drone_count));
    for (uint32_t i = 0; i < picture->drone_count; i++) {
        picture->drones[ids[i] % DRONES] = poses[i];
    }
    must(tl_client_sample_entity(client->handle, PLAYER_ID, &picture->player, sizeof(Player)));

    tl_entity_info target = {.size = sizeof target};
    must(tl_client_get_entity(client->handle, (uint64_t)bot_target(&client->bot), &target));
    picture->is_target_plain = target.playback == TL_SAMPLE_INTERPOLATING && !target.is_fading;
}

void client_frame(Client *client, double now, Route *up) {
    // The bot aims at the last picture, as a player does.
    Input controls = bot_play(&client->bot, client->frame.server_time, &client->picture);
    must(tl_client_advance(client->handle, now, &controls, sizeof controls, &client->frame));
    predict_player(client->handle);
    draw(client);

    uint8_t packet[PACKET_SIZE];
    uint32_t length;
    while (must(tl_client_poll_packet(client->handle, now, packet, sizeof packet, &length)) ==
           TL_OK) {
        route_send(up, now, packet, length);
    }
}
