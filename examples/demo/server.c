#include "server.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

// How far from the player a shot may start: the client's own picture of it is a guess.
#define MUZZLE_REACH 5.0

void server_create(Server *server) {
    memset(server, 0, sizeof *server);
    tl_clock_config clock;
    must(tl_clock_config_init(&clock, sizeof clock));
    clock.role = TL_CLOCK_ROLE_AUTHORITY;
    clock.tick_rate = TICK_RATE;
    must(tl_clock_create(&clock, &server->clock));
    must(tl_input_server_create(NULL, sizeof(Input), input_fields, INPUT_FIELDS,
                                sizeof *input_fields, &server->inputs));

    tl_rewind_config rewind;
    must(tl_rewind_config_init(&rewind, sizeof rewind));

    rewind.max_entities = rewind.max_hitboxes = DRONES;
    must(tl_rewind_create(&rewind, server->clock, &server->rewind));
}

void server_destroy(Server *server) {
    must(tl_rewind_destroy(server->rewind));
    must(tl_input_server_destroy(server->inputs));
    must(tl_clock_destroy(server->clock));
}

void server_receive(Server *server, double now, Route *up) {
    uint8_t packet[1500];
    uint32_t length;
    while ((length = route_receive(up, now, packet, sizeof packet)) > 0) {
        must(tl_input_server_receive(server->inputs, server->clock, now, packet, length));
    }
}

static void fly_drones(Server *server) {
    const tl_hitbox hull = {
        .size = sizeof hull, .shape = TL_SHAPE_SPHERE, .layers = 1, .radius = DRONE_RADIUS};
    double time = time_of_tick(server->world.tick);
    must(tl_rewind_begin_tick(server->rewind, server->world.tick));
    for (int drone = 0; drone < DRONES; drone++) {
        Pose pose = server->world.drones[drone] = drone_pose(drone, time);
        tl_rewind_body body = {.size = sizeof body,
                               .entity = (uint64_t)drone,
                               .position = {pose.position[0], pose.position[1], pose.position[2]}};
        must(tl_rewind_record(server->rewind, &body, &hull, 1, sizeof hull));
    }
}

// A null view means the present.
static int cast(const Server *server, const tl_rewind_query *query, const tl_view *view,
                const tl_ray *ray) {
    tl_rewind_hit hit = {.size = sizeof hit};
    int32_t status = tl_rewind_raycast(server->rewind, query, view, ray, &hit);
    return status == TL_OK ? (int)hit.entity : NO_DRONE;
}

static void judge_shot(Server *server, const Aim *aim, const tl_view *view,
                       const tl_input_info *info) {
    tl_ray ray = {.size = sizeof ray, .max_distance = INFINITY};
    int is_possible = aim->shot < MAX_SHOTS;
    for (int axis = 0; axis < 3; axis++) {
        ray.origin[axis] = aim->origin[axis];
        ray.direction[axis] = aim->direction[axis];
        is_possible &= fabs(ray.origin[axis] - server->world.player.position[axis]) < MUZZLE_REACH;
    }
    if (!is_possible) {
        return;
    }

    tl_rewind_query query;
    must(tl_rewind_query_init(&query, sizeof query));
    query.tick = server->world.tick;
    query.arrived = info->arrived;
    query.round_trip = info->round_trip;
    Verdict *verdict = &server->verdicts[aim->shot];
    verdict->times_judged++;
    verdict->drone = cast(server, &query, view, &ray);
    verdict->drone_without_rewind = cast(server, &query, NULL, &ray);
}

static void run_tick(Server *server, int64_t tick) {
    Input input;
    tl_view view;
    tl_input_info info = {.size = sizeof info};
    must(tl_input_server_take(server->inputs, server->clock, tick, &input, sizeof input, &view,
                              &info));
    server->world.tick = tick;
    step_player(&server->world.player, &input);
    if (tick == SHOVE_TICK) {
        server->world.player.position[2] += SHOVE_DISTANCE;
    }
    fly_drones(server);
    if (input.buttons & FIRE) {
        judge_shot(server, &input.aim, &view, &info);
    }
}

void server_frame(Server *server, double now, Route *down) {
    tl_frame frame = {.size = sizeof frame};
    must(tl_clock_advance(server->clock, now, &frame));
    for (int64_t tick = frame.first_tick; tick < frame.first_tick + frame.tick_count; tick++) {
        run_tick(server, tick);
        if (tick % TICKS_PER_SNAPSHOT == 0) {
            uint32_t length;
            must(tl_input_server_pack(server->inputs, server->clock, now, server->world.ack,
                                      sizeof server->world.ack, &length));
            route_send(down, now, &server->world, offsetof(Snapshot, ack) + length);
        }
    }
}
