// Compares what the client drew and hit with the truth, which only a demo can know.
#ifndef DEMO_REPORT_H
#define DEMO_REPORT_H

#include "client.h"
#include "server.h"

// Totals over the frames watched.
typedef struct Report {
    int frames;
    double delay, clock_error, position_error, worst_position_error, fastest_player;
    // When the picture last lacked a drone.
    double joined_at;
    // What had been counted before those frames.
    tl_clock_stats clock_before;
    tl_input_server_stats inputs_before;
    tl_client_stats client_before;
    tl_connection_stats connection_before;
    double last_local_time;
    Player last_player;
} Report;

// Call it after each of the client's frames, with the true server time.
void report_watch(Report *report, const Client *client, const Server *server, double server_time);

// Prints the figures, and returns how many are poor.
int report_print(const Report *report, const Client *client, const Server *server);

#endif
