// The player's machine: it interpolates the drones, predicts the player, and shoots.
#ifndef DEMO_CLIENT_H
#define DEMO_CLIENT_H

#include "bot.h"
#include "game.h"
#include "network.h"

typedef struct Client {
    tl_client handle;
    tl_frame frame;
    Picture picture;
    Bot bot;
} Client;

void client_create(Client *client, tl_schema schema);
void client_destroy(Client *client);
void client_receive(Client *client, double now, Route *down);
void client_frame(Client *client, double now, Route *up);

#endif
