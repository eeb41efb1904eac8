// Inputs and prediction.
#include "harness.hpp"

namespace {

struct Look {
    float yaw, pitch;
};

struct Mouse {
    float moved[2];
};

struct Walk {
    double speed;
};

struct Input : Walk, Mouse {
    Look look;
    int32_t wheel;
    uint16_t buttons;
    bool jump;
    uint8_t unused;
};

struct Runner {
    double position, animation;
};

/// A frame `fraction` of a tick after `tick`, in which `due` ticks have fallen due.
Frame frame_after(int64_t tick, uint32_t due, double fraction = 0) {
    Frame frame = frame_at((static_cast<double>(tick) + fraction) / 60);
    frame.tick_fraction = fraction;
    frame.first_tick = frame.first_input_tick = tick + 1 - due;
    frame.tick_count = frame.input_tick_count = due;
    return frame;
}

Predictor<Runner> make_predictor() {
    return *Predictor<Runner>::create(
        {linear(&Runner::position).tolerance(0.1), linear(&Runner::animation).uncompared()});
}

} // namespace

TEST(frames_fold_into_one_input_as_its_fields_say) {
    auto client =
        InputClient<Input>::create({press(&Input::jump), held(&Input::buttons, 0x100),
                                    aim(&Input::look), delta(&Input::moved), delta(&Input::wheel)});
    EXPECT_OK(
        client->offer(frame_after(0, 0, 0.5), Input{{1}, {{0, 2}}, {30, 40}, -1, 0x101, true, 0}));
    EXPECT(client->peek()->input.jump);
    EXPECT_OK(client->offer(frame_after(1, 1), Input{{5}, {{0, 3}}, {0, 0}, -2, 0, false, 0}));

    const Result<TickInput<Input>> folded = client->get(1);
    const Input &input = folded->input;
    EXPECT(input.speed == 5 && input.moved[1] == 5 && input.wheel == -3);
    EXPECT(input.jump && input.buttons == 0x100 && input.look.pitch == 40);
    EXPECT_NEAR(folded->view.render_time, 0.5 / 60);
    EXPECT(client->stats()->committed == 1);
    EXPECT(client->get(2) == TL_ERROR_NOT_FOUND);
    EXPECT_OK(client->clear());
    EXPECT(client->get(1) == TL_INPUT_NEUTRAL);
}

TEST(an_input_takes_a_precision_and_an_earlier_view) {
    auto client = InputClient<Input>::create(
        {aim(&Input::moved), quantized(&Input::moved, 4), quantized(&Input::speed, 2)});
    EXPECT_OK(client->offer(frame_after(1, 1), View{0.25, 0.2, 0.3},
                            Input{{1.4}, {{0.3f, -0.7f}}, {}, 0, 0, false, 0}));
    const TickInput<Input> got = *client->get(1);
    EXPECT(got.input.speed == 1.5 && got.input.moved[1] == -0.75f && got.view.render_time == 0.25);
}

TEST(a_predicted_state_splits_at_a_member) {
    EXPECT_OK(make_predictor().split_at(&Runner::animation));
}

TEST(a_mask_wider_than_its_member_is_refused) {
    struct Derived : Input {};
    EXPECT_ERROR(InputClient<Input>::create({press(&Input::unused, 0x101)}), TL_ERROR_ARGUMENT,
                 "mask");
    EXPECT_ERROR(InputServer<Derived>::create({held(&Input::jump, 3)}), TL_ERROR_ARGUMENT, "mask");
    EXPECT_OK(InputServer<Input>::create({press(&Input::unused, 0xFF), held(&Input::buttons)}));
}

TEST(inputs_reach_the_server_by_packet_or_from_the_host) {
    Clock server_clock = *Clock::create_authority(), client_clock = *Clock::create();
    InputClient<Walk> client = *InputClient<Walk>::create();
    InputServer<Walk> server = *InputServer<Walk>::create();
    EXPECT_OK(server_clock.advance(0));
    uint8_t packet[TL_INPUT_MAX_ACK_SIZE];
    const auto exchange = [&](double time) {
        EXPECT(server.receive(server_clock, time + 0.01, *client.pack(client_clock, time, packet)));
        EXPECT_OK(client.receive(client_clock, time + 0.02,
                                 *server.pack(server_clock, time + 0.01, packet)));
    };
    exchange(0);
    Frame frame = frame_after(6, 1);
    frame.generation = client_clock.advance(0.02)->generation;
    EXPECT_OK(client.offer(frame, {3}));
    exchange(0.03);
    EXPECT(client.stats()->unacknowledged == 0 && server.stats()->in_time == 1);

    const Result<TakenInput<Walk>> taken = server.take(server_clock, 6);
    EXPECT(taken == TL_OK && taken->input.speed == 3);
    const RewindQuery query(*taken);
    EXPECT(query.tick == 6);
    EXPECT_NEAR(query.arrived, 0.04);
    EXPECT_NEAR(query.view()->render_time, 0.1);

    EXPECT_OK(server.clear());
    InputClient<Walk> host = *InputClient<Walk>::create();
    frame = *server_clock.advance(0.11);
    EXPECT_OK(host.offer(frame, {4}));
    EXPECT_OK(server.receive_local(server_clock, 0.11, host));
    EXPECT(server.take(server_clock, frame.first_tick)->input.speed == 4);
}

TEST(a_misprediction_rolls_the_games_state_back) {
    Predictor<Runner> predictor = make_predictor();
    EXPECT(!predictor.sample() && !predictor.sample([](Runner &, double) {}));
    for (const int64_t tick : TickRange{0, 4})
        EXPECT_OK(predictor.record(tick, {static_cast<double>(tick), 0}));
    EXPECT(predictor.reconcile(0, {0.05, 99}) == TL_PREDICTION_AGREED);
    const Result<Correction> correction = predictor.reconcile(1, {1.5, 0});
    EXPECT(correction == TL_PREDICTION_ROLL_BACK && correction->distance == 0.5);

    Runner runner{3, 0};
    const Result<Steps> steps = predictor.update(frame_after(4, 1), runner);
    EXPECT(runner.position == 1.5 && steps->is_resimulated(3) && !steps->is_resimulated(4));
    for (const int64_t tick : steps->ticks()) {
        runner.position += 1;
        EXPECT_OK(predictor.record(tick, runner));
    }
    EXPECT(predictor.state_at(4)->position == 4.5 && predictor.stats()->rollbacks == 1);
    EXPECT_OK(predictor.clear());
    EXPECT(predictor.state_at(4) == TL_ERROR_NOT_FOUND);
}

TEST(the_drawn_path_goes_through_a_point_inside_a_tick) {
    Predictor<Runner> predictor = make_predictor();
    Runner runner{0, 0};
    EXPECT_OK(predictor.record(0, runner));
    EXPECT_OK(predictor.update(frame_after(1, 1, 0.25), runner));
    EXPECT_OK(predictor.record_point(1, 0.25, {-7, 0}));
    EXPECT_OK(predictor.record(1, runner));
    bool stepped_partly = false;
    EXPECT_NEAR(predictor.sample([&](Runner &, double) { stepped_partly = true; })->state.position,
                -7);
    EXPECT(!stepped_partly && predictor.sample()->tick == 1);
}

TEST(a_partial_step_is_taken_with_the_input_so_far) {
    Predictor<Runner> predictor = make_predictor();
    EXPECT_OK(predictor.set_role(TL_PREDICTOR_ROLE_PROXY));
    EXPECT_OK(predictor.set_mode(TL_PREDICTOR_ROLE_PROXY, TL_RENDER_PREDICT));
    InputClient<Walk> inputs = *InputClient<Walk>::create();
    Runner runner{1, 0};
    const Frame frame = frame_after(1, 1, 0.5);
    EXPECT_OK(predictor.record(0, runner));
    EXPECT_OK(inputs.offer(frame, {240}));
    EXPECT_OK(predictor.update(frame, runner));
    EXPECT_OK(predictor.record(1, runner));

    const auto walk = [](Runner &state, const Walk &input, double seconds) {
        state.position += input.speed * seconds;
    };
    EXPECT_NEAR(predictor.sample(inputs, walk)->state.position, 3);
    const auto fall = [](Runner &state, double seconds) { state.position -= 120 * seconds; };
    EXPECT_NEAR(predictor.sample(fall)->state.position, 0);

    const auto explode = [](Runner &state, double) { state.position = not_a_number; };
    EXPECT(predictor.sample(explode) == TL_ERROR_ARGUMENT);
    EXPECT_ERROR(predictor.sample(InputClient<Walk>(), walk), TL_ERROR_HANDLE, "inputs");
}
