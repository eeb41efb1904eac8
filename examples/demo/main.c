// A server and a client play for seven seconds over UDP, through a bad link. The exit status is 0
// if all went well, 1 if a figure is poor, and 2 if the demo could not run.
#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "report.h"

#define SECONDS (WARM_UP + 4)
#define SERVER_FRAME_RATE 60.0
#define CLIENT_FRAME_RATE 144.0

typedef struct Options {
    int is_virtual;
    uint64_t seed;
    tl_link_conditions link;
} Options;

static void usage(void) {
    fputs("usage: demo [--virtual] [--seed N] [--loss SHARE]\n"
          "  --virtual     skip the waiting: every run is the same, however busy the machine\n"
          "  --seed N      another run of bad luck on the link, from 0 to 1000000 (default 1)\n"
          "  --loss SHARE  the share of packets lost, from 0 to 1 (default 0.05)\n",
          stderr);
    exit(2);
}

static double number_up_to(const char *text, double most) {
    char *end = NULL;
    double number = text ? strtod(text, &end) : NAN;
    if (!(number >= 0 && number <= most) || end == text || *end != '\0') {
        usage();
    }
    return number;
}

static Options read_options(char **arguments) {
    Options options = {.seed = 1, .link = {.size = sizeof options.link}};
    must(tl_link_preset_conditions(TL_LINK_PRESET_BAD, &options.link));
    for (char **word = arguments; *word; word++) {
        if (strcmp(*word, "--virtual") == 0) {
            options.is_virtual = 1;
        } else if (strcmp(*word, "--seed") == 0) {
            options.seed = (uint64_t)number_up_to(*++word, 1e6);
        } else if (strcmp(*word, "--loss") == 0) {
            options.link.loss = number_up_to(*++word, 1);
        } else {
            usage();
        }
    }
    return options;
}

// Sleeps until `time` seconds after `start`, and returns how long after `start` it woke.
static double sleep_until(double start, double time) {
    double left;
    while ((left = time - (tl_now() - start)) > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(fmin(left, 0.5) * 1e9)}, NULL);
    }
    return time - left;
}

// The first moment after `now` of a schedule that runs at `rate`.
static double next_beat(double now, double rate) {
    return (floor(now * rate + 1e-6) + 1) / rate;
}

static void play(Server *server, Client *client, Network *network, Report *report, int is_virtual) {
    double start = tl_now(), server_due = 0, client_due = 0;
    for (double now = 0; now < SECONDS;) {
        server_receive(server, now, &network->up);
        if (now >= server_due) {
            server_frame(server, now, &network->down);
            server_due = next_beat(now, SERVER_FRAME_RATE);
        }
        client_receive(client, now, &network->down);
        if (now >= client_due) {
            client_frame(client, now, &network->up);
            report_watch(report, client, server, now);
            client_due = next_beat(now, CLIENT_FRAME_RATE);
        }
        double arrival = fmin(route_next_arrival(&network->up), route_next_arrival(&network->down));
        double wake = fmin(arrival, fmin(server_due, client_due));
        now = is_virtual ? wake : sleep_until(start, wake);
    }
}

int main(int count, char **arguments) {
    static Server server;
    static Client client;
    Options options = read_options(arguments + (count > 0));
    const tl_link_conditions *link = &options.link;
    Network network = network_open(link, options.seed, PACKET_SIZE);
    tl_schema schema = create_schema();
    server_create(&server, schema);
    client_create(&client, schema);
    must(tl_schema_destroy(schema));
    printf("%d drones for %g s of %s time, over UDP from 127.0.0.1:%d to 127.0.0.1:%d\n", DRONES,
           SECONDS, options.is_virtual ? "virtual" : "real", network.server_port,
           network.client_port);
    printf("Each way: %g ms delay, %g ms jitter, %g%% lost, %g%% duplicated, %g%% reordered\n",
           link->delay * 1000, link->jitter * 1000, link->loss * 100, link->duplication * 100,
           link->reordering * 100);
    fflush(stdout);

    Report report = {0};
    play(&server, &client, &network, &report, options.is_virtual);
    int poor = report_print(&report, &client, &server);
    puts(poor == 0            ? "Passed."
         : options.is_virtual ? "Failed."
                              : "Failed. If the machine is busy, compare with --virtual.");

    client_destroy(&client);
    server_destroy(&server);
    network_close(&network);
    return poor > 0;
}
