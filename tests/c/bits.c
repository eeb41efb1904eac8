// Eases and packets must be the same to the bit on every platform that this runs on.
#include "check.h"

// FNV-1a.
static uint64_t mixed(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001B3u;
    }
    return hash;
}

static uint64_t hash_of_eases(void) {
    uint64_t hash = 1;
    int failures = 0;
    for (uint32_t curve = TL_CURVE_LINEAR; curve <= TL_CURVE_SMOOTHSTEP; curve++) {
        for (int step = 0; step <= 997; step++) {
            double eased[2];
            failures += tl_ease(curve, 2.5, 7, step / 997.0, &eased[0], &eased[1]) != TL_OK;
            hash = mixed(hash, eased, sizeof eased);
        }
    }
    CHECK(failures == 0);
    return hash;
}

static uint64_t hash_of_input_packets(void) {
    tl_clock clock;
    tl_input_client client;
    CHECK_OK(tl_clock_create(NULL, &clock));
    CHECK_OK(tl_input_client_create(NULL, sizeof(uint32_t), NULL, 0, 0, &client));
    uint64_t hash = 1;
    int failures = 0;
    for (uint32_t tick = 100; tick < 400; tick++) {
        tl_frame frame = {.size = sizeof frame, .flags = TL_FRAME_STARTED, .input_tick_count = 1};
        frame.first_input_tick = tick;
        frame.render_time = (tick - 7.3) / 60;
        frame.view_from_time = (tick - 9) / 60.0;
        frame.view_to_time = (tick - 6) / 60.0;
        uint32_t input = tick * tick, length = 0;
        uint8_t packet[300];
        failures += tl_input_client_offer(client, &frame, &input, sizeof input) < 0;
        failures +=
            tl_input_client_pack(client, clock, tick / 60.0, packet, sizeof packet, &length) < 0;
        hash = mixed(hash, packet, length);
    }
    CHECK(failures == 0);
    tl_input_client_destroy(client);
    tl_clock_destroy(clock);
    return hash;
}

enum { BODIES = 40 };

typedef struct Body {
    float position[3];
    float rotation[4];
} Body;

// Whole numbers, so that the platform's own maths plays no part.
static Body body_at(uint32_t id, uint32_t frame) {
    const float way = (float)((frame * (id + 1)) % 500), turn = (float)((frame + id) % 90);
    const Body body = {{way / 64, (float)id, way * way / 4096}, {turn / 64, 0.25f, 0, 1}};
    return body;
}

static tl_schema bodies_schema(void) {
    const tl_field fields[] = {
        {.size = sizeof *fields, .kind = TL_FIELD_F32, .count = 3, .precision = 0.01},
        {.size = sizeof *fields,
         .offset = 12,
         .kind = TL_FIELD_QUAT_F32,
         .count = 1,
         .precision = 0.001},
    };
    tl_layout layout;
    tl_schema schema;
    CHECK_OK(tl_layout_create(sizeof(Body), fields, 2, sizeof *fields, &layout));
    CHECK_OK(tl_schema_create(NULL, &schema));
    CHECK_OK(tl_schema_add_kind(schema, layout, NULL, NULL));
    tl_layout_destroy(layout);
    return schema;
}

// Of five seconds in which every seventh datagram is lost.
static uint64_t hash_of_state_datagrams(void) {
    const tl_schema schema = bodies_schema();
    tl_server_config server_config;
    tl_client_config client_config;
    CHECK_OK(tl_server_config_init(&server_config, sizeof server_config));
    CHECK_OK(tl_client_config_init(&client_config, sizeof client_config));
    server_config.session = client_config.token = 1;
    tl_server server;
    tl_client client;
    CHECK_OK(tl_server_create(schema, &server_config, &server));
    CHECK_OK(tl_client_create(schema, &client_config, &client));
    uint64_t hash = 1, to;
    uint32_t length, sent = 0, count = 0;
    uint8_t packet[1200];
    int failures = 0;
    for (uint32_t frame = 0; frame < 320; frame++) {
        const double now = frame / 64.0;
        failures += tl_client_advance(client, now, NULL, 0, NULL) < 0;
        while (tl_client_poll_packet(client, now, packet, sizeof packet, &length) == TL_OK)
            failures += tl_server_receive(server, 1, now, packet, length) < 0;
        failures += tl_server_advance(server, now, NULL) < 0;
        while (tl_server_next_tick(server, NULL) == TL_OK) {
            for (uint32_t id = 0; id < BODIES; id++) {
                const Body body = body_at(id, frame);
                if (tl_server_set_state(server, id, &body, sizeof body) != TL_OK)
                    failures += tl_server_spawn(server, 0, id, TL_NO_ID, &body, sizeof body) < 0;
            }
        }
        while (tl_server_poll_packet(server, now, &to, packet, sizeof packet, &length) == TL_OK) {
            hash = mixed(hash, packet, length);
            failures += ++sent % 7 != 0 && tl_client_receive(client, now, packet, length) != TL_OK;
        }
    }
    CHECK_OK(tl_client_get_entities(client, 0, NULL, 0, &count));
    CHECK(failures == 0 && count == BODIES);
    tl_client_destroy(client);
    tl_server_destroy(server);
    tl_schema_destroy(schema);
    return hash;
}

int main(void) {
    CHECK(hash_of_eases() == 0x68163D39484A336Bu);
    CHECK(hash_of_input_packets() == 0xE95CC6FB811B367Du);
    CHECK(hash_of_state_datagrams() == 0x9AF9F0545F5CC030u);
    return report();
}
