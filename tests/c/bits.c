// Eases and input packets must be the same to the bit on every platform that this runs on.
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

int main(void) {
    CHECK(hash_of_eases() == 0x68163D39484A336Bu);
    CHECK(hash_of_input_packets() == 0xE95CC6FB811B367Du);
    return report();
}
