// A server judges a shot at a runner who has long since moved on.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tickline.h"

enum { SHOOTER = 1, RUNNER = 2 };
enum { TORSO, HEAD, PARTS };

static int32_t must(int32_t status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", tl_last_error());
        exit(1);
    }
    return status;
}

static void record_player(tl_rewind rewind, uint64_t player, double x, double z) {
    tl_rewind_body body = {.size = sizeof body, .entity = player, .position = {x, 0, z}};
    tl_hitbox parts[PARTS] = {
        [TORSO] = {.size = sizeof(tl_hitbox),
                   .shape = TL_SHAPE_CAPSULE,
                   .layers = 1,
                   .radius = 0.25f,
                   .center = {0, 0.8f, 0},
                   .extent = {0, 0.5f, 0}},
        [HEAD] = {.shape = TL_SHAPE_SPHERE, .layers = 1, .radius = 0.12f, .center = {0, 1.7f, 0}},
    };
    must(tl_rewind_record(rewind, &body, parts, PARTS, sizeof parts[0]));
}

// Returns the part of the runner that the shot hits, or -1.
static int judge(tl_rewind rewind, int64_t tick, const tl_view *view, const tl_input_info *info) {
    tl_rewind_query query;
    must(tl_rewind_query_init(&query, sizeof query));
    query.tick = tick;
    query.round_trip = info->round_trip;
    query.arrived = info->arrived;
    query.ignored[query.ignored_count++] = SHOOTER;

    tl_rewind_grant grant = {.size = sizeof grant};
    if (must(tl_rewind_check_claim(rewind, &query, view, &grant)) == TL_REWIND_CLAMPED)
        printf("asked for %.3f s, granted %.3f s\n", grant.requested_time, grant.granted_time);

    tl_ray ray = {.size = sizeof ray, .origin = {0, 1.7, 0}, .max_distance = INFINITY};
    ray.direction[2] = 1;
    tl_rewind_hit hit = {.size = sizeof hit};
    if (must(tl_rewind_raycast(rewind, &query, view, &ray, &hit)) == TL_REWIND_MISS)
        return -1;
    printf("hit part %u at %.2f m\n", hit.hitbox, hit.distance);
    return hit.entity == RUNNER ? (int)hit.hitbox : -1;
}

int main(void) {
    tl_clock_config config;
    must(tl_clock_config_init(&config, sizeof config));
    config.role = TL_CLOCK_ROLE_AUTHORITY;
    tl_clock clock;
    must(tl_clock_create(&config, &clock));
    tl_rewind rewind;
    must(tl_rewind_create(NULL, clock, &rewind));
    for (int64_t tick = 0; tick <= 120; tick++) {
        must(tl_rewind_begin_tick(rewind, tick));
        record_player(rewind, SHOOTER, 0, 0);
        record_player(rewind, RUNNER, 0.1 * (double)(tick - 100), 20);
    }

    // The input of tick 120 was made while the client drew tick 100.4, from snapshots 99 and 102.
    tl_view view = {.render_time = 100.4 / 60, .from_time = 99.0 / 60, .to_time = 102.0 / 60};
    tl_view too_old = {.render_time = -3, .from_time = -3.05, .to_time = -3};
    tl_input_info info = {.size = sizeof info, .round_trip = 0.15, .arrived = 119.0 / 60};
    int is_right = judge(rewind, 120, &view, &info) == HEAD &&
                   judge(rewind, 120, NULL, &info) < 0 && judge(rewind, 120, &too_old, &info) < 0;
    must(tl_rewind_destroy(rewind));
    must(tl_clock_destroy(clock));
    return !is_right;
}
