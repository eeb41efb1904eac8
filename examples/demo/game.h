// What the server and the client share: the rules of the game and its schema.
#ifndef DEMO_GAME_H
#define DEMO_GAME_H

#include "tickline.h"

enum { SEND_RATE = 20, PACKET_SIZE = 1200, DRONES = 1000, MAX_SHOTS = 256, NO_DRONE = -1 };
enum { DRONE_KIND, PLAYER_KIND };
// The drones have the ids below this.
enum { PLAYER_ID = DRONES };

// The figures are taken after this many seconds, by when the client has joined and has every drone.
#define WARM_UP 3.0

#define DRONE_RADIUS 0.5f
#define RUN_SPEED 5.0
// At this tick the server shoves the player, which no client can foresee.
#define SHOVE_TICK 270
#define SHOVE_DISTANCE 1.0

typedef struct Pose {
    float position[3];
    float rotation[4];
} Pose;

typedef struct Player {
    double position[3];
} Player;

enum { LEFT = 1, RIGHT = 2, FIRE = 4 };

typedef struct Aim {
    float origin[3];
    float direction[3]; // of length 1
    uint32_t shot;      // only so that the report can compare the two ends' verdicts
} Aim;

typedef struct Input {
    uint32_t buttons;
    Aim aim;
} Input;

tl_schema create_schema(void);

// Where a drone really is at a server time.
Pose drone_pose(int drone, double time);

void step_player(Player *player, const Input *input, double seconds);

// The first of `drones` that a shot meets. It does without the library, so the two can be compared.
int drone_hit(const Aim *aim, const Pose drones[DRONES]);

double dot(const double a[3], const double b[3]);

// Passes a status through, unless it is an error: then it prints the reason and exits.
int32_t must(int32_t status);

#endif
