#include "game.h"

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

static void add_kind(tl_schema schema, uint32_t mode, uint32_t max_entities, uint32_t size,
                     const tl_field *fields, uint32_t field_count) {
    tl_layout layout;
    must(tl_layout_create(size, fields, field_count, sizeof *fields, &layout));
    tl_kind_config config;
    must(tl_kind_config_init(&config, sizeof config));
    config.mode = mode;
    config.max_entities = max_entities;
    // Drones fly smoothly, so a long guess beats stopping. This link can be silent for 0.35 s.
    config.max_extrapolation = 0.5;
    must(tl_schema_add_kind(schema, layout, &config, NULL));
    must(tl_layout_destroy(layout));
}

tl_schema create_schema(void) {
    tl_schema_config config;
    must(tl_schema_config_init(&config, sizeof config));
    config.send_rate = SEND_RATE;
    config.max_packet_size = PACKET_SIZE;
    tl_schema schema;
    must(tl_schema_create(&config, &schema));

    const tl_input_field controls[] = {
        {.size = sizeof *controls, .kind = TL_INPUT_FIELD_PRESS, .mask = FIRE},
        {.size = sizeof *controls, .kind = TL_INPUT_FIELD_HELD, .mask = LEFT | RIGHT},
        {sizeof *controls, TL_INPUT_FIELD_AIM, offsetof(Input, aim), sizeof(Aim), 0},
    };
    must(tl_schema_set_input(schema, NULL, sizeof(Input), controls, 3, sizeof *controls));

    const tl_field pose[] = {
        {.size = sizeof *pose,
         .offset = offsetof(Pose, position),
         .kind = TL_FIELD_F32,
         .count = 3,
         .flags = TL_FIELD_FLAG_EXTRAPOLATE,
         .precision = 0.01},
        {.size = sizeof *pose,
         .offset = offsetof(Pose, rotation),
         .kind = TL_FIELD_QUAT_F32,
         .count = 1,
         .precision = 0.001},
    };
    add_kind(schema, TL_MODE_INTERPOLATED, DRONES, sizeof(Pose), pose, 2);
    const tl_hitbox hull = {
        .size = sizeof hull, .shape = TL_SHAPE_SPHERE, .layers = 1, .radius = DRONE_RADIUS};
    must(tl_schema_set_hitboxes(schema, DRONE_KIND, &hull, 1, sizeof hull));

    const tl_field position = {
        .size = sizeof position, .kind = TL_FIELD_F64, .count = 3, .tolerance = 0.001};
    add_kind(schema, TL_MODE_PREDICTED, 1, sizeof(Player), &position, 1);
    return schema;
}

// Each drone circles a point of a 40 by 25 grid overhead, at 3 to 7 m/s, facing the way it flies.
Pose drone_pose(int drone, double time) {
    double radius = 4 + drone % 7, speed = 3 + drone % 5;
    double angle = drone + time * speed / radius;
    double x = (drone % 40 - 20) * 5.0, z = (drone / 40 - 12) * 5.0;
    return (Pose){
        .position = {(float)(x + radius * cos(angle)), (float)(5 + drone % 11),
                     (float)(z + radius * sin(angle))},
        .rotation = {0, (float)sin(-angle / 2), 0, (float)cos(-angle / 2)},
    };
}

void step_player(Player *player, const Input *input, double seconds) {
    int heading = ((input->buttons & RIGHT) != 0) - ((input->buttons & LEFT) != 0);
    player->position[0] += heading * RUN_SPEED * seconds;
}

double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

int drone_hit(const Aim *aim, const Pose drones[DRONES]) {
    const double direction[3] = {aim->direction[0], aim->direction[1], aim->direction[2]};
    int nearest = NO_DRONE;
    double nearest_entry = INFINITY;
    for (int drone = 0; drone < DRONES; drone++) {
        const float *center = drones[drone].position;
        double to[3];
        for (int axis = 0; axis < 3; axis++) {
            to[axis] = (double)center[axis] - aim->origin[axis];
        }
        double along = dot(to, direction) / sqrt(dot(direction, direction));
        double half_chord_squared = DRONE_RADIUS * DRONE_RADIUS - (dot(to, to) - along * along);
        if (along > 0 && half_chord_squared > 0 &&
            along - sqrt(half_chord_squared) < nearest_entry) {
            nearest = drone;
            nearest_entry = along - sqrt(half_chord_squared);
        }
    }
    return nearest;
}

int32_t must(int32_t status) {
    if (status < 0) {
        fprintf(stderr, "demo: %s\n", tl_last_error());
        exit(2);
    }
    return status;
}
