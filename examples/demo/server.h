// The authority: it flies the drones, moves the player by its inputs, and judges its shots.
#ifndef DEMO_SERVER_H
#define DEMO_SERVER_H

#include "game.h"
#include "network.h"

// The demo's one socket has one peer.
enum { CLIENT_ID = 1 };

typedef struct Verdict {
    int times_judged;
    int drone;
    int drone_without_rewind;
} Verdict;

typedef struct Server {
    tl_server handle;
    uint64_t drone_ids[DRONES];
    Pose drones[DRONES];
    Player player;
    Verdict verdicts[MAX_SHOTS];
} Server;

void server_create(Server *server, tl_schema schema);
void server_destroy(Server *server);
void server_receive(Server *server, double now, Route *up);
void server_frame(Server *server, double now, Route *down);

#endif
