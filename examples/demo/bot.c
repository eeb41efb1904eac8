#include "bot.h"

#include <math.h>

// It stops early, so that all it did has been judged by the end.
#define FIRST_MOVE WARM_UP
#define LAST_MOVE (WARM_UP + 3)
#define SHOT_INTERVAL 0.05
#define TURN_INTERVAL 0.23

// At a point `offset` to the side of `target`.
static Aim aim_beside(const Player *player, const Pose *target, double offset) {
    Aim aim = {0};
    double to[3];
    for (int axis = 0; axis < 3; axis++) {
        aim.origin[axis] = (float)player->position[axis];
        to[axis] = target->position[axis] - aim.origin[axis];
    }
    double range = sqrt(dot(to, to)), ground_range = hypot(to[0], to[2]);
    double side[3] = {to[2] / ground_range, 0, -to[0] / ground_range};
    double sine = offset / range, cosine = sqrt(1 - sine * sine);
    for (int axis = 0; axis < 3; axis++) {
        aim.direction[axis] = (float)(cosine * to[axis] / range + sine * side[axis]);
    }
    return aim;
}

int bot_target(const Bot *bot) {
    return bot->shot_count * 379 % DRONES;
}

static void shoot(Bot *bot, const Picture *picture) {
    const Pose *target = &picture->drones[bot_target(bot)];
    int shot = bot->shot_count++;
    bot->aim = aim_beside(&picture->player, target, DRONE_RADIUS + (shot % 2 ? GRAZE : -GRAZE));
    bot->aim.shot = (uint32_t)shot;
    bot->shots[shot] = (Shot){drone_hit(&bot->aim, picture->drones), picture->is_target_plain};
}

Input bot_play(Bot *bot, double time, const Picture *picture) {
    uint32_t buttons = 0;
    if (time >= FIRST_MOVE && time < LAST_MOVE) {
        buttons = (int)(time / TURN_INTERVAL) % 2 ? LEFT : RIGHT;
        // The trigger must be up for a frame between two shots, however long the frames are.
        if (time - bot->last_shot_time >= SHOT_INTERVAL && !(bot->buttons & FIRE)) {
            bot->last_shot_time = time;
            buttons |= FIRE;
            shoot(bot, picture);
        }
    }
    bot->buttons = buttons;
    return (Input){buttons, bot->aim};
}
