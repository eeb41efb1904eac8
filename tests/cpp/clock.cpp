// Ticks, frames and the clock.
#include "harness.hpp"

TEST(ticks_convert_and_unwrap) {
    const TickRate rate{60000, 1001};
    EXPECT_NEAR(*rate.time_of(60000), 1001);
    EXPECT(*rate.tick_at(1001) == 60000);
    EXPECT(unwrap_tick16(1, 65535) == 65537);
    EXPECT(unwrap_tick32(1, 4294967295) == 4294967297);
    const double before = now();
    EXPECT(before > 0 && now() >= before);
}

TEST(an_authority_gives_each_tick_once) {
    Clock clock = *Clock::create_authority();
    int64_t next = clock.advance(100)->ticks().first + clock.frame()->tick_count;
    const Frame frame = *clock.advance(100.11);
    for (const int64_t tick : frame.ticks())
        EXPECT(tick == next++);
    EXPECT(next == 7 && frame.input_ticks().count == 6);
    EXPECT(frame.started() && frame.settled() && !frame.jumped());
    EXPECT(frame.view().render_time == frame.render_time &&
           frame.view().to_time == frame.view_to_time);
    EXPECT(clock.tick_rate()->ticks == 60 && clock.tick_rate()->divisor == 1);
    EXPECT_OK(clock.clear());
    EXPECT(!clock.frame()->started());
}

TEST(a_ping_synchronizes_a_client) {
    Clock server = *Clock::create_authority(), client = *Clock::create();
    EXPECT_OK(server.advance(0));
    EXPECT(!client.server_time_at(50) && !client.arrival_time(50));

    uint8_t ping[TL_MAX_PING_SIZE], pong[TL_MAX_PING_SIZE];
    const Result<Bytes> reply = server.write_pong(1.05, 1.06, *client.write_ping(51, ping), pong);
    EXPECT_OK(client.feed_pong(51.11, *reply));
    EXPECT_OK(client.advance(51.11));
    EXPECT_NEAR(*client.server_time_at(51.11), 1.11);
    EXPECT_NEAR(*client.arrival_time(51.11), 1.16);
    EXPECT_NEAR(client.stats()->round_trip, 0.1);
    EXPECT(*client.session() == *server.session());

    const Result<Bytes> cramped = client.write_ping(52, {ping, 2});
    EXPECT(cramped == TL_ERROR_BUFFER && cramped->size() == 0);
}

TEST(a_game_feeds_the_clock_from_its_own_packets_and_reads_the_log) {
    ClockConfig config;
    config.log_capacity = 4096;
    Clock clock = *Clock::create(config);
    EXPECT_OK(clock.feed_session(10, 7, {60, 1}));
    EXPECT_ERROR(clock.feed_session(10, 7, {60, 2}), TL_ERROR_MISMATCH, "");
    EXPECT_OK(clock.feed_snapshot(10.1, 5.06));
    EXPECT_OK(clock.feed_echo(10.1, 10, 5.04, 5.06));
    EXPECT_OK(clock.advance(10.1));
    EXPECT_NEAR(clock.stats()->round_trip, 0.08);
    EXPECT(*clock.session() == 7 && clock.stats()->snapshots == 1);

    char text[4096] = {};
    const Result<Span<char>> log = clock.read_log(text);
    EXPECT(log->size() == std::strlen(text) && std::strstr(text, "5.06"));
    EXPECT(clock.read_log(text)->size() == 0);
}

TEST(each_policy_reads_back_as_it_was_set) {
    Clock clock = *Clock::create();
    DelayPolicy policy;
    policy.added_delay = 0.01;
    EXPECT_OK(clock.set_render_policy(policy));
    policy.added_delay = 0.02;
    EXPECT_OK(clock.set_input_policy(policy));
    InputDelay delay;
    delay.minimum = 0.03;
    EXPECT_OK(clock.set_input_delay(delay));
    EXPECT_NEAR(clock.render_policy()->added_delay, 0.01);
    EXPECT_NEAR(clock.input_policy()->added_delay, 0.02);
    EXPECT_NEAR(clock.input_delay()->minimum, 0.03);
}

TEST(the_parts_of_a_stamp_count_as_one_snapshot) {
    Clock clock = *Clock::create();
    EXPECT_OK(clock.feed_snapshot_part(10, 5, 1, 2));
    EXPECT_OK(clock.feed_snapshot_part(10.01, 5, 0, 2));
    EXPECT_ERROR(clock.feed_snapshot_part(10.01, 5, 2, 2), TL_ERROR_ARGUMENT, "index");
    EXPECT(clock.stats()->snapshots == 1);
    EXPECT(clock.frame()->clock_id != Clock::create()->frame()->clock_id);
}
