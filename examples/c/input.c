// A client fires once a second over a bad link. The server must see every shot exactly once.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include "tickline.h"

enum { WALK = 1, FIRE = 2 };

typedef struct Input {
    uint32_t buttons;
    float aim[2];
    float turn;
} Input;

static const tl_input_field fields[] = {
    {.size = sizeof(tl_input_field), .kind = TL_INPUT_FIELD_PRESS, .mask = FIRE},
    {.size = sizeof(tl_input_field), .kind = TL_INPUT_FIELD_HELD, .mask = WALK},
    {sizeof(tl_input_field), TL_INPUT_FIELD_AIM, offsetof(Input, aim), sizeof(float[2]), 0},
    {sizeof(tl_input_field), TL_INPUT_FIELD_DELTA_F32, offsetof(Input, turn), 1, 0},
};

static tl_link uplink, downlink;
static tl_clock client_clock, server_clock;
static tl_input_client client;
static tl_input_server server;
static int shots_predicted, shots_played;

static int32_t must(int32_t status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", tl_last_error());
        exit(1);
    }
    return status;
}

static void client_frame(double now, Input pad) {
    uint8_t packet[TL_INPUT_MAX_ACK_SIZE];
    uint32_t length;
    double arrival;
    while (tl_link_receive(downlink, now, packet, sizeof packet, &length, &arrival) == TL_OK) {
        int32_t fed = tl_input_client_receive(client, client_clock, arrival, packet, length);
        if (fed == TL_CLOCK_RESET) {
            puts("the server has restarted");
        }
    }

    tl_frame frame = {.size = sizeof frame};
    must(tl_clock_advance(client_clock, now, &frame));
    must(tl_input_client_offer(client, &frame, &pad, sizeof pad));
    if (frame.input_tick_count > 0 || !(frame.flags & TL_FRAME_STARTED)) {
        must(tl_input_client_pack(client, client_clock, now, packet, sizeof packet, &length));
        tl_link_send(uplink, now, packet, length);
    }

    for (uint32_t i = 0; i < frame.tick_count; i++) {
        Input input;
        must(tl_input_client_get(client, frame.first_tick + i, &input, sizeof input, NULL));
        shots_predicted += (input.buttons & FIRE) != 0;
    }
}

static void server_frame(double now) {
    uint8_t packet[1500];
    uint32_t length;
    double arrival;
    while (tl_link_receive(uplink, now, packet, sizeof packet, &length, &arrival) == TL_OK) {
        // A refused packet changes nothing, so it is no reason to stop.
        tl_input_server_receive(server, server_clock, arrival, packet, length);
    }

    tl_frame frame = {.size = sizeof frame};
    must(tl_clock_advance(server_clock, now, &frame));
    for (int64_t tick = frame.first_tick; tick < frame.first_tick + frame.tick_count; tick++) {
        Input input;
        tl_view view;
        must(tl_input_server_take(server, server_clock, tick, &input, sizeof input, &view, NULL));
        shots_played += (input.buttons & FIRE) != 0;
    }

    if (frame.tick_count > 0) {
        must(tl_input_server_pack(server, server_clock, now, packet, sizeof packet, &length));
        tl_link_send(downlink, now, packet, length);
    }
}

static tl_link bad_link(uint64_t seed) {
    tl_link_config config;
    tl_link_conditions conditions = {.size = sizeof conditions};
    tl_link link;
    tl_link_config_init(&config, sizeof config);
    config.seed = seed;
    tl_link_preset_conditions(TL_LINK_PRESET_BAD, &conditions);
    must(tl_link_create(&config, &conditions, &link));
    return link;
}

int main(void) {
    uplink = bad_link(1);
    downlink = bad_link(2);
    tl_clock_config config;
    tl_clock_config_init(&config, sizeof config);
    must(tl_clock_create(&config, &client_clock));
    config.role = TL_CLOCK_ROLE_AUTHORITY;
    must(tl_clock_create(&config, &server_clock));

    uint32_t count = sizeof fields / sizeof *fields;
    must(tl_input_client_create(NULL, sizeof(Input), fields, count, sizeof *fields, &client));
    must(tl_input_server_create(NULL, sizeof(Input), fields, count, sizeof *fields, &server));

    for (int n = 1; n < 21 * 144; n++) {
        Input pad = {.buttons = n % 144 == 0 ? FIRE : WALK, .turn = 0.01f};
        client_frame(n / 144.0, pad);
        server_frame(n / 144.0);
    }

    tl_input_server_stats stats = {.size = sizeof stats};
    must(tl_input_server_get_stats(server, &stats));
    printf("%d shots predicted, %d played; %d of %d inputs were late\n", shots_predicted,
           shots_played, (int)stats.late, (int)(stats.late + stats.in_time));

    tl_input_client_destroy(client);
    tl_input_server_destroy(server);
    tl_clock_destroy(client_clock);
    tl_clock_destroy(server_clock);
    tl_link_destroy(uplink);
    tl_link_destroy(downlink);
    return shots_predicted != 20 || shots_played != 20;
}
