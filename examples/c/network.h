// Stands in for a game's sockets: a server and its players, each behind a bad simulated link.
#ifndef EXAMPLES_NETWORK_H
#define EXAMPLES_NETWORK_H

#include "tickline.h"

enum { MAX_PLAYERS = 4 };

typedef struct Datagram {
    uint64_t player; // whom it is from, or for
    double arrival;
    uint32_t length;
    uint8_t bytes[1200];
} Datagram;

static tl_link uplinks[MAX_PLAYERS], downlinks[MAX_PLAYERS];

static inline void network_open(void) {
    tl_link_conditions bad = {.size = sizeof bad};
    tl_link_preset_conditions(TL_LINK_PRESET_BAD, &bad);
    tl_link_config config;
    tl_link_config_init(&config, sizeof config);
    for (int player = 0; player < MAX_PLAYERS; player++) {
        config.seed++;
        tl_link_create(&config, &bad, &uplinks[player]);
        config.seed++;
        tl_link_create(&config, &bad, &downlinks[player]);
    }
}

static inline void network_close(void) {
    for (int player = 0; player < MAX_PLAYERS; player++) {
        tl_link_destroy(uplinks[player]);
        tl_link_destroy(downlinks[player]);
    }
}

static inline int network_receive(tl_link link, double now, Datagram *datagram) {
    return tl_link_receive(link, now, datagram->bytes, sizeof datagram->bytes, &datagram->length,
                           &datagram->arrival) == TL_OK;
}

static inline void send_to_server(uint64_t player, double now, const Datagram *datagram) {
    tl_link_send(uplinks[player], now, datagram->bytes, datagram->length);
}

static inline void send_to_player(double now, const Datagram *datagram) {
    tl_link_send(downlinks[datagram->player], now, datagram->bytes, datagram->length);
}

static inline int receive_from_server(uint64_t player, double now, Datagram *datagram) {
    return network_receive(downlinks[player], now, datagram);
}

static inline int receive_from_players(double now, Datagram *datagram) {
    for (datagram->player = 0; datagram->player < MAX_PLAYERS; datagram->player++) {
        if (network_receive(uplinks[datagram->player], now, datagram))
            return 1;
    }
    return 0;
}

#endif
