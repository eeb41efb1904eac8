// A host with 6 ticks of input delay shoots from the ground at the rider of a 2 m/s lift.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include "tickline.h"

enum { LIFT = 1, RIDER = 2 };
enum { FIRE = 1, SHOTS = 20, FRAMES_PER_SHOT = 37 };

typedef struct {
    uint64_t buttons;
    double aim_height, drawn_time;
} Input;

static const tl_input_field fields[] = {
    {.size = sizeof(tl_input_field), .kind = TL_INPUT_FIELD_PRESS, .mask = FIRE},
    {sizeof(tl_input_field), TL_INPUT_FIELD_AIM, offsetof(Input, aim_height), sizeof(double[2]), 0},
};

static tl_clock host_clock;
static tl_input_client client;
static tl_input_server server;
static tl_predictor predictor;
static tl_rewind history;

static int32_t must(int32_t status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", tl_last_error());
        exit(1);
    }
    return status;
}

static double lift_height(double time) {
    return 2 * time;
}

static void create(void) {
    tl_clock_config config;
    must(tl_clock_config_init(&config, sizeof config));
    config.role = TL_CLOCK_ROLE_AUTHORITY;
    must(tl_clock_create(&config, &host_clock));
    tl_input_delay delay;
    must(tl_input_delay_init(&delay, sizeof delay));
    delay.unit = TL_UNIT_TICKS;
    delay.minimum = 6;
    must(tl_clock_set_input_delay(host_clock, &delay));

    must(tl_input_client_create(NULL, sizeof(Input), fields, 2, sizeof *fields, &client));
    must(tl_input_server_create(NULL, sizeof(Input), fields, 2, sizeof *fields, &server));
    must(tl_rewind_create(NULL, host_clock, &history));
    tl_layout layout;
    must(tl_layout_create(sizeof(double), NULL, 0, sizeof(tl_field), &layout));
    must(tl_predictor_create(NULL, layout, &predictor));
    must(tl_layout_destroy(layout));
}

// Returns whether the tick has a shot that hits.
static int serve(int64_t tick) {
    tl_rewind_body lift = {.size = sizeof lift, .entity = LIFT};
    lift.position[1] = lift_height((double)tick / 60);
    tl_rewind_body rider = {
        .size = sizeof rider, .flags = TL_BODY_HAS_PARENT, .entity = RIDER, .parent = LIFT};
    tl_hitbox head = {.size = sizeof head, .shape = TL_SHAPE_SPHERE, .layers = 1, .radius = 0.02f};
    must(tl_rewind_begin_tick(history, tick));
    must(tl_rewind_record(history, &lift, NULL, 0, sizeof head));
    must(tl_rewind_record(history, &rider, &head, 1, sizeof head));

    Input input;
    tl_view view;
    tl_input_info info = {.size = sizeof info};
    must(tl_input_server_take(server, host_clock, tick, &input, sizeof input, &view, &info));
    if (!(input.buttons & FIRE))
        return 0;
    tl_rewind_query query;
    must(tl_rewind_query_init(&query, sizeof query));
    query.tick = info.view_tick;
    query.round_trip = info.round_trip;
    query.arrived = info.arrived;
    query.predicted[query.predicted_count++] = LIFT;
    query.predicted_time = input.drawn_time;

    tl_ray ray = {.size = sizeof ray, .origin = {0, input.aim_height, -9}, .max_distance = 99};
    ray.direction[2] = 1;
    tl_rewind_hit hit = {.size = sizeof hit};
    return tl_rewind_raycast(history, &query, &view, &ray, &hit) == TL_OK;
}

int main(void) {
    create();
    int hits = 0;
    double player = 0;
    tl_drawn drawn = {.size = sizeof drawn};
    for (int number = 0; number < SHOTS * FRAMES_PER_SHOT; number++) {
        tl_frame frame = {.size = sizeof frame};
        must(tl_clock_advance(host_clock, number / 144.0, &frame));
        uint64_t fires = number % FRAMES_PER_SHOT == 10;

        // The client offers the time of the picture that the player aimed at.
        Input input = {.buttons = fires, .aim_height = lift_height(drawn.time)};
        input.drawn_time = drawn.time;
        must(tl_input_client_offer(client, &frame, &input, sizeof input));
        must(tl_input_server_receive_local(server, host_clock, frame.local_time, client));

        must(tl_predictor_update(predictor, &frame, &player, sizeof player, NULL));
        for (int64_t tick = frame.first_tick; tick < frame.first_tick + frame.tick_count; tick++) {
            hits += serve(tick);
            must(tl_predictor_record(predictor, tick, &player, sizeof player));
        }
        must(tl_predictor_sample(predictor, &player, sizeof player, &drawn));
    }
    printf("%d of %d shots hit\n", hits, SHOTS);
    must(tl_rewind_destroy(history));
    must(tl_predictor_destroy(predictor));
    must(tl_input_server_destroy(server));
    must(tl_input_client_destroy(client));
    must(tl_clock_destroy(host_clock));
    return hits != SHOTS;
}
