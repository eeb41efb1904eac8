// A lift that answers calls. The client joins late, the link is bad, and the server restarts.
#include <stdio.h>
#include <stdlib.h>

#include "tickline.h"

typedef struct Machine {
    tl_clock clock;
    tl_lift lift;
    double height;
    int arrivals;
} Machine;

typedef struct Packet {
    double stamp;
    tl_mover lift;
} Packet;

static int32_t must(int32_t status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", tl_last_error());
        exit(1);
    }
    return status;
}

static Machine start_machine(uint32_t role) {
    Machine it = {0};
    tl_clock_config config;
    tl_clock_config_init(&config, sizeof config);
    config.role = role;
    must(tl_clock_create(&config, &it.clock));
    const double floors[] = {0, 2, 4};
    must(tl_lift_create(NULL, NULL, floors, 3, &it.lift));
    return it;
}

static void stop_machine(Machine *it) {
    tl_lift_destroy(it->lift);
    tl_clock_destroy(it->clock);
}

// Gives the server time.
static double draw(Machine *it, double now) {
    tl_frame frame = {.size = sizeof frame};
    must(tl_clock_advance(it->clock, now, &frame));
    tl_lift_status status = {.size = sizeof status};
    if (must(tl_lift_advance(it->lift, &frame, frame.render_time, &status)) != TL_LIFT_WAITING)
        it->height = status.value;
    tl_lift_event event = {.size = sizeof event};
    while (tl_lift_poll_event(it->lift, &event) == TL_OK)
        it->arrivals += event.kind == TL_LIFT_EVENT_ARRIVED;
    return frame.server_time;
}

static void serve(Machine *server, tl_link link, double now) {
    Packet packet = {.stamp = draw(server, now)};
    must(tl_lift_serve(server->lift, packet.stamp, packet.stamp + 0.3));
    must(tl_lift_get_state(server->lift, &packet.lift));
    tl_link_send(link, now, &packet, sizeof packet);
}

static void listen_to(Machine *client, tl_link link, double now) {
    Packet packet;
    uint32_t size;
    double arrival;
    while (tl_link_receive(link, now, &packet, sizeof packet, &size, &arrival) == TL_OK) {
        if (tl_clock_feed_snapshot(client->clock, arrival, packet.stamp, 0) != TL_CLOCK_REJECTED)
            tl_lift_receive(client->lift, &packet.lift);
    }
    draw(client, now);
}

int main(void) {
    tl_link link;
    tl_link_conditions conditions = {.size = sizeof conditions};
    must(tl_link_preset_conditions(TL_LINK_PRESET_BAD, &conditions));
    must(tl_link_create(NULL, &conditions, &link));
    Machine server = start_machine(TL_CLOCK_ROLE_AUTHORITY);
    Machine client = start_machine(TL_CLOCK_ROLE_CLIENT);

    double before_restart = 0;
    for (int frame = 0; frame < 30 * 30; frame++) {
        if (frame == 15 * 30) {
            before_restart = client.height;
            stop_machine(&server);
            server = start_machine(TL_CLOCK_ROLE_AUTHORITY);
        }
        if (frame == 30 || frame == 20 * 30)
            must(tl_lift_call(server.lift, frame == 30 ? 2 : 1));
        serve(&server, link, frame / 30.0);
        if (frame > 3 * 30)
            listen_to(&client, link, frame / 30.0);
    }

    printf("the client saw the lift at %.0f m, then at %.0f m\n", before_restart, client.height);
    stop_machine(&server);
    stop_machine(&client);
    tl_link_destroy(link);
    return !(before_restart == 4 && client.height == 2 && client.arrivals >= 2);
}
