#include <stddef.h>
#include <stdlib.h>

#include "check.h"

enum { HIT = sizeof(tl_rewind_hit), POSE = sizeof(tl_rewind_pose), BOX = sizeof(tl_hitbox) };

static const tl_view view = {100.4 / 60, 99.0 / 60, 102.0 / 60};
static const tl_ray ray = {sizeof ray, 0, {100.4, 0, 0}, {0, 0, 1}, INFINITY};
static const tl_sphere blast = {sizeof blast, 0, {100.4, 0, 31}, 15};
static const tl_hitbox parts[3] = {
    {BOX, TL_SHAPE_SPHERE, 1, 0.5f, {0, 0, 0}, {0, 0, 0}, {0, 0, 0, 0}},
    {BOX, TL_SHAPE_CAPSULE, 2, 0.25f, {0, 0, 2}, {0, 1, 0}, {0, 0, 0, 1}},
    {BOX, TL_SHAPE_BOX, 4, 0, {0, 0, 4}, {1, 1, 1}, {0, 0, 0, 2}},
};
static tl_rewind_query query;
static tl_clock server_clock;

// A train, entity 0, whose x is the tick, and riders 1 to 3 at z = 10, 20 and 30.
static tl_rewind with_riders(void) {
    tl_rewind rewind = {0};
    CHECK_OK(tl_rewind_create(NULL, server_clock, &rewind));
    int32_t statuses = TL_OK;
    for (int64_t tick = 70; tick <= 120; tick++) {
        tl_rewind_body train = {.size = sizeof train, .position = {(double)tick}};
        statuses |= tl_rewind_begin_tick(rewind, tick);
        statuses |= tl_rewind_record(rewind, &train, NULL, 0, 0);
        for (uint64_t id = 1; id <= 3; id++) {
            tl_rewind_body rider = {
                .size = sizeof rider, .flags = TL_BODY_HAS_PARENT, .entity = id};
            rider.position[2] = 10.0 * (double)id;
            statuses |= tl_rewind_record(rewind, &rider, parts, 3, BOX);
        }
    }
    CHECK_OK(statuses);
    return rewind;
}

// Every query fails in the same way.
static void check_queries(tl_rewind rewind, const tl_rewind_query *asked, const tl_view *seen,
                          int32_t status, const char *words) {
    tl_rewind_hit hit = {.size = HIT};
    tl_rewind_pose pose = {.size = POSE};
    tl_hitbox box = {.size = BOX};
    uint32_t n = 77;
    CHECK_ERROR(tl_rewind_check_claim(rewind, asked, seen, NULL), status, words);
    CHECK_ERROR(tl_rewind_raycast(rewind, asked, seen, &ray, &hit), status, words);
    CHECK_ERROR(tl_rewind_raycast_all(rewind, asked, seen, &ray, &hit, 1, HIT, &n), status, words);
    CHECK_ERROR(tl_rewind_overlap_sphere(rewind, asked, seen, &blast, &hit, 1, HIT, &n), status,
                words);
    CHECK_ERROR(tl_rewind_get_pose(rewind, asked, seen, 1, &pose), status, words);
    CHECK_ERROR(tl_rewind_get_poses(rewind, asked, seen, &pose, 1, POSE, &n), status, words);
    CHECK_ERROR(tl_rewind_get_hitboxes(rewind, asked, seen, 1, &box, 1, BOX, &n), status, words);
    CHECK(n == 77 && hit.entity == 0 && pose.entity == 0 && box.layers == 0);
}

static void rays_and_spheres(tl_rewind rewind) {
    tl_rewind_hit hits[16] = {{.size = HIT}};
    uint32_t n = 0;
    CHECK_OK(tl_rewind_raycast(rewind, &query, &view, &ray, hits));
    CHECK(hits[0].entity == 1 && hits[0].hitbox == 0 && hits[0].layers == 1);
    CHECK_NEAR(hits[0].point[2], 9.5, 1e-9);
    CHECK_NEAR(hits[0].normal[2], -1, 1e-9);
    CHECK(tl_rewind_raycast(rewind, &query, NULL, &ray, hits) == TL_REWIND_MISS);

    CHECK_OK(tl_rewind_raycast_all(rewind, &query, &view, &ray, hits, 16, HIT, &n));
    CHECK(n == 9 && hits[8].entity == 3 && hits[8].hitbox == 2 && hits[8].size == HIT);
    CHECK_NEAR(hits[1].distance, 11.75, 1e-9);
    CHECK(tl_rewind_raycast_all(rewind, &query, &view, &ray, NULL, 0, 0, &n) ==
          TL_REWIND_TRUNCATED);
    CHECK(n == 9);
    CHECK(tl_rewind_overlap_sphere(rewind, &query, &view, &blast, hits, 2, HIT, &n) ==
          TL_REWIND_TRUNCATED);
    CHECK(n == 2 && hits[0].entity == 3 && hits[0].hitbox == 0 && hits[1].hitbox == 1);

    tl_rewind_query picky = query;
    picky.flags = TL_QUERY_ONE_PER_ENTITY;
    picky.layers = 6;
    picky.ignored[picky.ignored_count++] = 1;
    CHECK_OK(tl_rewind_raycast_all(rewind, &picky, &view, &ray, hits, 16, HIT, &n));
    CHECK(n == 2 && hits[0].entity == 2 && hits[1].entity == 3 && hits[1].hitbox == 1);
}

static void poses_and_grants(tl_rewind rewind) {
    tl_rewind_pose poses[4] = {{.size = POSE}};
    tl_hitbox boxes[3] = {{.size = BOX}};
    uint32_t n = 0;
    CHECK_OK(tl_rewind_get_poses(rewind, &query, &view, poses, 4, POSE, &n));
    CHECK(n == 4 && poses[3].entity == 3 && poses[3].position[2] == 30 &&
          poses[3].rotation[3] == 1);
    CHECK_NEAR(poses[3].position[0], 100.4, 1e-9);
    CHECK(tl_rewind_get_poses(rewind, &query, &view, poses, 3, POSE, &n) == TL_REWIND_TRUNCATED);
    CHECK_OK(tl_rewind_get_hitboxes(rewind, &query, &view, 2, boxes, 3, BOX, &n));
    CHECK(n == 3 && memcmp(&boxes[1], &parts[1], BOX) == 0 && boxes[2].rotation[3] == 1);
    CHECK_ERROR(tl_rewind_get_pose(rewind, &query, &view, 9, poses), TL_ERROR_NOT_FOUND, "alive");

    tl_rewind_query aboard = query;
    aboard.predicted[aboard.predicted_count++] = 0;
    CHECK_OK(tl_rewind_get_pose(rewind, &aboard, &view, 2, poses));
    CHECK(poses[0].entity == 2 && poses[0].position[0] == 120);

    tl_rewind_grant grant = {.size = sizeof grant};
    CHECK_OK(tl_rewind_check_claim(rewind, &query, &view, &grant));
    CHECK(grant.clamp == TL_CLAMP_NONE && grant.from_time == view.from_time);
    tl_view future = {9, 8, 10}, old = {-3, -4, -2}, reversed = {1.9, 2, 1.8};
    CHECK(tl_rewind_check_claim(rewind, &query, &future, &grant) == TL_REWIND_CLAMPED);
    CHECK(grant.clamp == TL_CLAMP_FUTURE && grant.requested_time == 9 && grant.granted_time == 2);
    tl_rewind_check_claim(rewind, &query, &reversed, &grant);
    CHECK(grant.clamp == TL_CLAMP_SNAPSHOTS && grant.granted_time == 1.9);
    tl_rewind_query unmeasured = query;
    unmeasured.round_trip = -1;
    tl_rewind_check_claim(rewind, &unmeasured, &old, &grant);
    CHECK(grant.clamp == TL_CLAMP_LINK && grant.granted_time == 2 - 0.35);
}

static void bad_queries(tl_rewind rewind) {
    check_queries(rewind, NULL, &view, TL_ERROR_NULL, "query");
    check_queries(rewind, &query, &(tl_view){NAN, 1, 2}, TL_ERROR_ARGUMENT, "render_time");
#define CHECK_BAD_QUERY(field, value, status)                                                      \
    do {                                                                                           \
        tl_rewind_query bad = query;                                                               \
        bad.field = value;                                                                         \
        check_queries(rewind, &bad, &view, status, #field);                                        \
    } while (0)
    CHECK_BAD_QUERY(size, 0, TL_ERROR_BUFFER);
    CHECK_BAD_QUERY(flags, 8, TL_ERROR_ARGUMENT);
    CHECK_BAD_QUERY(tick, INT64_MIN, TL_ERROR_ARGUMENT);
    CHECK_BAD_QUERY(round_trip, NAN, TL_ERROR_ARGUMENT);
    CHECK_BAD_QUERY(arrived, 1e300, TL_ERROR_ARGUMENT);
    CHECK_BAD_QUERY(predicted_time, NAN, TL_ERROR_ARGUMENT);
    CHECK_BAD_QUERY(viewer, 256, TL_ERROR_ARGUMENT);
    CHECK_BAD_QUERY(ignored_count, 9, TL_ERROR_LIMIT);
    CHECK_BAD_QUERY(predicted_count, UINT32_MAX, TL_ERROR_LIMIT);

    tl_rewind_hit hit = {.size = HIT};
    uint32_t n;
    tl_ray aimless = {.size = sizeof aimless}, lost = ray, backwards = ray;
    lost.origin[1] = 1e300;
    backwards.max_distance = -1;
    tl_sphere hollow = {.size = sizeof hollow, .radius = NAN};
    const int32_t bad = TL_ERROR_ARGUMENT, null = TL_ERROR_NULL;
    CHECK_ERROR(tl_rewind_raycast(rewind, &query, &view, &aimless, &hit), bad, "direction");
    CHECK_ERROR(tl_rewind_raycast(rewind, &query, &view, &lost, &hit), bad, "origin");
    CHECK_ERROR(tl_rewind_raycast(rewind, &query, &view, &backwards, &hit), bad, "max_distance");
    CHECK_ERROR(tl_rewind_overlap_sphere(rewind, &query, &view, &hollow, 0, 0, 0, &n), bad,
                "radius");
    CHECK_ERROR(tl_rewind_raycast(rewind, &query, &view, NULL, &hit), null, "ray");
    CHECK_ERROR(tl_rewind_raycast(rewind, &query, &view, &ray, NULL), null, "hit");
    CHECK_ERROR(tl_rewind_raycast_all(rewind, &query, &view, &ray, NULL, 1, HIT, &n), null, "hits");
    CHECK_ERROR(tl_rewind_raycast_all(rewind, &query, &view, &ray, &hit, 1, HIT, 0), null, "count");
    CHECK_ERROR(tl_rewind_overlap_sphere(rewind, &query, &view, NULL, 0, 0, 0, &n), null, "sphere");
    CHECK_ERROR(tl_rewind_get_pose(rewind, &query, &view, 1, NULL), null, "pose");
    CHECK_ERROR(tl_rewind_get_poses(rewind, &query, &view, NULL, 1, POSE, &n), null, "poses");
    CHECK_ERROR(tl_rewind_get_hitboxes(rewind, &query, &view, 1, 0, 1, BOX, &n), null, "hitboxes");
    CHECK_ERROR(tl_rewind_raycast_all(rewind, &query, &view, &ray, &hit, 1, HIT - 8, &n),
                TL_ERROR_BUFFER, "stride");
    hit.size = 8;
    CHECK_ERROR(tl_rewind_raycast_all(rewind, &query, &view, &ray, &hit, 1, HIT, &n),
                TL_ERROR_BUFFER, "at least 24");
}

static void bad_records(tl_rewind rewind) {
    CHECK_ERROR(tl_rewind_begin_tick(rewind, 120), TL_ERROR_ARGUMENT, "not after 120");
    CHECK_ERROR(tl_rewind_begin_tick(rewind, INT64_MAX), TL_ERROR_ARGUMENT, "tick");
    const tl_rewind_body body = {.size = sizeof body, .entity = 4};
    CHECK_ERROR(tl_rewind_record(rewind, NULL, parts, 3, BOX), TL_ERROR_NULL, "body");
    CHECK_ERROR(tl_rewind_record(rewind, &body, NULL, 3, BOX), TL_ERROR_NULL, "hitboxes");
    CHECK_ERROR(tl_rewind_record(rewind, &body, parts, 3, 4), TL_ERROR_BUFFER, "stride");
    tl_rewind_body bad[] = {body, body, body, body, body};
    bad[0].position[1] = NAN;
    bad[1].flags = 1u << 31;
    bad[2].delay = 2;
    bad[3].rotation_drawn = 4;
    bad[4].position_drawn = TL_DRAWN_HERMITE;
    bad[4].velocity[0] = INFINITY;
    const char *causes[] = {"position", "flags", "delay", "rotation_drawn", "velocity"};
    for (int i = 0; i < 5; i++)
        CHECK_ERROR(tl_rewind_record(rewind, &bad[i], parts, 3, BOX), TL_ERROR_ARGUMENT, causes[i]);
    tl_hitbox odd[] = {parts[0], {.shape = 3}};
    CHECK_ERROR(tl_rewind_record(rewind, &body, odd, 2, BOX), TL_ERROR_ARGUMENT, "shape");

    CHECK_OK(tl_rewind_mark_sent(rewind, TL_REWIND_ALL_VIEWERS, (uint64_t[]){1, 2}, 2));
    CHECK_OK(tl_rewind_mark_sent(rewind, 255, NULL, 0));
    CHECK_ERROR(tl_rewind_mark_sent(rewind, 0, NULL, 1), TL_ERROR_NULL, "entities");
    CHECK_ERROR(tl_rewind_mark_sent(rewind, 0, &body.entity, 1), TL_ERROR_NOT_FOUND, "entity 4");

    tl_rewind_stats stats = {.size = sizeof stats};
    CHECK_ERROR(tl_rewind_get_stats(rewind, NULL), TL_ERROR_NULL, "stats");
    CHECK_OK(tl_rewind_get_stats(rewind, &stats));
    CHECK(stats.oldest_tick == 70 && stats.ticks == 51 && stats.entities == 4 &&
          stats.hitboxes == 9);
}

// On the heap, where Valgrind sees any access past the end.
static void *sized(const void *start, size_t known, uint32_t size) {
    char *copy = calloc(1, size);
    memcpy(copy, start, size < known ? size : known);
    memcpy(copy, &size, sizeof size);
    return copy;
}

static void shorter_and_longer_structs(tl_rewind rewind) {
    for (uint32_t is_longer = 0; is_longer <= 1; is_longer++) {
#define SIZE(type, first_missing) (is_longer ? sizeof(type) + 16 : offsetof(type, first_missing))
        uint32_t size = SIZE(tl_rewind_hit, point), n = 0;
        tl_rewind_query *asked = sized(&query, sizeof query, SIZE(tl_rewind_query, layers));
        tl_ray *shot = sized(&ray, sizeof ray, SIZE(tl_ray, max_distance));
        char *hits = memset(malloc(3 * size), 0x55, 3 * size);
        memcpy(hits, &size, sizeof size);
        CHECK(tl_rewind_raycast_all(rewind, asked, &view, shot, (tl_rewind_hit *)hits, 3, size,
                                    &n) == TL_REWIND_TRUNCATED);
        double distance;
        memcpy(&distance, hits + 2 * size + offsetof(tl_rewind_hit, distance), sizeof distance);
        CHECK_NEAR(distance, 13, 1e-9);
        CHECK(!is_longer || hits[3 * size - 1] == 0x55);

        tl_rewind_body body = {.entity = 10 + is_longer};
        tl_rewind_body *given = sized(&body, sizeof body, SIZE(tl_rewind_body, rotation));
        tl_hitbox *box = sized(parts, BOX, SIZE(tl_hitbox, center));
        CHECK_OK(tl_rewind_record(rewind, given, box, 1, 1024));

        size = SIZE(tl_rewind_config, history);
        tl_rewind_config *config = malloc(size);
        tl_rewind other = {0};
        CHECK_OK(tl_rewind_config_init(config, size));
        CHECK_OK(tl_rewind_create(config, server_clock, &other));
        tl_rewind_stats *stats = sized(&n, sizeof n, SIZE(tl_rewind_stats, oldest_tick));
        CHECK_OK(tl_rewind_get_stats(other, stats));
        CHECK_OK(tl_rewind_destroy(other));
        void *held[] = {asked, shot, hits, given, box, config, stats};
        for (int i = 0; i < 7; i++)
            free(held[i]);
    }
}

static void bad_configs(void) {
    tl_rewind rewind = {0};
    tl_rewind_config config;
    CHECK_ERROR(tl_rewind_config_init(NULL, sizeof config), TL_ERROR_NULL, "config");
    CHECK_ERROR(tl_rewind_query_init(NULL, sizeof query), TL_ERROR_NULL, "query");
    CHECK_ERROR(tl_rewind_create(NULL, server_clock, NULL), TL_ERROR_NULL, "rewind");
    CHECK_OK(tl_rewind_config_init(&config, sizeof config));
    config.link_margin = NAN;
    CHECK_ERROR(tl_rewind_create(&config, server_clock, &rewind), TL_ERROR_ARGUMENT, "link_margin");
    config.max_entities = UINT32_MAX;
    CHECK_ERROR(tl_rewind_create(&config, server_clock, &rewind), TL_ERROR_LIMIT, "max_entities");
    CHECK_OK(tl_rewind_config_init(&config, sizeof config));
    config.max_rewind = 2;
    CHECK_ERROR(tl_rewind_create(&config, server_clock, &rewind), TL_ERROR_ARGUMENT, "history");
    config.reserved = 1;
    CHECK_ERROR(tl_rewind_create(&config, server_clock, &rewind), TL_ERROR_ARGUMENT, "reserved");
    CHECK_ERROR(tl_rewind_create(NULL, (tl_clock){0}, &rewind), TL_ERROR_HANDLE, "clock");
    CHECK(rewind.id == 0);
}

static void dead_handle(tl_rewind rewind) {
    tl_rewind_body body = {.size = sizeof body};
    tl_rewind_stats stats = {.size = sizeof stats};
    check_queries(rewind, &query, &view, TL_ERROR_HANDLE, "rewind");
    CHECK(tl_rewind_begin_tick(rewind, 200) == TL_ERROR_HANDLE);
    CHECK(tl_rewind_record(rewind, &body, NULL, 0, 0) == TL_ERROR_HANDLE);
    CHECK(tl_rewind_mark_sent(rewind, 0, NULL, 0) == TL_ERROR_HANDLE);
    CHECK(tl_rewind_get_stats(rewind, &stats) == TL_ERROR_HANDLE);
    CHECK(tl_rewind_clear(rewind) == TL_ERROR_HANDLE);
    CHECK(tl_rewind_destroy(rewind) == (rewind.id ? TL_ERROR_HANDLE : TL_OK));
}

int main(void) {
    CHECK_OK(tl_clock_create(NULL, &server_clock));
    CHECK_OK(tl_rewind_query_init(&query, sizeof query));
    query.tick = 120;
    query.round_trip = 0.15;
    tl_rewind rewind = with_riders();
    rays_and_spheres(rewind);
    poses_and_grants(rewind);
    bad_queries(rewind);
    bad_records(rewind);
    shorter_and_longer_structs(rewind);
    bad_configs();
    CHECK_OK(tl_rewind_clear(rewind));
    check_queries(rewind, &query, &view, TL_ERROR_NOT_FOUND, "no tick");
    CHECK_OK(tl_rewind_destroy(rewind));

    tl_clock foreign = {0};
    CHECK_OK(tl_clock_create(NULL, &foreign));
    dead_handle(rewind);
    dead_handle((tl_rewind){0});
    dead_handle((tl_rewind){foreign.id});
    CHECK_OK(tl_clock_destroy(foreign));
    return report();
}
