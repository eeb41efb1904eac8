// Layouts from member pointers, over the vector types that games use.
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float3.hpp>

#include "harness.hpp"

namespace {

struct Colour {
    float red, green, blue;
};

struct Named {
    uint64_t id;
};

struct Body {
    FVector position, velocity;
    FQuat facing;
};

struct Actor : Named, Body {
    FRotator look;
    FVector spin;
};

struct Car {
    uint8_t gear;
    Actor actor;
};

struct Gauges {
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16, heading;
    int32_t i32;
    uint32_t u32, teleports;
    float grid[2][2];
    std::array<float, 2> angles;
    Colour tint;
    bool lit;
};

struct WithGlm {
    glm::vec3 position, spin;
    glm::quat facing;
};

struct WFirst {
    struct {
        float w, x, y, z;
    } facing;
    glm::vec3 spin;
    float speed;
};

/// What is drawn at `time` of two snapshots a second apart.
template <class T>
T blended(Span<const Field<T>> fields, const T &from, const T &to, double time = 0.5) {
    Interpolator<T> world = *Interpolator<T>::create(fields);
    EXPECT_OK(world.add(1));
    EXPECT_OK(world.push(1, 0, from));
    EXPECT_OK(world.push(1, 1, to));
    return *world.sample_at(1, time);
}

} // namespace

template <> struct tickline::Numbers<Colour> : NumbersOf<float, 3> {};

TEST(unreal_types_blend_inside_bases_and_members) {
    Car from = detail::zeroed<Car>(), to = from;
    from.actor.facing = FQuat(0, 0, 0, 1);
    from.actor.look.Roll = 350;
    from.actor.velocity = FVector(8, 0, 0);
    to.actor.position = FVector(4, 0, 1e9);
    to.actor.facing = FQuat(0, 0, 1, 0);
    to.actor.look.Roll = 30;
    const Car car = blended<Car>(
        {
            nested(&Car::actor, linear(&Actor::position).hermite(&Actor::velocity)),
            nested(&Car::actor, Field<Actor>(rotation(&Actor::facing)).velocity(&Actor::spin)),
            nested(&Car::actor, degrees(&Actor::look)),
        },
        from, to);
    EXPECT(is_at(car.actor.position, {3, 0, 5e8}));
    EXPECT_NEAR(std::fabs(Quat(car.actor.facing).z), half_root);
    EXPECT_NEAR(std::fmod(car.actor.look.Roll, 360), 10);
}

TEST(glm_types_blend) {
    const WithGlm from{{0, 0, 0}, {0, 0, 0}, Quat().as<glm::quat>()};
    const WithGlm to{{2, 4, 6}, {0, 0, 0}, Quat(0, half_root, 0, half_root).as<glm::quat>()};
    const WithGlm drawn =
        blended<WithGlm>({linear(&WithGlm::position), rotation(&WithGlm::facing)}, from, to);
    EXPECT(is_at(drawn.position, {1, 2, 3}));
    EXPECT_NEAR(Quat(drawn.facing).y, std::sin(quarter_turn / 4));
    EXPECT(Vec3(1, 2, 3).as<glm::vec3>().z == 3);
}

TEST(a_quaternion_with_w_first_blends_but_takes_no_velocity) {
    const WFirst from{{1, 0, 0, 0}, {0, 0, 0}, 0}, to{{0.6f, 0.8f, 0, 0}, {0, 0, 0}, 0};
    EXPECT_NEAR(Quat(blended<WFirst>({rotation(&WFirst::facing)}, from, to).facing).x,
                std::sqrt(0.2));
    EXPECT_ERROR(Stream<WFirst>::create({rotation(&WFirst::facing).velocity(&WFirst::spin)}),
                 TL_ERROR_ARGUMENT, "x, y, z, w");
}

TEST(a_phase_passes_through_one) {
    struct Walk {
        double stride;
    };
    EXPECT_NEAR(blended<Walk>({phase(&Walk::stride)}, {0.96}, {0.02}).stride, 0.99);
}

TEST(each_kind_of_number_blends_as_its_type_says) {
    const Field<Gauges> fields[] = {
        linear(&Gauges::i8),        linear(&Gauges::u8),
        linear(&Gauges::i16),       linear(&Gauges::u16),
        linear(&Gauges::i32),       linear(&Gauges::u32),
        wrapping(&Gauges::heading), linear(&Gauges::grid).extrapolate(),
        radians(&Gauges::angles),   linear(&Gauges::tint).snap_distance(10),
        stepped(&Gauges::lit),      key(&Gauges::teleports),
    };
    const Gauges from{-10, 10, -1000, 1000, 65526, -100000, 1000000000, 0, {}, {0, 6}, {}, false};
    Gauges to{30,     250,       3000, 61000, 30, 300000, 4000000000, 0, {{0, 0}, {0, 2}},
              {0, 0}, {0, 0, 1}, true};
    const Gauges half = blended<Gauges>(fields, from, to);
    EXPECT(half.i8 == 10 && half.u8 == 130 && half.i16 == 1000 && half.u16 == 31000);
    EXPECT(half.i32 == 100000 && half.u32 == 2500000000 && half.heading == 10 && !half.lit);
    EXPECT(half.grid[1][1] == 1 && half.tint.blue == 0.5f);
    EXPECT_NEAR(std::cos(half.angles[1]), std::cos(3 + 2 * quarter_turn));
    EXPECT_NEAR(blended<Gauges>(fields, from, to, 1.05).grid[1][1], 2.1);

    to.teleports = 1;
    EXPECT(blended<Gauges>(fields, from, to).i8 == -10);
    to.teleports = 0;
    to.tint.red = 11;
    EXPECT(blended<Gauges>(fields, from, to).i8 == -10);
}

TEST(a_layout_blends_two_states_but_not_across_a_teleport) {
    const auto layout = Layout<Colour>::create({linear(&Colour::red), key(&Colour::blue)});
    EXPECT(layout->blend({0, 0, 0}, {8, 0, 0}, 0.25)->red == 2);
    EXPECT(layout->blend({0, 0, 0}, {8, 0, 1}, 0.25)->red == 8);
}

TEST(a_bad_layout_is_refused_with_its_reason) {
    EXPECT(*Layout<Body>::create({})->payload_size() == sizeof(Body));
    EXPECT_ERROR(Layout<Body>::create({linear(&Body::position), key(&Body::position)}),
                 TL_ERROR_ARGUMENT, "overlap");
    EXPECT_ERROR(Layout<WFirst>::create({linear(&WFirst::spin).velocity(&WFirst::speed)}),
                 TL_ERROR_ARGUMENT, "velocity");
    EXPECT_ERROR(Layout<Gauges>::create({linear(&Gauges::i32).velocity(&Gauges::u32)}),
                 TL_ERROR_ARGUMENT, "float");
}
