// The interpolator and the stream.
#include "harness.hpp"

namespace {

struct Ball {
    double height;
};

Interpolator<Ball> make_world(uint32_t clocks = 1) {
    InterpolatorConfig config;
    config.clock_count = clocks;
    config.max_entities = 4;
    return *Interpolator<Ball>::create(*Layout<Ball>::create({linear(&Ball::height)}), config);
}

} // namespace

TEST(batches_blend_and_report_on_each_entity) {
    Interpolator<Ball> world = make_world();
    EXPECT_OK(world.add(1));
    EXPECT_OK(world.add(2));
    uint64_t room[4];
    const Span<uint64_t> ids = *world.entities(room);
    EXPECT(ids.size() == 2 && room[0] + room[1] == 3);
    EXPECT(*world.entity_count() == 2 && make_world().entities({}));
    EXPECT_ERROR(world.entities({}), TL_ERROR_BUFFER, "room");
    EXPECT_OK(world.push_many(ids, 1, {{0}, {0}}));

    const double times[] = {2, 3, 2};
    const uint32_t flags[] = {TL_SNAPSHOT_RESTING, 0, 0};
    int32_t statuses[3];
    EXPECT(world.push_many({1, 2, 9}, 0, {{4}, {4}, {4}}, {times, flags, statuses}) ==
           TL_PUSH_PARTIAL);
    EXPECT(statuses[1] == TL_OK && statuses[2] == TL_PUSH_UNKNOWN_ENTITY);

    EXPECT_OK(world.advance(frame_at(2.5)));
    Ball balls[] = {{-1}, {-1}, {-1}};
    EXPECT_OK(world.sample_many({1, 2, 9}, balls, statuses));
    EXPECT(balls[0].height == 4 && balls[1].height == 3 && balls[2].height == -1);
    EXPECT(statuses[0] == TL_SAMPLE_RESTING && statuses[2] == TL_SAMPLE_ABSENT);
    const Result<Bracket<Ball>> around = world.bracket(2);
    EXPECT(around->from.height == 0 && around->to.height == 4 && around->fraction == 0.75);
    EXPECT(world.stats()->stored == 4);

    EXPECT_OK(world.remove(2));
    EXPECT(!world.sample(2) && !world.sample_at(2, 2) && !world.bracket(2) && world.sample(1));
    EXPECT_OK(world.reset_clock());
    EXPECT(world.sample(1) == TL_SAMPLE_ABSENT && world.stats()->entities == 1);
    EXPECT_OK(world.clear());
    EXPECT(world.stats()->entities == 0);
}

TEST(options_borrow_named_arrays) {
    Interpolator<Ball> world = make_world();
    EXPECT_OK(world.add(1));
    const std::array<double, 1> times{2};
    const uint32_t flag = TL_SNAPSHOT_RESTING;
    int32_t statuses[] = {-1};
    PushOptions options;
    options.times = times;
    options.flags = {&flag, 1};
    options.statuses = Span<int32_t>(statuses);
    EXPECT_OK(world.push_many({1}, 0, {{4}}, options));
    EXPECT(statuses[0] == TL_OK && world.sample_at(1, 9) == TL_SAMPLE_RESTING);
}

TEST(a_batch_with_uneven_arrays_is_refused) {
    Interpolator<Ball> world = make_world();
    Ball one[1] = {}, two[2] = {};
    int32_t status[1];
    EXPECT_ERROR(world.push_many({1, 2}, 0, one), TL_ERROR_BUFFER, "as long");
    EXPECT_ERROR(world.push_many({1, 2}, 0, two, {{}, {}, status}), TL_ERROR_BUFFER, "as long");
    EXPECT_ERROR(world.sample_many({1, 2}, one), TL_ERROR_BUFFER, "as long");
    EXPECT_ERROR(world.sample_many({1, 2}, two, status), TL_ERROR_BUFFER, "as long");
}

TEST(an_entity_follows_its_own_clock_and_delay) {
    Interpolator<Ball> world = make_world(2);
    EntityConfig config;
    config.clock_index = 1;
    EXPECT_OK(world.add(1, config));
    EXPECT_OK(world.set_delay(1, 0.25));
    EXPECT_OK(world.push(1, 10, {0}));
    EXPECT_OK(world.push(1, 11, {8}));
    EXPECT_OK(world.advance_clocks({frame_at(500), frame_at(10.5)}));
    EXPECT_NEAR(world.sample(1)->height, 2);

    EXPECT_OK(world.set_clock(1, 0));
    EXPECT_OK(world.set_send_interval(1, 0.5));
    EXPECT(world.entity_config(1)->send_interval == 0.5 && !world.entity_config(2));
    EXPECT_OK(world.push(1, 500, {4}, TL_SNAPSHOT_RESTING));
    EXPECT_OK(world.push(1, 501, {8}));
    EXPECT_NEAR(world.sample(1)->height, 2);
    EXPECT_NEAR(world.sample_at(1, 500.75)->height, 6);
}

TEST(events_come_out_when_playback_reaches_them) {
    Interpolator<Ball> world = make_world();
    EXPECT_OK(world.advance(frame_at(1)));
    Event bang;
    bang.time = 1.2;
    EXPECT_OK(world.spawn(7, 1.1));
    EXPECT_OK(world.push_event(bang, "bang"));
    EXPECT_OK(world.despawn(7, 1.3));
    char data[64] = {};
    EXPECT(!world.poll_event(data));

    EXPECT_OK(world.advance(frame_at(1.4)));
    EXPECT(world.poll_event(data)->kind == TL_EVENT_SPAWN);
    EXPECT(world.poll_event({}) == TL_ERROR_BUFFER);
    EXPECT(world.poll_event(data)->data_size == 5 && std::strcmp(data, "bang") == 0);
    EXPECT(world.poll_event(data)->kind == TL_EVENT_DESPAWN);
    EXPECT(world.poll_event(data) == TL_NO_EVENT);
}

TEST(a_stream_plays_at_its_policys_delay) {
    Stream<Ball> stream = *Stream<Ball>::create({linear(&Ball::height)});
    DelayPolicy policy;
    policy.kind = TL_POLICY_FIXED;
    policy.added_delay = 0.125;
    EXPECT_OK(stream.set_policy(policy));
    EXPECT(!stream.sample(99) && !stream.bracket());

    double drawn = 0;
    for (int sent = 0; sent <= 200; sent++) {
        const double time = sent * 0.05;
        EXPECT_OK(stream.push(100 + time, time, {time}));
        drawn = stream.sample(100 + time)->height;
    }
    EXPECT(std::fabs(drawn - 9.875) < 0.002);
    EXPECT_NEAR(stream.frame()->render_time, drawn);
    EXPECT_NEAR(stream.bracket()->from.height, 9.85);
    EXPECT_NEAR(stream.bracket()->to.height, 9.9);
    EXPECT(stream.stats()->stored == 201 && stream.clock_stats()->snapshots == 201);
    EXPECT_OK(stream.clear());
    EXPECT(!stream.sample(200));
}
