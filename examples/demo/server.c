#include "server.h"

#include <math.h>
#include <string.h>

// How far from the player a shot may start: the client's own picture of it is a guess.
#define MUZZLE_REACH 5.0

void server_create(Server *server, tl_schema schema) {
    memset(server, 0, sizeof *server);
    must(tl_server_create(schema, NULL, &server->handle));
    for (int drone = 0; drone < DRONES; drone++) {
        Pose pose = drone_pose(drone, 0);
        uint64_t id = server->drone_ids[drone] = (uint64_t)drone;
        must(tl_server_spawn(server->handle, DRONE_KIND, id, TL_NO_ID, &pose, sizeof pose));
    }
}

void server_destroy(Server *server) {
    must(tl_server_destroy(server->handle));
}

void server_receive(Server *server, double now, Route *up) {
    uint8_t packet[PACKET_SIZE];
    uint32_t length;
    while ((length = route_receive(up, now, packet, sizeof packet)) > 0) {
        // A bad datagram is refused, and changes nothing.
        tl_server_receive(server->handle, CLIENT_ID, now, packet, length);
    }
}

static void fly_drones(Server *server, double time) {
    for (int drone = 0; drone < DRONES; drone++) {
        server->drones[drone] = drone_pose(drone, time);
    }
    must(tl_server_set_states(server->handle, DRONE_KIND, server->drone_ids, server->drones, DRONES,
                              sizeof(Pose)));
}

static void judge_shot(Server *server, const Aim *aim) {
    tl_ray ray = {.size = sizeof ray, .max_distance = INFINITY};
    int is_possible = aim->shot < MAX_SHOTS;
    for (int axis = 0; axis < 3; axis++) {
        ray.origin[axis] = aim->origin[axis];
        ray.direction[axis] = aim->direction[axis];
        is_possible &= fabs(ray.origin[axis] - server->player.position[axis]) < MUZZLE_REACH;
    }
    if (!is_possible) {
        return;
    }

    tl_rewind_hit hit = {.size = sizeof hit};
    int32_t status = tl_server_raycast(server->handle, CLIENT_ID, NULL, NULL, &ray, &hit);
    Verdict *verdict = &server->verdicts[aim->shot];
    verdict->times_judged++;
    verdict->drone = status == TL_OK ? (int)hit.entity : NO_DRONE;
    verdict->drone_without_rewind = drone_hit(aim, server->drones);
}

static void move_player(Server *server, const tl_tick *tick) {
    Input input;
    Player *player = &server->player;
    if (tl_server_get_input(server->handle, CLIENT_ID, &input, sizeof input, NULL) < 0) {
        return; // the client is not there
    }
    if (tl_server_get_state(server->handle, PLAYER_ID, player, sizeof *player) < 0) {
        must(tl_server_spawn(server->handle, PLAYER_KIND, PLAYER_ID, CLIENT_ID, player,
                             sizeof *player));
    }
    step_player(player, &input, tick->duration);
    if (tick->number == SHOVE_TICK) {
        player->position[2] += SHOVE_DISTANCE;
    }
    must(tl_server_set_state(server->handle, PLAYER_ID, player, sizeof *player));
    if (input.buttons & FIRE) {
        judge_shot(server, &input.aim);
    }
}

void server_frame(Server *server, double now, Route *down) {
    must(tl_server_advance(server->handle, now, NULL));
    tl_tick tick = {.size = sizeof tick};
    while (must(tl_server_next_tick(server->handle, &tick)) == TL_OK) {
        fly_drones(server, tick.time);
        move_player(server, &tick);
    }

    uint8_t packet[PACKET_SIZE];
    uint32_t length;
    uint64_t client;
    while (must(tl_server_poll_packet(server->handle, now, &client, packet, sizeof packet,
                                      &length)) == TL_OK) {
        route_send(down, now, packet, length);
    }
}
