// The elevator and the door.
#include "harness.hpp"

static Elevator make_elevator() {
    return *Elevator::create({{0, 0, 0}, {0, 0, 4}, {0, 0, 12}}, 2);
}

TEST(an_elevator_travels_to_a_floor_on_both_machines) {
    Elevator server = make_elevator(), client = make_elevator();
    EXPECT_OK(server.go_to(0, 1, 2));
    EXPECT_OK(client.receive(server.state(), 0.5));
    EXPECT(is_at(client.drawn_pose(4)->position, {0, 0, 6}));
    EXPECT(is_at(client.pose(4)->velocity, {0, 0, 3}));
    EXPECT_NEAR(client.motion(0)->arrival_time, 7);
    EXPECT(server.go_to(2, 3, 2) == TL_MOTION_UNCHANGED);
    EXPECT_OK(server.stop(3, 4));
    EXPECT(is_at(server.pose(9)->position, {0, 0, 6}));
}

TEST(late_news_glides_unless_the_clock_was_reset) {
    Elevator server = make_elevator(), client = make_elevator();
    EXPECT_OK(client.receive(server.state(), 0));
    EXPECT_OK(server.go_to(0, 0, 1));
    EXPECT(client.receive(server.state(), 1) == TL_MOTION_LATE);
    EXPECT(is_at(client.drawn_pose(1)->position, {0, 0, 0}) &&
           is_at(client.pose(1)->position, {0, 0, 2}));

    const Elevator restarted = make_elevator();
    EXPECT(client.receive(restarted.state(), 5) == TL_MOTION_OUTDATED);
    client.reset_clock();
    EXPECT_OK(client.receive(restarted.state(), 5));
    EXPECT(is_at(client.drawn_pose(5)->position, {0, 0, 0}));
}

TEST(a_door_slides_or_swings) {
    Door slider = *Door::sliding(Pose({1, 0, 0}), Pose({3, 0, 0}), 2);
    EXPECT(!slider.is_sent_open());
    EXPECT_OK(slider.toggle(0, 1));
    EXPECT(slider.is_sent_open() && is_at(slider.drawn_pose(2)->position, {2, 0, 0}));
    EXPECT_OK(slider.toggle(4, 5));
    EXPECT(!slider.is_sent_open() && is_at(slider.pose(7)->position, {1, 0, 0}));

    Door gate = *Door::hinged(Pose({1, 0, 0}), {0, 0, 1}, quarter_turn, 0);
    EXPECT_OK(gate.open(0, 1));
    EXPECT(is_at(*gate.pose(1)->point_to_world({2, 0, 0}), {1, 2, 0}));
}

TEST(a_door_takes_another_time_for_later_orders) {
    Door door = *Door::sliding(Pose(), Pose({2, 0, 0}), 2);
    EXPECT_OK(door.set_seconds(8));
    EXPECT_ERROR(door.set_seconds(-1), TL_ERROR_ARGUMENT, "seconds");
    EXPECT_OK(door.open(0, 1));
    EXPECT_NEAR(door.motion(0)->arrival_time, 9);
}

TEST(a_platform_that_could_not_move_is_refused_when_it_is_made) {
    EXPECT_ERROR(Elevator::create({{0, 0, 0}, {0, 0, 1}}, -1), TL_ERROR_ARGUMENT, "speed");
    EXPECT_ERROR(Elevator::create({{0, 0, 0}, {0, 0, 1}}, 0), TL_ERROR_ARGUMENT, "speed");
    EXPECT_OK(Elevator::create({{0, 0, 0}, {0, 0, 1}}, std::numeric_limits<double>::infinity()));
    EXPECT(Elevator::create({Vec3(0, 0, 0)}, 1).failed());
    EXPECT_ERROR(Door::sliding(Pose(), Pose(), not_a_number), TL_ERROR_ARGUMENT, "seconds");
    EXPECT_ERROR(Door::hinged(Pose(), {0, 0, 0}, 1, 1), TL_ERROR_ARGUMENT, "axis");

    Elevator elevator = make_elevator();
    EXPECT_ERROR(elevator.go_to(5, 4, 1), TL_ERROR_ARGUMENT, "start");
    EXPECT(elevator.go_to(0, 0, 3).failed() && elevator.state().revision == 0);
    EXPECT(elevator.pose(not_a_number).failed() && Door().pose(not_a_number).failed());
}

TEST(a_lift_serves_its_calls_and_tells_every_machine) {
    Lift server = *Lift::create({0, 4, 12}), client = *Lift::create({0, 4, 12});
    TripConfig trip;
    trip.speed = 2;
    EXPECT_OK(server.set_trip(trip));
    EXPECT(client.advance(frame_at(0), 0) == TL_LIFT_WAITING);
    EXPECT_OK(server.call(1));
    EXPECT_OK(server.set_held(true));
    EXPECT(server.is_held() && !client.is_held() && server.trip()->speed == 2);
    EXPECT(server.serve(0, 1) == TL_MOTION_UNCHANGED);
    EXPECT_OK(server.set_held(false));
    EXPECT_OK(server.serve(0, 1));
    EXPECT_OK(client.receive(*server.state()));
    EXPECT(client.advance(frame_at(3), 3)->stop == 1);
    EXPECT(client.poll_event()->kind == TL_LIFT_EVENT_DEPARTED && client.poll_event()->time == 3);
    EXPECT(!client.poll_event());
    EXPECT_OK(server.send(3, 3, 2));
    EXPECT_OK(server.stop(5, 5));
    EXPECT_NEAR(server.advance(frame_at(9), 9)->value, 8);
    EXPECT_ERROR(server.call(3), TL_ERROR_ARGUMENT, "stop");
}

TEST(states_follow_a_reset_of_the_clock) {
    Mover door;
    Train train = *Train::passing(100, 0, 2);
    GameTime game, paused = *GameTime::reading(0, 7, 0);
    MotionTimeline timelines[3];
    MotionBlend blend;
    Frame frame = frame_at(110);
    for (const int32_t expected : {TL_OK, TL_CLOCK_RESET}) {
        EXPECT(door.follow(frame, timelines[0]) == expected);
        EXPECT(train.follow(frame, timelines[1]) == expected);
        EXPECT(game.follow(frame, timelines[2], &blend, &paused) == expected);
        frame = frame_at(0);
        frame.generation = 1;
    }
    EXPECT(train.sample(1)->value == 22 && game.sample(1)->time == 7);
}
