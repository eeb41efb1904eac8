// Slips that would silently lose shots or teleport a lift are errors that name the cause.
#include "check.h"

static tl_clock clock_at(uint32_t tick_rate, uint32_t role) {
    tl_clock_config config;
    tl_clock clock = {0};
    CHECK_OK(tl_clock_config_init(&config, sizeof config));
    config.tick_rate = tick_rate;
    config.role = role;
    CHECK_OK(tl_clock_create(&config, &clock));
    return clock;
}

static void forgotten_fields_of_a_shot(void) {
    tl_clock clock = clock_at(30, TL_CLOCK_ROLE_AUTHORITY),
             tickless = clock_at(0, TL_CLOCK_ROLE_CLIENT);
    tl_rewind rewind = {0};
    CHECK_ERROR(tl_rewind_create(NULL, tickless, &rewind), TL_ERROR_STATE, "no tick rate");
    CHECK_OK(tl_rewind_create(NULL, clock, &rewind));
    CHECK_OK(tl_clock_destroy(clock));
    CHECK_OK(tl_clock_destroy(tickless));
    CHECK_OK(tl_rewind_begin_tick(rewind, 90));

    tl_rewind_body body = {.size = sizeof body, .entity = 1, .parent = 2, .position = {0, 0, 5}};
    tl_hitbox parts[2] = {{.size = sizeof *parts}, {.radius = 2}};
    CHECK_ERROR(tl_rewind_record(rewind, &body, NULL, 0, 0), TL_ERROR_ARGUMENT, "HAS_PARENT");
    body.parent = 0;
    CHECK_ERROR(tl_rewind_record(rewind, &body, parts, 2, sizeof *parts), TL_ERROR_ARGUMENT,
                "radius");
    parts[0].radius = parts[0].extent[1] = 1;
    CHECK_ERROR(tl_rewind_record(rewind, &body, parts, 2, sizeof *parts), TL_ERROR_ARGUMENT,
                "is a sphere");
    parts[0].shape = TL_SHAPE_CAPSULE;
    CHECK_ERROR(tl_rewind_record(rewind, &body, parts, 2, sizeof *parts), TL_ERROR_ARGUMENT,
                "layers");
    parts[0].layers = 1;
    CHECK_OK(tl_rewind_record(rewind, &body, parts, 2, sizeof *parts));

    tl_rewind_query query;
    tl_ray ray = {.size = sizeof ray, .direction = {0, 0, 1}};
    tl_rewind_hit hit = {.size = sizeof hit};
    CHECK_OK(tl_rewind_query_init(&query, sizeof query));
    CHECK_ERROR(tl_rewind_raycast(rewind, &query, NULL, &ray, &hit), TL_ERROR_ARGUMENT,
                "tick: has not been set");
    query.tick = 90;
    CHECK_ERROR(tl_rewind_raycast(rewind, &query, NULL, &ray, &hit), TL_ERROR_ARGUMENT,
                "max_distance");
    ray.max_distance = 9;
    query.layers = 0;
    CHECK_ERROR(tl_rewind_raycast(rewind, &query, NULL, &ray, &hit), TL_ERROR_ARGUMENT, "layers");
    query.layers = UINT32_MAX;
    CHECK_OK(tl_rewind_raycast(rewind, &query, NULL, &ray, &hit));
    // The larger hitbox is off.
    CHECK_NEAR(hit.distance, 4, 1e-9);

    tl_rewind_grant grant = {.size = sizeof grant};
    CHECK_OK(tl_rewind_check_claim(rewind, &query, NULL, &grant));
    CHECK(grant.granted_time == 3);
    CHECK_OK(tl_rewind_destroy(rewind));
}

static void orders_in_the_past_or_at_no_speed(void) {
    tl_mover lift = {0};
    tl_train train = {0};
    tl_game_time game = {0};
    CHECK_ERROR(tl_mover_send(&lift, NULL, 100, 0.25, 9), TL_ERROR_ARGUMENT, "before now");
    CHECK_ERROR(tl_train_accelerate(&train, 100, 99.9, 5, 1), TL_ERROR_ARGUMENT, "before now");
    CHECK_ERROR(tl_game_time_set_speed(&game, 100, 99.9, 2), TL_ERROR_ARGUMENT, "before now");

    tl_trip_config trip;
    tl_motion_sample sample = {.size = sizeof sample};
    CHECK_OK(tl_trip_config_init(&trip, sizeof trip));
    trip.speed = 0;
    CHECK_ERROR(tl_mover_send(&lift, &trip, 100, 100, 9), TL_ERROR_ARGUMENT, "speed");
    trip.speed = INFINITY;
    CHECK_OK(tl_mover_send(&lift, &trip, 100, 100, 9));
    CHECK_OK(tl_mover_sample(&lift, NULL, 100, &sample));
    CHECK(sample.value == 9 && sample.velocity == 0);
}

static void milliseconds_and_reserved_fields(void) {
    tl_layout layout = {0};
    tl_interpolator interpolator = {0};
    tl_interpolator_config config;
    CHECK_OK(tl_layout_create(4, NULL, 0, 0, &layout));
    CHECK_OK(tl_interpolator_config_init(&config, sizeof config));
    config.fade_time = 100;
    CHECK_ERROR(tl_interpolator_create(&config, layout, &interpolator), TL_ERROR_ARGUMENT,
                "fade_time: must be from 0 to 10 seconds");

    tl_predictor predictor = {0};
    tl_predictor_config predicting;
    CHECK_OK(tl_predictor_config_init(&predicting, sizeof predicting));
    predicting.half_life = 50;
    CHECK_ERROR(tl_predictor_create(&predicting, layout, &predictor), TL_ERROR_ARGUMENT,
                "half_life");
    predicting.reserved = 1;
    CHECK_ERROR(tl_predictor_create(&predicting, layout, &predictor), TL_ERROR_ARGUMENT,
                "reserved");
    CHECK_OK(tl_layout_destroy(layout));

    tl_mover held = {0}, incoming = {0};
    tl_motion_blend blend = {0};
    CHECK_ERROR(tl_mover_receive(&held, &blend, &incoming, 1, 250), TL_ERROR_ARGUMENT,
                "blend_time");
}

static void ends_that_disagree(void) {
    tl_clock clock = clock_at(60, TL_CLOCK_ROLE_CLIENT),
             authority = clock_at(60, TL_CLOCK_ROLE_AUTHORITY);
    tl_frame frame = {.size = sizeof frame};
    tl_input_field fire = {.size = sizeof fire, .kind = TL_INPUT_FIELD_PRESS, .mask = 1};
    tl_input_client client = {0};
    tl_input_server server = {0};
    CHECK_OK(tl_clock_advance(clock, 777, &frame));
    CHECK_OK(tl_clock_advance(authority, 0, &frame));
    CHECK_OK(tl_input_client_create(NULL, 4, &fire, 1, sizeof fire, &client));
    CHECK_OK(tl_input_server_create(NULL, 4, NULL, 0, 0, &server));

    uint8_t packet[128];
    uint32_t length = 0;
    CHECK_ERROR(tl_input_client_pack(client, clock, 1.8e9, packet, sizeof packet, &length),
                TL_ERROR_STATE, "time source");
    CHECK_ERROR(tl_input_client_pack(client, clock, 5, packet, sizeof packet, &length),
                TL_ERROR_STATE, "time source");
    CHECK_OK(tl_input_client_pack(client, clock, 777, packet, sizeof packet, &length));
    CHECK_ERROR(tl_input_server_receive(server, authority, 0, packet, length), TL_ERROR_MISMATCH,
                "fields");
    CHECK_ERROR(tl_input_server_receive_local(server, authority, 0, client), TL_ERROR_MISMATCH,
                "fields");
    CHECK_OK(tl_input_client_destroy(client));
    CHECK_OK(tl_input_server_destroy(server));
    CHECK_OK(tl_clock_destroy(clock));
    CHECK_OK(tl_clock_destroy(authority));
}

int main(void) {
    forgotten_fields_of_a_shot();
    orders_in_the_past_or_at_no_speed();
    milliseconds_and_reserved_fields();
    ends_that_disagree();
    return report();
}
