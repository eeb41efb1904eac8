#define _POSIX_C_SOURCE 200809L

#include "network.h"

#include <arpa/inet.h>
#include <math.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "game.h"

enum { PACKETS_IN_FLIGHT = 1024, PATIENCE_SECONDS = 10 };

static long or_exit(long result, const char *call) {
    if (result < 0) {
        perror(call);
        exit(2);
    }
    return result;
}

// Binds to a port of the system's choosing, and writes its address.
static int open_socket(struct sockaddr_in *address) {
    int handle = (int)or_exit(socket(AF_INET, SOCK_DGRAM, 0), "socket");
    *address = (struct sockaddr_in){.sin_family = AF_INET};
    inet_pton(AF_INET, "127.0.0.1", &address->sin_addr);
    socklen_t size = sizeof *address;
    or_exit(bind(handle, (struct sockaddr *)address, size), "bind");
    or_exit(getsockname(handle, (struct sockaddr *)address, &size), "getsockname");

    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    or_exit(setsockopt(handle, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), "setsockopt");
    return handle;
}

Network network_open(const tl_link_conditions *conditions, uint64_t seed, uint32_t largest_packet) {
    struct sockaddr_in server_address, client_address;
    int server = open_socket(&server_address), client = open_socket(&client_address);
    or_exit(connect(server, (struct sockaddr *)&client_address, sizeof client_address), "connect");
    or_exit(connect(client, (struct sockaddr *)&server_address, sizeof server_address), "connect");
    Network network = {.up = {.sender = client, .receiver = server},
                       .down = {.sender = server, .receiver = client},
                       .server_port = ntohs(server_address.sin_port),
                       .client_port = ntohs(client_address.sin_port)};

    tl_link_config config;
    must(tl_link_config_init(&config, sizeof config));
    config.max_packets = PACKETS_IN_FLIGHT;
    config.max_packet_size = largest_packet;
    config.seed = 2 * seed;
    must(tl_link_create(&config, conditions, &network.up.link));
    config.seed++;
    must(tl_link_create(&config, conditions, &network.down.link));
    return network;
}

void network_close(Network *network) {
    must(tl_link_destroy(network->up.link));
    must(tl_link_destroy(network->down.link));
    close(network->up.sender);
    close(network->down.sender);
}

void route_send(Route *route, double now, const void *packet, uint32_t length) {
    must(tl_link_send(route->link, now, packet, length));
}

// Waiting for each datagram, and not polling, makes a run in virtual time the same under any load.
uint32_t route_receive(Route *route, double now, void *packet, uint32_t capacity) {
    uint8_t datagram[PACKET_SIZE];
    uint32_t length;
    if (must(tl_link_receive(route->link, now, datagram, sizeof datagram, &length, NULL)) !=
        TL_OK) {
        return 0;
    }
    or_exit(send(route->sender, datagram, length, 0), "send");
    return (uint32_t)or_exit(recv(route->receiver, packet, capacity, 0), "recv");
}

double route_next_arrival(const Route *route) {
    double arrival;
    return must(tl_link_next_arrival(route->link, &arrival)) == TL_OK ? arrival : INFINITY;
}
