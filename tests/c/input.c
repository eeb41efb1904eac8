#include <stddef.h>
#include <stdlib.h>

#include "check.h"

enum { FIRE = 1, WALK = 2 };

typedef struct Pad {
    uint32_t buttons;
    float turn;
} Pad;

#define FIELD_SIZE sizeof(tl_input_field)

static const tl_input_field fields[] = {
    {FIELD_SIZE, TL_INPUT_FIELD_PRESS, 0, 0, FIRE},
    {FIELD_SIZE, TL_INPUT_FIELD_HELD, 0, 0, WALK},
    {FIELD_SIZE, TL_INPUT_FIELD_DELTA_F32, offsetof(Pad, turn), 1, 0},
};

static tl_clock client_clock, server_clock;
static tl_input_client client;
static tl_input_server server;
static uint8_t packet[256];
static uint32_t length;
static Pad pad;

static void set_up(void) {
    tl_clock_config config;
    CHECK_OK(tl_clock_config_init(&config, sizeof config));
    CHECK_OK(tl_clock_create(&config, &client_clock));
    config.role = TL_CLOCK_ROLE_AUTHORITY;
    CHECK_OK(tl_clock_create(&config, &server_clock));
    tl_frame frame = {.size = sizeof frame};
    CHECK_OK(tl_clock_advance(server_clock, 0, &frame));
    CHECK_OK(tl_input_client_create(NULL, sizeof pad, fields, 3, FIELD_SIZE, &client));
    CHECK_OK(tl_input_server_create(NULL, sizeof pad, fields, 3, FIELD_SIZE, &server));
}

static void tear_down(void) {
    CHECK_OK(tl_input_client_destroy(client));
    CHECK_OK(tl_input_server_destroy(server));
    CHECK_OK(tl_clock_destroy(client_clock));
    CHECK_OK(tl_clock_destroy(server_clock));
}

static tl_frame frame_of(int64_t tick) {
    tl_frame frame = {.size = sizeof frame, .flags = TL_FRAME_STARTED, .input_tick_count = 1};
    frame.first_input_tick = tick;
    frame.render_time = frame.view_from_time = frame.view_to_time = (double)tick / 64;
    return frame;
}

static int32_t send_input(int64_t tick, uint32_t buttons) {
    tl_frame frame = frame_of(tick);
    CHECK_OK(tl_input_client_offer(client, &frame, &(Pad){buttons, 0}, sizeof pad));
    CHECK_OK(tl_input_client_pack(client, client_clock, 0, packet, sizeof packet, &length));
    return tl_input_server_receive(server, server_clock, 0, packet, length);
}

static int32_t acknowledge(void) {
    CHECK_OK(tl_input_server_pack(server, server_clock, 0, packet, sizeof packet, &length));
    return tl_input_client_receive(client, client_clock, 0, packet, length);
}

static int32_t take(int64_t tick, tl_view *view, tl_input_info *info) {
    return tl_input_server_take(server, server_clock, tick, &pad, sizeof pad, view, info);
}

static void every_outcome_is_reported(void) {
    tl_view view;
    tl_input_info info = {.size = sizeof info};
    CHECK(tl_input_client_get(client, 77, &pad, sizeof pad, NULL) == TL_INPUT_NEUTRAL);
    CHECK(take(0, &view, &info) == TL_INPUT_NEUTRAL && info.round_trip == -1);
    CHECK_OK(send_input(1, WALK));
    CHECK(tl_input_server_receive(server, server_clock, 0, packet, length) == TL_INPUT_DUPLICATE);
    CHECK_OK(acknowledge());
    CHECK(take(1, NULL, NULL) == TL_OK && pad.buttons == WALK);
    CHECK(take(2, NULL, NULL) == TL_INPUT_REPEATED && pad.buttons == WALK);
    CHECK(send_input(2, FIRE) == TL_INPUT_LATE);
    CHECK_OK(send_input(3, WALK));
    CHECK(take(3, &view, &info) == TL_INPUT_CARRIED && pad.buttons == (FIRE | WALK));
    CHECK(view.render_time == 2.0 / 64 && info.view_tick == 2 && info.round_trip == 0);
    CHECK(send_input(200, 0) == TL_INPUT_TOO_EARLY);

    CHECK_OK(tl_input_client_get(client, 2, &pad, sizeof pad, &view));
    CHECK(pad.buttons == FIRE && view.render_time == 2.0 / 64);
    CHECK(tl_input_client_get(client, 4, &pad, sizeof pad, NULL) == TL_INPUT_REPEATED);
    CHECK(tl_input_client_get(client, 99, &pad, sizeof pad, NULL) == TL_INPUT_NEUTRAL);
    CHECK_OK(tl_input_client_peek(client, &pad, sizeof pad, &view));
    CHECK(view.render_time == 200.0 / 64);

    tl_input_server_stats got = {.size = sizeof got};
    CHECK_OK(tl_input_server_get_stats(server, &got));
    CHECK(got.packets == 5 && got.in_time == 2 && got.late == 1 && got.too_early == 1);
    CHECK(got.ticks == 4 && got.repeated == 1 && got.neutral == 1 && got.carried == 1);
    tl_input_client_stats sent = {.size = sizeof sent};
    CHECK_OK(tl_input_client_get_stats(client, &sent));
    CHECK(sent.committed == 4 && sent.unacknowledged == 3 && sent.acks == 1 && sent.echoes == 1);

    uint8_t old_ack[TL_INPUT_MAX_ACK_SIZE];
    uint32_t old_length;
    CHECK_OK(tl_input_server_pack(server, server_clock, 0, old_ack, sizeof old_ack, &old_length));
    tl_frame frame = {.size = sizeof frame};
    CHECK_OK(tl_clock_clear(server_clock));
    CHECK_OK(tl_clock_advance(server_clock, 0, &frame));
    CHECK(send_input(201, 0) == TL_INPUT_OTHER_SESSION);
    CHECK(acknowledge() == TL_CLOCK_RESET);
    CHECK_OK(tl_clock_feed_snapshot(client_clock, 0, 0, 0));
    int32_t stray = tl_input_client_receive(client, client_clock, 0, old_ack, old_length);
    CHECK(stray == TL_CLOCK_REJECTED);
}

static void a_host_needs_no_packets(void) {
    tl_frame frame = frame_of(1);
    CHECK_OK(tl_input_client_offer(client, &frame, &(Pad){FIRE, 2}, sizeof pad));
    CHECK_OK(tl_input_server_receive_local(server, server_clock, 0, client));
    CHECK(take(1, NULL, NULL) == TL_OK && pad.buttons == FIRE && pad.turn == 2);
    CHECK_OK(tl_input_client_clear(client));
    CHECK_OK(tl_input_server_clear(server));
    CHECK(take(1, NULL, NULL) == TL_INPUT_NEUTRAL);
}

static void each_kind_of_delta_has_its_width(void) {
    const uint32_t kinds[][2] = {{TL_INPUT_FIELD_DELTA_F32, 4}, {TL_INPUT_FIELD_DELTA_F64, 8},
                                 {TL_INPUT_FIELD_DELTA_I8, 1},  {TL_INPUT_FIELD_DELTA_I16, 2},
                                 {TL_INPUT_FIELD_DELTA_I32, 4}, {TL_INPUT_FIELD_AIM, 1}};
    for (int i = 0; i < 6; i++) {
        tl_input_field field = {FIELD_SIZE, kinds[i][0], 0, 2, 0};
        tl_input_client made;
        uint32_t size = 2 * kinds[i][1];
        CHECK_ERROR(tl_input_client_create(NULL, size - 1, &field, 1, FIELD_SIZE, &made),
                    TL_ERROR_ARGUMENT, "fields[0]");
        CHECK_OK(tl_input_client_create(NULL, size, &field, 1, FIELD_SIZE, &made));
        CHECK_OK(tl_input_client_destroy(made));
    }
}

// Both ends refuse the same descriptions.
#define CHECK_REFUSED(status, words, ...)                                                          \
    CHECK_ERROR(tl_input_client_create(__VA_ARGS__, &client), status, words);                      \
    CHECK_ERROR(tl_input_server_create(__VA_ARGS__, &server), status, words)

static void bad_descriptions_are_refused(void) {
    tl_input_config config;
    tl_input_field field;
    CHECK_ERROR(tl_input_config_init(NULL, sizeof config), TL_ERROR_NULL, "config");
    CHECK_ERROR(tl_input_config_init(&config, 0), TL_ERROR_BUFFER, "config");
    CHECK_ERROR(tl_input_field_init(NULL, sizeof field), TL_ERROR_NULL, "field");
    CHECK_OK(tl_input_config_init(&config, sizeof config));
    CHECK_OK(tl_input_field_init(&field, sizeof field));
    CHECK(config.history == 256 && config.max_repeats == 15 && field.count == 1);

    CHECK_ERROR(tl_input_client_create(NULL, 8, NULL, 0, 0, NULL), TL_ERROR_NULL, "client");
    CHECK_ERROR(tl_input_server_create(NULL, 8, NULL, 0, 0, NULL), TL_ERROR_NULL, "server");
    CHECK_REFUSED(TL_ERROR_ARGUMENT, "input_size", NULL, 0, NULL, 0, 0);
    CHECK_REFUSED(TL_ERROR_LIMIT, "input_size", NULL, TL_INPUT_MAX_SIZE + 1, NULL, 0, 0);
    CHECK_REFUSED(TL_ERROR_LIMIT, "field_count", NULL, 8, fields, UINT32_MAX, FIELD_SIZE);
    CHECK_REFUSED(TL_ERROR_NULL, "fields", NULL, 8, NULL, 1, FIELD_SIZE);
    CHECK_REFUSED(TL_ERROR_BUFFER, "stride", NULL, 8, fields, 3, 4);
    CHECK_REFUSED(TL_ERROR_ARGUMENT, "fields[0]: has the unknown kind", NULL, 8, &field, 1, 24);
    config.max_carry = NAN;
    CHECK_REFUSED(TL_ERROR_ARGUMENT, "max_carry", &config, 8, NULL, 0, 0);
    config.max_lead = 1e300;
    CHECK_REFUSED(TL_ERROR_ARGUMENT, "max_lead", &config, 8, NULL, 0, 0);
    config.history = UINT32_MAX;
    CHECK_REFUSED(TL_ERROR_LIMIT, "history", &config, 8, NULL, 0, 0);
}

static void bad_client_arguments_are_refused(void) {
    tl_frame frame = frame_of(1);
    tl_clock clock = client_clock;
    CHECK_ERROR(tl_input_client_offer(client, NULL, &pad, 8), TL_ERROR_NULL, "frame");
    CHECK_ERROR(tl_input_client_offer(client, &frame, NULL, 8), TL_ERROR_NULL, "input");
    CHECK_ERROR(tl_input_client_offer(client, &frame, &pad, 7), TL_ERROR_BUFFER, "input");
    CHECK_ERROR(tl_input_client_offer(client, &frame, &(Pad){0, NAN}, 8), TL_ERROR_ARGUMENT, "4");
    frame.render_time = NAN;
    CHECK_ERROR(tl_input_client_offer(client, &frame, &pad, 8), TL_ERROR_ARGUMENT, "render_time");
    CHECK_ERROR(tl_input_client_peek(client, NULL, 8, NULL), TL_ERROR_NULL, "input");
    CHECK_ERROR(tl_input_client_peek(client, &pad, 7, NULL), TL_ERROR_BUFFER, "input");
    CHECK_ERROR(tl_input_client_get(client, 0, NULL, 8, NULL), TL_ERROR_NULL, "input");
    CHECK_ERROR(tl_input_client_get(client, 0, &pad, 7, NULL), TL_ERROR_BUFFER, "input");
    CHECK_ERROR(tl_input_client_pack(client, clock, 0, NULL, 99, &length), TL_ERROR_NULL, "packet");
    CHECK_ERROR(tl_input_client_pack(client, clock, 0, packet, 99, NULL), TL_ERROR_NULL, "length");
    CHECK_ERROR(tl_input_client_pack(client, clock, 0, packet, 9, &length), TL_ERROR_BUFFER, "69");
    CHECK(tl_input_client_pack(client, clock, NAN, packet, 99, &length) == TL_ERROR_ARGUMENT);
    CHECK_ERROR(tl_input_client_get_stats(client, NULL), TL_ERROR_NULL, "stats");

    CHECK_OK(send_input(1, FIRE));
    CHECK_ERROR(tl_input_client_get(client, INT64_MIN, &pad, 8, NULL), TL_ERROR_NOT_FOUND, "tick");
    CHECK_OK(acknowledge());
    CHECK_ERROR(tl_input_client_receive(client, clock, 0, NULL, 9), TL_ERROR_NULL, "packet");
    CHECK_ERROR(tl_input_client_receive(client, clock, 0, packet, 9), TL_ERROR_PACKET, "short");
    CHECK(tl_input_client_receive(client, clock, NAN, packet, length) == TL_ERROR_ARGUMENT);
    CHECK(tl_input_client_receive(client, server_clock, 0, packet, length) == TL_ERROR_STATE);
}

static void bad_server_arguments_are_refused(void) {
    tl_clock clock = server_clock;
    CHECK_OK(send_input(1, FIRE));
    CHECK_ERROR(tl_input_server_receive(server, clock, 0, NULL, 9), TL_ERROR_NULL, "packet");
    CHECK_ERROR(tl_input_server_receive(server, clock, 0, NULL, 0), TL_ERROR_PACKET, "short");
    CHECK(tl_input_server_receive(server, clock, NAN, packet, length) == TL_ERROR_ARGUMENT);
    CHECK(tl_input_server_receive(server, client_clock, 0, packet, length) == TL_ERROR_STATE);
    CHECK(tl_input_server_receive_local(server, clock, NAN, client) == TL_ERROR_ARGUMENT);
    CHECK(tl_input_server_take(server, clock, 1, NULL, 8, NULL, NULL) == TL_ERROR_NULL);
    CHECK(tl_input_server_take(server, clock, 1, &pad, 7, NULL, NULL) == TL_ERROR_BUFFER);
    CHECK_ERROR(take(INT64_MAX, NULL, NULL), TL_ERROR_ARGUMENT, "tick");
    CHECK_ERROR(take(1, NULL, &(tl_input_info){0}), TL_ERROR_BUFFER, "info");
    CHECK_ERROR(tl_input_server_pack(server, clock, 0, NULL, 99, &length), TL_ERROR_NULL, "packet");
    CHECK_ERROR(tl_input_server_pack(server, clock, 0, packet, 99, NULL), TL_ERROR_NULL, "length");
    CHECK_ERROR(tl_input_server_pack(server, clock, 0, packet, 39, &length), TL_ERROR_BUFFER, "40");
    CHECK(tl_input_server_pack(server, clock, NAN, packet, 99, &length) == TL_ERROR_ARGUMENT);
    CHECK_ERROR(tl_input_server_get_stats(server, NULL), TL_ERROR_NULL, "stats");
    CHECK(take(1, NULL, NULL) == TL_OK && pad.buttons == FIRE);
}

#define CHECK_BAD_HANDLE(call) CHECK((call) == TL_ERROR_HANDLE)

static void calls_with_a_clock_fail(tl_input_client sender, tl_input_server taker, tl_clock clock) {
    CHECK_BAD_HANDLE(tl_input_client_pack(sender, clock, 0, packet, 99, &length));
    CHECK_BAD_HANDLE(tl_input_client_receive(sender, clock, 0, packet, 9));
    CHECK_BAD_HANDLE(tl_input_server_pack(taker, clock, 0, packet, 99, &length));
    CHECK_BAD_HANDLE(tl_input_server_receive(taker, clock, 0, packet, 9));
    CHECK_BAD_HANDLE(tl_input_server_receive_local(taker, clock, 0, client));
    CHECK_BAD_HANDLE(tl_input_server_receive_local(server, clock, 0, sender));
    CHECK_BAD_HANDLE(tl_input_server_take(taker, clock, 0, &pad, 8, NULL, NULL));
}

static void bad_handles_are_refused(void) {
    uint64_t destroyed[] = {client.id, server.id};
    tear_down();
    set_up();
    uint64_t ids[][2] = {
        {0, 0}, {destroyed[0], destroyed[1]}, {server.id, client.id}, {UINT64_MAX, 12345}};
    for (int i = 0; i < 4; i++) {
        tl_input_client sender = {ids[i][0]};
        tl_input_server taker = {ids[i][1]};
        tl_frame frame = frame_of(1);
        calls_with_a_clock_fail(sender, taker, server_clock);
        calls_with_a_clock_fail(client, server, (tl_clock){ids[i][0]});
        CHECK_BAD_HANDLE(tl_input_client_offer(sender, &frame, &pad, 8));
        CHECK_BAD_HANDLE(tl_input_client_peek(sender, &pad, 8, NULL));
        CHECK_BAD_HANDLE(tl_input_client_get(sender, 0, &pad, 8, NULL));
        CHECK_BAD_HANDLE(tl_input_client_get_stats(sender, &(tl_input_client_stats){.size = 8}));
        CHECK_BAD_HANDLE(tl_input_server_get_stats(taker, &(tl_input_server_stats){.size = 8}));
        CHECK_BAD_HANDLE(tl_input_client_clear(sender));
        CHECK_BAD_HANDLE(tl_input_server_clear(taker));
        CHECK(tl_input_client_destroy(sender) == (i == 0 ? TL_OK : TL_ERROR_HANDLE));
        CHECK(tl_input_server_destroy(taker) == (i == 0 ? TL_OK : TL_ERROR_HANDLE));
    }
}

// On the heap and of just that size, so that Valgrind sees any access past it.
static void *sized(uint32_t size) {
    uint32_t *memory = memset(malloc(size), 0xEE, size);
    *memory = size;
    return memory;
}

static void shorter_and_longer_structs_work(void) {
    CHECK_OK(send_input(9, 0));
    for (uint32_t size = 16; size <= 160; size += 144) {
        tl_input_config *config = sized(size);
        tl_input_field *field = sized(size);
        tl_input_info *info = sized(size);
        tl_input_client_stats *sent = sized(size);
        tl_input_server_stats *got = sized(size);
        CHECK_OK(tl_input_config_init(config, size));
        CHECK_OK(tl_input_field_init(field, size));
        field->kind = TL_INPUT_FIELD_DELTA_F64;
        tl_input_server made;
        CHECK_OK(tl_input_server_create(config, 8, field, 1, size, &made));
        CHECK_OK(tl_input_server_destroy(made));
        CHECK(take(size, NULL, info) > 0 && info->view_tick == size && info->size == size);
        CHECK(tl_input_client_get_stats(client, sent) == TL_OK && sent->committed == 1);
        CHECK(tl_input_server_get_stats(server, got) == TL_OK && got->packets == 1);
        CHECK(size == 16 || ((uint8_t *)got)[size - 1] == 0xEE);
        free(config), free(field), free(info), free(sent), free(got);
    }
}

int main(void) {
    void (*const tests[])(void) = {
        every_outcome_is_reported,        a_host_needs_no_packets,
        each_kind_of_delta_has_its_width, bad_descriptions_are_refused,
        bad_client_arguments_are_refused, bad_server_arguments_are_refused,
        bad_handles_are_refused,          shorter_and_longer_structs_work,
    };
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        set_up();
        tests[i]();
        tear_down();
    }
    return report();
}
