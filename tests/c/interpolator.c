// The interpolator's exports, used well and badly.
#include <stdlib.h>

#include "check.h"

enum { COUNT = 21, SIZE = 7 * sizeof(float), STRIDE = SIZE + 3 };

static tl_layout layout;
static const float pose[7] = {1, 2, 3, 0, 0, 0, 1};
static const uint64_t hero = 1;

static tl_interpolator with_hero(void) {
    tl_interpolator it = {0};
    CHECK_OK(tl_interpolator_create(NULL, layout, &it));
    CHECK_OK(tl_interpolator_add(it, hero, NULL));
    return it;
}

static int32_t advance(tl_interpolator it, double time) {
    tl_frame frame = {.size = sizeof frame, .flags = TL_FRAME_STARTED, .render_time = time};
    return tl_interpolator_advance(it, &frame, 1, sizeof frame);
}

static int32_t push_one(tl_interpolator it, double time, const void *payload, uint32_t size) {
    return tl_interpolator_push_many(it, &hero, 1, time, NULL, NULL, payload, size, SIZE, NULL);
}

static float x_at(const char *payload) {
    float x;
    memcpy(&x, payload, sizeof x);
    return x;
}

static void batches_use_unaligned_strided_arrays(void) {
    tl_interpolator it = with_hero();
    uint64_t ids[COUNT];
    uint32_t count = 0;
    int32_t statuses[COUNT];
    for (uint64_t id = 2; id <= COUNT; id++) {
        CHECK_OK(tl_interpolator_add(it, id, NULL));
    }
    CHECK_ERROR(tl_interpolator_get_entities(it, ids, COUNT - 1, &count), TL_ERROR_BUFFER, "room");
    CHECK(tl_interpolator_get_entities(it, NULL, 0, &count) == TL_OK && count == COUNT);
    CHECK(tl_interpolator_get_entities(it, ids, COUNT, &count) == TL_OK && count == COUNT);
    // It ends with the last payload, so that Valgrind sees any access past that.
    char *array = malloc((COUNT - 1) * STRIDE + SIZE);
    for (int time = 0; time < 3; time++) {
        for (int i = 0; i < COUNT; i++) {
            float x = time == 2 && i == 4 ? NAN : (float)(i + time);
            memcpy(array + i * STRIDE, pose, SIZE);
            memcpy(array + i * STRIDE, &x, sizeof x);
        }
        CHECK(tl_interpolator_push_many(it, ids, COUNT, time * 0.25, NULL, NULL, array, SIZE,
                                        STRIDE, statuses) == (time < 2 ? TL_OK : TL_PUSH_PARTIAL));
    }
    CHECK(statuses[3] == TL_OK && statuses[4] == TL_ERROR_ARGUMENT && statuses[5] == TL_OK);
    CHECK(strstr(tl_last_error(), "field 0 must be finite"));

    array[SIZE] = 'x';
    CHECK_OK(advance(it, 0.375));
    CHECK_OK(tl_interpolator_sample_many(it, ids, COUNT, array, SIZE, STRIDE, statuses));
    for (int i = 0; i < COUNT; i++) {
        CHECK(statuses[i] == (i == 4 ? TL_SAMPLE_STALE : TL_SAMPLE_INTERPOLATING));
        CHECK(x_at(array + i * STRIDE) == (float)i + (i == 4 ? 1.0f : 1.5f));
    }
    CHECK(array[SIZE] == 'x');
    CHECK_OK(tl_interpolator_sample_many(it, NULL, 0, NULL, SIZE, 0, NULL));
    CHECK_OK(tl_interpolator_push_many(it, NULL, 0, 0, NULL, NULL, NULL, SIZE, 0, NULL));

    tl_bracket bracket = {.size = sizeof bracket};
    CHECK(tl_interpolator_get_bracket(it, hero, &bracket, NULL, array, SIZE) ==
          TL_SAMPLE_INTERPOLATING);
    CHECK(bracket.from_time == 0.25 && bracket.fraction == 0.5 && x_at(array) == 2);
    CHECK(tl_interpolator_sample_at(it, hero, -1, array, SIZE) == TL_SAMPLE_WAITING);
    free(array);
    CHECK_OK(tl_interpolator_destroy(it));
}

static void each_outcome_has_its_status(void) {
    tl_interpolator it = with_hero();
    const double time = 0.9;
    const uint32_t flags = TL_SNAPSHOT_RESTING;
    float shown[7];
    CHECK(tl_interpolator_sample(it, hero, shown, SIZE) == TL_SAMPLE_ABSENT);
    CHECK_OK(tl_interpolator_push(it, hero, 0.5, 0, pose, SIZE));
    CHECK(tl_interpolator_push(it, hero, 0.4, 0, pose, SIZE) == TL_PUSH_REORDERED);
    CHECK_OK(advance(it, 0.55));
    CHECK(tl_interpolator_sample(it, hero, shown, SIZE) == TL_SAMPLE_EXTRAPOLATING);
    CHECK(tl_interpolator_push(it, hero, 0.5, 0, pose, SIZE) == TL_PUSH_DUPLICATE);
    CHECK(tl_interpolator_push(it, hero, 0.3, 0, pose, SIZE) == TL_PUSH_TOO_OLD);
    CHECK(tl_interpolator_push(it, hero, 99, 0, pose, SIZE) == TL_PUSH_DEFERRED);
    CHECK(tl_interpolator_push(it, 99, 0.6, 0, pose, SIZE) == TL_PUSH_UNKNOWN_ENTITY);
    CHECK_OK(tl_interpolator_push_many(it, &hero, 1, 0, &time, &flags, pose, SIZE, SIZE, NULL));
    CHECK_OK(advance(it, 5));
    CHECK(tl_interpolator_sample(it, hero, shown, SIZE) == TL_SAMPLE_RESTING);
    tl_interpolator_stats stats = {.size = sizeof stats};
    CHECK_OK(tl_interpolator_get_stats(it, &stats));
    CHECK(stats.entities == 1 && stats.stored == 3 && stats.reordered == 1 && stats.rejected == 1);
    CHECK(stats.duplicates == 1 && stats.too_old == 1 && stats.unknown == 1);
    CHECK_OK(tl_interpolator_reset_clock(it, 0));
    CHECK(tl_interpolator_sample(it, hero, shown, SIZE) == TL_SAMPLE_ABSENT);
    CHECK_OK(tl_interpolator_clear(it));
    CHECK(tl_interpolator_get_stats(it, &stats) == TL_OK && stats.entities + stats.stored == 0);
    CHECK_OK(tl_interpolator_destroy(it));
}

static void events_wait_for_playback_and_for_room(void) {
    tl_interpolator it = with_hero();
    tl_event event = {
        .size = sizeof event, .kind = TL_EVENT_ENTITY, .time = 1, .id = 5, .entity = hero};
    char data[8];
    CHECK_OK(tl_interpolator_set_delay(it, hero, 0.5));
    CHECK_OK(tl_interpolator_push_event(it, &event, "bang", 5));
    CHECK(tl_interpolator_push_event(it, &event, "bang", 5) == TL_PUSH_DUPLICATE);
    CHECK_OK(tl_interpolator_spawn(it, 2, 1.25, NULL));
    CHECK_OK(tl_interpolator_despawn(it, 2, 1.75));
    CHECK(tl_interpolator_poll_event(it, &event, NULL, 0) == TL_NO_EVENT);
    CHECK_OK(advance(it, 2));
    CHECK(tl_interpolator_poll_event(it, &event, NULL, 0) == TL_OK && event.kind == TL_EVENT_SPAWN);
    CHECK_ERROR(tl_interpolator_poll_event(it, &event, data, 4), TL_ERROR_BUFFER, "has 5");
    CHECK_OK(tl_interpolator_poll_event(it, &event, data, sizeof data));
    CHECK(event.id == 5 && event.data_size == 5 && strcmp(data, "bang") == 0);
    CHECK_OK(tl_interpolator_poll_event(it, &event, NULL, 0));
    CHECK(event.kind == TL_EVENT_DESPAWN && event.entity == 2 && event.time == 1.75);
    CHECK_ERROR(tl_interpolator_push_event(it, &event, NULL, 0), TL_ERROR_ARGUMENT, "kind");
    CHECK_ERROR(tl_interpolator_remove(it, 2), TL_ERROR_NOT_FOUND, "id 2");
    CHECK_OK(tl_interpolator_destroy(it));
}

static void null_pointers_are_refused(void) {
    tl_interpolator it = with_hero();
    tl_event event = {.size = sizeof event};
    uint64_t id;
    uint32_t count;
    float shown[7];
    const int32_t statuses[] = {
        tl_interpolator_config_init(NULL, sizeof(tl_interpolator_config)),
        tl_entity_config_init(NULL, sizeof(tl_entity_config)),
        tl_interpolator_create(NULL, layout, NULL),
        tl_interpolator_advance(it, NULL, 1, sizeof(tl_frame)),
        tl_interpolator_get_stats(it, NULL),
        tl_interpolator_get_entities(it, NULL, 1, &count),
        tl_interpolator_get_entities(it, &id, 1, NULL),
        tl_interpolator_push(it, hero, 0, 0, NULL, SIZE),
        push_one(it, 0, NULL, SIZE),
        tl_interpolator_push_many(it, NULL, 1, 0, NULL, NULL, pose, SIZE, SIZE, NULL),
        tl_interpolator_sample(it, hero, NULL, SIZE),
        tl_interpolator_sample_at(it, hero, 0, NULL, SIZE),
        tl_interpolator_sample_many(it, NULL, 1, shown, SIZE, SIZE, NULL),
        tl_interpolator_sample_many(it, &hero, 1, NULL, SIZE, SIZE, NULL),
        tl_interpolator_get_bracket(it, hero, NULL, NULL, NULL, 0),
        tl_interpolator_push_event(it, NULL, NULL, 0),
        tl_interpolator_push_event(it, &event, NULL, 1),
        tl_interpolator_poll_event(it, NULL, NULL, 0),
        tl_interpolator_poll_event(it, &event, NULL, 1),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        CHECK(statuses[i] == TL_ERROR_NULL);
    }
    CHECK_OK(tl_interpolator_destroy(it));
}

static void short_buffers_and_bad_numbers_are_refused(void) {
    tl_interpolator it = with_hero(), other;
    tl_bracket bracket = {.size = sizeof bracket};
    float shown[7] = {INFINITY};
    CHECK_ERROR(tl_interpolator_push(it, hero, 0, 0, pose, 27), TL_ERROR_BUFFER, "has 27 bytes");
    CHECK(push_one(it, 0, pose, 27) == TL_ERROR_BUFFER);
    CHECK(tl_interpolator_sample(it, hero, shown, 27) == TL_ERROR_BUFFER);
    CHECK(tl_interpolator_sample_at(it, hero, 0, shown, 27) == TL_ERROR_BUFFER);
    CHECK(tl_interpolator_sample_many(it, &hero, 1, shown, 27, SIZE, NULL) == TL_ERROR_BUFFER);
    CHECK(tl_interpolator_sample_many(it, &hero, 1, shown, SIZE, 27, NULL) == TL_ERROR_BUFFER);
    CHECK(tl_interpolator_get_bracket(it, hero, &bracket, shown, NULL, 27) == TL_ERROR_BUFFER);

    CHECK_ERROR(tl_interpolator_push(it, hero, 0, 0, shown, SIZE), TL_ERROR_ARGUMENT, "field 0");
    CHECK_ERROR(tl_interpolator_push(it, hero, 0, 2, pose, SIZE), TL_ERROR_ARGUMENT, "flags");
    CHECK_ERROR(tl_interpolator_reset_clock(it, 1), TL_ERROR_ARGUMENT, "clock_index");
    const double bad[] = {NAN, -INFINITY, 1e300};
    for (int i = 0; i < 3; i++) {
        tl_event event = {.size = sizeof event, .time = bad[i]};
        tl_entity_config entity = {.size = sizeof entity, .delay = bad[i]};
        tl_interpolator_config config;
        CHECK_OK(tl_interpolator_config_init(&config, sizeof config));
        config.fade_time = bad[i];
        CHECK_ERROR(tl_interpolator_create(&config, layout, &other), TL_ERROR_ARGUMENT,
                    "fade_time");
        CHECK_ERROR(advance(it, bad[i]), TL_ERROR_ARGUMENT, "render_time");
        CHECK(tl_interpolator_add(it, 2, &entity) == TL_ERROR_ARGUMENT);
        CHECK(tl_interpolator_spawn(it, 2, bad[i], NULL) == TL_ERROR_ARGUMENT);
        CHECK(tl_interpolator_despawn(it, hero, bad[i]) == TL_ERROR_ARGUMENT);
        CHECK(tl_interpolator_set_delay(it, hero, bad[i]) == TL_ERROR_ARGUMENT);
        CHECK(tl_interpolator_set_send_interval(it, hero, bad[i]) == TL_ERROR_ARGUMENT);
        CHECK(tl_interpolator_push(it, hero, bad[i], 0, pose, SIZE) == TL_ERROR_ARGUMENT);
        CHECK(push_one(it, bad[i], pose, SIZE) == TL_ERROR_ARGUMENT);
        CHECK(tl_interpolator_sample_at(it, hero, bad[i], shown, SIZE) == TL_ERROR_ARGUMENT);
        CHECK(tl_interpolator_push_event(it, &event, NULL, 0) == TL_ERROR_ARGUMENT);
    }
    tl_interpolator_stats stats = {.size = sizeof stats};
    CHECK_OK(tl_interpolator_get_stats(it, &stats));
    CHECK(stats.entities == 1 && stats.events == 0 && stats.stored == 0);
    CHECK_OK(tl_interpolator_destroy(it));
}

static void every_call_refuses(tl_interpolator it) {
    tl_event event = {.size = sizeof event};
    tl_bracket bracket = {.size = sizeof bracket};
    tl_interpolator_stats stats = {.size = sizeof stats};
    uint32_t count;
    float shown[7];
    const int32_t statuses[] = {
        tl_interpolator_clear(it),
        advance(it, 0),
        tl_interpolator_reset_clock(it, 0),
        tl_interpolator_get_stats(it, &stats),
        tl_interpolator_add(it, 2, NULL),
        tl_interpolator_remove(it, hero),
        tl_interpolator_spawn(it, 2, 0, NULL),
        tl_interpolator_despawn(it, hero, 0),
        tl_interpolator_set_delay(it, hero, 0),
        tl_interpolator_set_send_interval(it, hero, 0),
        tl_interpolator_set_clock(it, hero, 0),
        tl_interpolator_get_entities(it, NULL, 0, &count),
        tl_interpolator_push(it, hero, 0, 0, pose, SIZE),
        push_one(it, 0, pose, SIZE),
        tl_interpolator_sample(it, hero, shown, SIZE),
        tl_interpolator_sample_at(it, hero, 0, shown, SIZE),
        tl_interpolator_sample_many(it, &hero, 1, shown, SIZE, SIZE, NULL),
        tl_interpolator_get_bracket(it, hero, &bracket, NULL, NULL, 0),
        tl_interpolator_push_event(it, &event, NULL, 0),
        tl_interpolator_poll_event(it, &event, NULL, 0),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        CHECK(statuses[i] == TL_ERROR_HANDLE);
    }
    CHECK(tl_interpolator_destroy(it) == (it.id ? TL_ERROR_HANDLE : TL_OK));
}

static void bad_handles_are_refused(void) {
    tl_interpolator it = with_hero();
    CHECK_ERROR(tl_interpolator_create(NULL, (tl_layout){it.id}, &it), TL_ERROR_HANDLE, "layout");
    CHECK_OK(tl_interpolator_destroy(it));
    every_call_refuses(it);
    every_call_refuses((tl_interpolator){layout.id});
    every_call_refuses((tl_interpolator){0});
}

// A zeroed struct of any size, on the heap so that Valgrind sees any access past its end.
static void *sized(uint32_t size) {
    return memcpy(calloc(size, 1), &size, sizeof size);
}

static void structs_may_have_this_size(uint32_t size) {
    void *config = sized(size), *entity = sized(size), *frame = sized(size);
    void *event = sized(size), *bracket = sized(size), *stats = sized(size);
    tl_interpolator it;
    CHECK_OK(tl_interpolator_config_init(config, size));
    CHECK_OK(tl_entity_config_init(entity, size));
    CHECK_OK(tl_interpolator_create(config, layout, &it));
    CHECK_OK(tl_interpolator_spawn(it, hero, 0, entity));
    CHECK_OK(tl_interpolator_push_event(it, event, NULL, 0));
    ((uint32_t *)frame)[1] = TL_FRAME_STARTED;
    CHECK_OK(tl_interpolator_advance(it, frame, 1, size));
    CHECK_OK(tl_interpolator_poll_event(it, event, NULL, 0));
    CHECK(tl_interpolator_get_bracket(it, hero, bracket, NULL, NULL, 0) == TL_SAMPLE_ABSENT);
    CHECK_OK(tl_interpolator_get_stats(it, stats));
    CHECK(((uint32_t *)event)[1] == TL_EVENT_SPAWN && ((uint32_t *)stats)[1] == 1);
    CHECK_OK(tl_interpolator_destroy(it));
    free(config), free(entity), free(frame), free(event), free(bracket), free(stats);
}

int main(void) {
    const tl_field fields[] = {
        {.size = sizeof(tl_field), .offset = 0, .kind = TL_FIELD_F32, .count = 3},
        {.size = sizeof(tl_field), .offset = 12, .kind = TL_FIELD_QUAT_F32, .count = 1},
    };
    CHECK_OK(tl_layout_create(SIZE, fields, 2, sizeof *fields, &layout));
    batches_use_unaligned_strided_arrays();
    each_outcome_has_its_status();
    events_wait_for_playback_and_for_room();
    null_pointers_are_refused();
    short_buffers_and_bad_numbers_are_refused();
    bad_handles_are_refused();
    structs_may_have_this_size(8);
    structs_may_have_this_size(256);
    CHECK_OK(tl_layout_destroy(layout));
    return report();
}
