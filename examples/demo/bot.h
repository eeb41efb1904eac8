// The player: it runs to and fro, and shoots at the very edges of the drones that it sees.
#ifndef DEMO_BOT_H
#define DEMO_BOT_H

#include "game.h"

// How far inside or outside a drone's outline the shots go, in turn.
#define GRAZE 0.005f

// What is on the screen.
typedef struct Picture {
    Pose drones[DRONES];
    Player player;
    uint32_t drone_count;
    // Whether the bot's next target is a blend of two snapshots, with no guess and no fading error.
    int is_target_plain;
} Picture;

typedef struct Shot {
    int drone; // the one hit on screen
    int was_plain;
} Shot;

typedef struct Bot {
    Shot shots[MAX_SHOTS];
    int shot_count;
    double last_shot_time;
    uint32_t buttons;
    Aim aim;
} Bot;

// The drone that it will shoot at next.
int bot_target(const Bot *bot);

// The controls in the frame at server time `time`.
Input bot_play(Bot *bot, double time, const Picture *picture);

#endif
