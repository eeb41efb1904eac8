// Shots into the past.
#include "harness.hpp"

namespace {

enum : uint64_t { platform = 1, target = 2 };

/// Ten ticks of a target that stands at z = 10 on a platform, which is at x = tick.
Rewind make_history() {
    Rewind history = *Rewind::create(*Clock::create_authority());
    const Hitbox shapes[] = {
        Hitbox::sphere({0, 0, 0}, 0.5),
        Hitbox::capsule({0, 0, 2}, {0, 1, 0}, 0.25),
        Hitbox::box({0, 0, 6}, {2, 1, 0.1}, {0, half_root, 0, half_root}),
    };
    for (const int64_t tick : TickRange{1, 10}) {
        EXPECT_OK(history.begin_tick(tick));
        EXPECT_OK(history.record(RewindBody(platform, FVector(static_cast<double>(tick), 0, 0))));
        EXPECT_OK(history.record(RewindBody(target, {0, 0, 10}, FQuat(0, 0, 0, 1)).ride(platform),
                                 shapes));
        EXPECT_OK(history.mark_sent(TL_REWIND_ALL_VIEWERS, {platform, target}));
    }
    return history;
}

RewindQuery as_seen() {
    return RewindQuery(10, {4.5 / 60, 4.0 / 60, 5.0 / 60}, 0.1);
}

} // namespace

TEST(a_hitbox_filled_in_by_hand_can_be_hit) {
    Rewind history = *Rewind::create(*Clock::create_authority());
    Hitbox ball;
    ball.shape = TL_SHAPE_SPHERE;
    ball.radius = 1;
    EXPECT_OK(history.begin_tick(1));
    EXPECT_OK(history.record(RewindBody(target, {0, 0, 5}), {ball}));
    EXPECT(history.raycast(RewindQuery(1), Ray({0, 0, 0}, {0, 0, 1})));
}

TEST(a_shot_hits_where_the_shooter_saw_the_target) {
    Rewind history = make_history();
    const Ray ray({4.5, 0, 0}, {0, 0, 1});
    EXPECT_NEAR(history.check_claim(as_seen())->granted_time, 4.5 / 60);
    const Result<RewindHit> hit = history.raycast(as_seen(), ray);
    EXPECT(hit && hit->entity == target && is_at(hit->point, {4.5, 0, 9.5}));
    EXPECT(!history.raycast(RewindQuery(10), ray));
    EXPECT(!history.raycast(as_seen(), Ray({4.5, 0, 0}, {0, 0, 1}, 9)));
    EXPECT(history.raycast(as_seen(), Ray::between({4.5, 0, 5}, {4.5, 0, 9.6})));
    EXPECT(history.raycast(as_seen(), Ray::between({4.5, 0, 5}, {4.5, 0, 9.4})) == TL_REWIND_MISS);
    EXPECT(history.raycast(as_seen().ignore(target), ray) == TL_REWIND_MISS);
    EXPECT(is_at(history.pose(as_seen().predict(platform), target)->position, {10, 0, 10}));

    EXPECT(history.stats()->newest_tick == 10);
    EXPECT_OK(history.clear());
    EXPECT(history.stats()->ticks == 0);
}

TEST(lists_give_the_part_of_the_room_that_they_filled) {
    const Rewind history = make_history();
    const Ray ray({4.5, 0, 0}, {0, 0, 1});
    RewindHit hits[4];
    hits[0].size = 0;
    EXPECT(history.raycast_all(as_seen(), ray, hits)->size() == 3);
    EXPECT_NEAR(hits[1].distance, 11.75);
    EXPECT_NEAR(hits[2].distance, 14);
    const auto cut = history.raycast_all(as_seen(), ray, {hits, 2});
    EXPECT(cut == TL_REWIND_TRUNCATED && cut->size() == 2);
    EXPECT(history.raycast_all(as_seen(), ray, {})->size() == 0);
    EXPECT(history.overlap_sphere(as_seen(), Sphere({4.5, 0, 11}, 1), hits)->size() == 2);

    std::array<RewindPose, 4> poses;
    EXPECT(history.poses(as_seen(), poses)->size() == 2 && poses[1].position[0] > 4);
    TArray<Hitbox, 4> shapes;
    EXPECT(history.hitboxes(as_seen(), target, shapes)->size() == 3);
    EXPECT(shapes.items[2].shape == TL_SHAPE_BOX);
}

TEST(a_query_with_too_many_entities_fails) {
    RewindQuery query = as_seen();
    for (uint64_t entity = 0; entity < 40; entity++)
        query.ignore(entity);
    EXPECT(query.predicted[0] == 0);
    const Status status = make_history().raycast(query, Ray({0, 0, 0}, {0, 0, 1}));
    EXPECT(status.failed() && std::strstr(status.message(), "ignored"));
}

TEST(a_history_takes_its_tick_rate_from_the_clock) {
    ClockConfig config;
    config.tick_rate = 20;
    Rewind history = *Rewind::create(*Clock::create_authority(config));
    EXPECT_OK(history.begin_tick(10));
    EXPECT_NEAR(history.check_claim(RewindQuery(10))->granted_time, 0.5);
    EXPECT(Rewind::create(Clock()) == TL_ERROR_HANDLE);
}
