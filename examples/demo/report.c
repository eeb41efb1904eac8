#include "report.h"

#include <math.h>
#include <stdio.h>

static double distance(const Player *a, const Player *b) {
    return hypot(a->position[0] - b->position[0], a->position[2] - b->position[2]);
}

static double position_error(const Pose *drawn, const Pose *truth) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        squared += pow(drawn->position[axis] - truth->position[axis], 2);
    }
    return sqrt(squared);
}

static tl_clock_stats clock_stats(const Client *client) {
    tl_clock_stats stats = {.size = sizeof stats};
    must(tl_client_get_clock_stats(client->handle, &stats));
    return stats;
}

static tl_input_server_stats input_stats(const Server *server) {
    tl_input_server_stats stats = {.size = sizeof stats};
    tl_server_get_input_stats(server->handle, CLIENT_ID, &stats); // zeros until it has joined
    return stats;
}

static tl_connection_stats connection_stats(const Server *server) {
    tl_connection_stats stats = {.size = sizeof stats};
    tl_server_get_connection_stats(server->handle, CLIENT_ID, &stats);
    return stats;
}

static tl_client_stats client_stats(const Client *client) {
    tl_client_stats stats = {.size = sizeof stats};
    must(tl_client_get_stats(client->handle, &stats));
    return stats;
}

void report_watch(Report *report, const Client *client, const Server *server, double server_time) {
    const tl_frame *frame = &client->frame;
    const Picture *picture = &client->picture;
    if (picture->drone_count < DRONES) {
        report->joined_at = server_time;
    }
    if (server_time < WARM_UP) {
        report->client_before = client_stats(client);
        report->connection_before = connection_stats(server);
        report->clock_before = clock_stats(client);
        report->inputs_before = input_stats(server);
    } else {
        report->frames++;
        report->clock_error += fabs(server_time - frame->server_time);
        for (int drone = 0; drone < DRONES; drone++) {
            // A drone that the budget has held back is drawn further in the past than the rest.
            tl_entity_info info = {.size = sizeof info};
            must(tl_client_get_entity(client->handle, (uint64_t)drone, &info));
            report->delay += (server_time - info.time) / DRONES;
            Pose truth = drone_pose(drone, info.time);
            double error = position_error(&picture->drones[drone], &truth);
            report->position_error += error / DRONES;
            report->worst_position_error = fmax(report->worst_position_error, error);
        }
        double speed = distance(&picture->player, &report->last_player) /
                       (frame->local_time - report->last_local_time);
        report->fastest_player = fmax(report->fastest_player, speed);
    }
    report->last_player = picture->player;
    report->last_local_time = frame->local_time;
}

// Prints a figure, and returns 1 unless it is within its bounds. NaN never is.
static int figure(const char *name, double value, const char *unit, double least, double most) {
    int is_poor = !(value >= least && value <= most);
    printf("  %-38s %7.1f %-4s %s %g to %g\n", name, value, unit,
           is_poor ? "POOR:" : "good:", least, most);
    return is_poor;
}

static double percent(uint64_t part, uint64_t whole) {
    return 100.0 * (double)part / (double)whole;
}

static int print_timing(const Report *report, const Client *client, const Server *server) {
    tl_input_server_stats inputs = input_stats(server);
    uint64_t late = inputs.late - report->inputs_before.late;
    uint64_t in_time = inputs.in_time - report->inputs_before.in_time;
    uint64_t starved = clock_stats(client).starved_frames - report->clock_before.starved_frames;
    double milli = 1000.0 / report->frames;
    printf("Time, after the first %g s\n", WARM_UP);
    int poor = figure("round trip", inputs.round_trip * 1000, "ms", 150, 250);
    poor += figure("error in the server's time", report->clock_error * milli, "ms", 0, 10);
    poor += figure("delay of the picture", report->delay * milli, "ms", 100, 300);
    poor += figure("starved frames", percent(starved, report->frames), "%", 0, 10);
    poor += figure("late inputs", percent(late, late + in_time), "%", 0, 8);
    puts("Drones");
    poor += figure("all on screen after", report->joined_at, "s", 0, WARM_UP);
    poor += figure("mean position error", report->position_error * milli, "mm", 0, 30);
    return poor +
           figure("worst position error", report->worst_position_error * 1000, "mm", 0, 1000);
}

static int print_bytes(const Report *report, const Client *client, const Server *server) {
    double kilo_seconds = 1000 * (report->last_local_time - WARM_UP);
    uint64_t down = connection_stats(server).bytes_sent - report->connection_before.bytes_sent;
    uint64_t up = client_stats(client).bytes_sent - report->client_before.bytes_sent;
    printf("Bytes, where the plain poses would be %d kB/s\n",
           (int)sizeof(Pose) * DRONES * SEND_RATE / 1000);
    int poor = figure("from the server", (double)down / kilo_seconds, "kB/s", 1, 40);
    return poor + figure("from the client", (double)up / kilo_seconds, "kB/s", 1, 15);
}

static int print_prediction(const Report *report, const Client *client, const Server *server) {
    uint64_t corrections = client_stats(client).corrections;
    double gap = distance(&client->picture.player, &server->player);
    printf("Player, running at %g m/s and shoved %g m\n", RUN_SPEED, SHOVE_DISTANCE);
    int poor = figure("rollbacks", (double)corrections, "", 1, 15);
    poor += figure("top speed on screen", report->fastest_player, "m/s", RUN_SPEED, 20);
    return poor + figure("distance from the server's at the end", gap * 1000, "mm", 0, 10);
}

static int print_shots(const Bot *bot, const Server *server) {
    uint64_t once = 0, plain = 0, plain_agreed = 0, agreed = 0, hits = 0, hits_without_rewind = 0;
    uint64_t fired = (uint64_t)bot->shot_count;
    for (uint64_t i = 0; i < fired; i++) {
        Shot shot = bot->shots[i];
        Verdict verdict = server->verdicts[i];
        int agrees = verdict.times_judged == 1 && verdict.drone == shot.drone;
        once += verdict.times_judged == 1;
        agreed += agrees;
        plain += shot.was_plain;
        plain_agreed += shot.was_plain && agrees;
        hits += shot.drone != NO_DRONE;
        hits_without_rewind += shot.drone != NO_DRONE && verdict.drone_without_rewind == shot.drone;
    }
    printf("Shots: %d, each %g mm from a drone's edge; %d hit on screen\n", bot->shot_count,
           GRAZE * 1000, (int)hits);
    int poor = figure("judged exactly once", percent(once, fired), "%", 100, 100);
    poor += figure("judged as seen, between snapshots", percent(plain_agreed, plain), "%", 97, 100);
    poor += figure("judged as seen, of all", percent(agreed, fired), "%", 75, 100);
    return poor + figure("hits that would count without rewind", percent(hits_without_rewind, hits),
                         "%", 0, 50);
}

int report_print(const Report *report, const Client *client, const Server *server) {
    int poor = print_timing(report, client, server);
    poor += print_bytes(report, client, server);
    poor += print_prediction(report, client, server);
    return poor + print_shots(&client->bot, server);
}
