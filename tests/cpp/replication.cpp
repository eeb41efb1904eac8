// The schema, the server and the client.
#include "session.hpp"

TEST(a_schema_says_what_it_was_given_and_refuses_what_is_wrong) {
    Schema schema = make_schema();
    EXPECT(schema.config()->tick_rate == 60 && *schema.input_size() == sizeof(Controls));
    EXPECT(*schema.state_size(lifts) == sizeof(Mover));
    const tl_kind_config plain = *schema.kind_config(puppets);
    EXPECT(plain.mode == TL_MODE_OWNED && plain.flags == TL_KIND_TAKES_PARENT);
    EXPECT(schema.add_kind(*Layout<Body>::create({linear(&Body::position)}), plain)->number() == 4);

    EXPECT_ERROR(schema.set_input<Controls>({held(&Controls::fire, uint64_t{1} << 40)}),
                 TL_ERROR_ARGUMENT, "mask");
    const auto refused = schema.add_kind({linear(&Body::position).precision(-1)});
    EXPECT_ERROR(refused, TL_ERROR_ARGUMENT, "precision");
    EXPECT_ERROR(schema.state_size(*refused), TL_ERROR_ARGUMENT, "kind");
}

TEST(finding_nothing_reads_as_false_even_as_a_status) {
    Session game;
    EXPECT(is_miss(game.server.next_tick(), TL_NO_MORE));
    EXPECT(is_miss(game.server.poll_packet(game.time, game.packet), TL_NO_MORE));
    EXPECT(is_miss(game.server.raycast(me, Ray({0, 0, 0}, {1, 0, 0})), TL_REWIND_MISS));
    EXPECT(is_miss(game.client.next_tick<Controls>(), TL_NO_MORE));
    EXPECT(is_miss(game.client.poll_packet(game.time, game.packet), TL_NO_MORE));
    EXPECT(is_miss(game.client.sample<Body>(1), TL_ENTITY_ABSENT));
    EXPECT(is_miss(game.client.state<Body>(1), TL_ENTITY_ABSENT));
    EXPECT(is_miss(game.client.entity_info(1), TL_ENTITY_ABSENT));
    EXPECT(is_miss(game.client.sample_motion(1), TL_ENTITY_ABSENT));
    EXPECT(is_miss(game.client.pose(1), TL_ENTITY_ABSENT));
    Client stranger = *Client::create(game.schema);
    EXPECT(is_miss(stranger.poll_event({}), TL_NO_MORE) && is_miss(stranger.id(), TL_OK));
    EXPECT(is_miss(Lift::create({0, 1})->poll_event(), TL_LIFT_NO_EVENT));

    // Programs test the parts' results for errors in this way.
    EXPECT(Status(Link::create()->next_arrival()));
}

TEST(states_arrive_within_their_precision) {
    Session game;
    EXPECT(game.server.spawn(crates, 1, body_at(0)) && game.server.spawn(crates, 2, body_at(0)));
    game.run(0.5);
    EXPECT_ERROR(game.server.set_states(crates, {1, 2}, {body_at(1)}), TL_ERROR_BUFFER, "batch");
    EXPECT_OK(game.server.set_states(crates, {1, 2}, {body_at(1.1), body_at(2.1)}));
    game.run(0.5);

    uint64_t ids[4], sum = 0;
    std::array<Body, 3> bodies;
    for (const auto [id, body] : *game.client.sample(crates, ids, bodies)) {
        EXPECT(body.position[0] == static_cast<float>(id));
        sum += id;
    }
    EXPECT(sum == 3 && game.client.state<Body>(2) == TL_ENTITY_REMOTE);
    EXPECT(game.client.sample(crates, {ids, 1}, bodies).failed());
    EXPECT(game.client.sample(crates, {}, {}).failed());
    EXPECT(game.client.sample_at<Body>(2, 0.4)->position[0] == 0);
    EXPECT(game.client.entities(crates, ids)->size() == 2 &&
           *game.client.entity_count(crates) == 2);
    EXPECT(game.server.entities(crates, ids)->size() == 2 &&
           *game.server.entity_count(crates) == 2);
    EXPECT_ERROR(game.server.entities(crates, {}), TL_ERROR_BUFFER, "room");
    EXPECT(game.client.interpolator_stats(crates)->entities == 2);

    const Body moved = body_at(5);
    EXPECT_OK(game.server.set_state(1, Bytes(&moved, sizeof moved)));
    EXPECT(game.server.state<Body>(1)->position[0] == 5);
    EXPECT_ERROR(game.server.state<Score>(1), TL_ERROR_BUFFER, "state");

    EXPECT(game.server.set_priority(me, {1}, 3) && *game.server.priority(me, 1) == 3);
    EXPECT(game.server.set_visible(me, {1}, false) && game.server.despawn(2));
    const Status hidden = game.server.is_visible(me, 1);
    EXPECT(!hidden && !hidden.failed());
    game.run(0.5);
    EXPECT(*game.client.entity_count(crates) == 0);
    EXPECT(game.server.set_visible(me, {1}, true) && game.server.is_visible(me, 1));
}

TEST(events_come_with_their_types) {
    Session game;
    uint8_t data[16];
    EXPECT(game.server.poll_event(data)->what == TL_NET_EVENT_JOINED);
    EXPECT(game.client.poll_event(data)->client == me);
    const char hello[] = "hello";
    EXPECT_OK(game.server.spawn(crates, 1, body_at(3)));
    game.run(0.1);
    EXPECT_OK(game.server.send_event(me, scores, {10}, 1));
    EXPECT_OK(game.server.broadcast_event(scores, {20}, TL_NO_ID, me));
    EXPECT_OK(game.server.broadcast_event(chats, hello));
    EXPECT_OK(game.client.send_event(scores, {30}));
    EXPECT_OK(game.client.send_event(EventKind<Bytes>(scores.number()), {hello, 1}));
    game.run(0.5);

    const NetEvent spawn = *game.client.poll_event(data);
    EXPECT(spawn.as_spawn(crates)->position[0] == 3);
    EXPECT(is_miss(spawn.as_spawn(avatars), TL_OK) && !spawn.as(scores));
    const NetEvent score = *game.client.poll_event(data);
    EXPECT(score.entity == 1 && score.as(scores)->points == 10 && !score.as(chats));
    EXPECT(game.client.poll_event(data)->as(chats)->size() == sizeof hello);
    EXPECT(!game.client.poll_event(data));
    EXPECT(game.server.poll_event(data)->as(scores)->points == 30);
    const auto cut = game.server.poll_event(data);
    EXPECT(cut && !cut->as(scores));
}

TEST(a_client_predicts_and_replays_after_a_shove) {
    ClientConfig config;
    config.render_mode = TL_RENDER_PREDICT;
    config.max_points_per_tick = 1;
    Session game(config);
    EXPECT_OK(game.server.spawn(avatars, 1, body_at(0), me));
    game.run(0.5);

    int rollbacks = 0, replays = 0, partials = 0;
    const auto walked = [](Body body, Controls controls, const Tick &tick) {
        body.position[0] += controls.walk * static_cast<float>(tick.duration);
        return body;
    };
    const auto simulate = [&](const Tick &tick) {
        InputInfo info;
        const Controls controls = *game.server.input<Controls>(me, &info);
        EXPECT(info.round_trip > 0 && *game.server.time() == tick.time);
        EXPECT_OK(game.server.set_state(1, walked(*game.server.state<Body>(1), controls, tick)));
    };
    const auto predict = [&](const PredictedTick<Controls> &tick) {
        rollbacks += tick.is_rollback();
        replays += tick.is_replay();
        partials += tick.is_partial();
        uint64_t room[2];
        for (const uint64_t id : *game.client.predicted(avatars, room)) {
            const Body body = *game.client.state<Body>(id);
            EXPECT_OK(game.client.record_point(id, 0.5, body));
            EXPECT_OK(game.client.set_state(id, walked(body, tick.input, tick)));
        }
    };
    game.controls.walk = 1;
    game.run(1, simulate, predict);
    EXPECT(rollbacks == 0 && partials > 0 && *game.client.predicted_count(avatars) == 1);
    EXPECT(game.client.sample<Body>(1)->position[0] > game.server.state<Body>(1)->position[0]);
    EXPECT_OK(game.server.set_state(1, body_at(50)));
    game.run(1, simulate, predict);
    EXPECT(rollbacks == 1 && replays > 3 && game.client.stats()->corrections == 1);
    EXPECT(game.client.predictor_stats(1)->rollbacks >= 1);
    EXPECT(game.client.correction(1)->distance > 0);

    Controls controls;
    EXPECT_OK(game.client.advance(game.time + 0.02, game.controls));
    EXPECT(game.client.next_tick({&controls, sizeof controls}) && controls.walk == 1);
    EXPECT_OK(game.client.spawn(avatars, 2, body_at(9)));
    EXPECT(game.client.entity_info(2)->control == TL_CONTROL_PREDICTED);
}

TEST(an_owner_moves_its_entity_and_rides_a_lift) {
    Session game;
    EXPECT(game.server.spawn(puppets, 1, body_at(0)) && game.server.set_owner(1, me));
    EXPECT(game.server.spawn(puppets, 2, body_at(0)) && game.server.spawn(lifts, 3, Mover()));
    EXPECT(*game.server.schedule_start() > *game.server.time() + 0.04);
    TripConfig trip;
    trip.duration = 0.2;
    EXPECT(game.server.send_mover(3, 4, trip));
    game.run(1);
    EXPECT(game.server.sample_motion(3)->value == 4 && game.client.sample_motion(3)->value == 4);

    const Pose top(Vec3(0, 4, 0));
    EXPECT(game.server.set_pose(3, top) && game.client.set_pose(3, top));
    EXPECT(is_at(game.server.pose(3)->position, {0, 4, 0}));
    EXPECT(is_at(game.client.pose(3)->position, {0, 4, 0}));
    EXPECT(game.server.set_parent(2, 3) && game.client.set_parent(1, 3));
    EXPECT_OK(game.client.set_state(1, body_at(6)));
    game.run(1);
    EXPECT(is_at(game.server.state<Body>(1)->position, {6, 0, 0}));
    EXPECT(game.server.entity_info(1)->parent == 3 && game.client.entity_info(2)->parent == 3);
}

TEST(a_shot_is_judged_by_what_the_client_drew) {
    Session game;
    EXPECT_OK(game.server.spawn(crates, 1, body_at(0)));
    const auto fly = [&](const Tick &tick) {
        EXPECT_OK(game.server.set_state(1, body_at(20 * tick.time)));
        EXPECT_OK(game.server.set_hitboxes(
            1, {Hitbox::sphere({0, 0, 0}, 0.5), Hitbox::sphere({0, 2, 0}, 0.5)}));
    };
    game.run(1, fly, [](const Tick &) {});
    const double x = game.client.sample<Body>(1)->position[0];
    const View view = *game.client.view();
    EXPECT(game.server.state<Body>(1)->position[0] > x + 1);
    EXPECT_OK(game.server.check_claim(me, &view));
    EXPECT_NEAR(game.server.drawn_state<Body>(me, 1, &view)->position[0], x);

    const Ray ray({x, -5, 0}, {0, 1, 0});
    RewindHit hits[3];
    EXPECT(game.server.raycast(me, ray, {}, &view)->entity == 1);
    EXPECT(game.server.raycast_all(me, ray, hits, {}, &view)->size() == 2);
    EXPECT(game.server.overlap_sphere(me, Sphere({x, 2, 0}, 1), hits, {}, &view)->size() == 1);
    ShotFilter filter;
    filter.ignore(1);
    EXPECT(is_miss(game.server.raycast_all(me, ray, hits, filter, &view), TL_REWIND_MISS));
    for (uint64_t entity = 0; entity < 8; entity++)
        filter.ignore(entity);
    EXPECT(game.server.raycast(me, ray, filter, &view).failed());
}

TEST(a_client_leaves_and_comes_back) {
    Session game;
    uint64_t ids[2];
    EXPECT(*game.client.id() == me && game.server.clients(ids)->size() == 1 && ids[0] == me);
    EXPECT_OK(game.client.disconnect());
    game.run(0.5);
    EXPECT(*game.server.client_count() == 0);
    EXPECT(*game.client.connection() == TL_CONNECTION_DISCONNECTED);
    EXPECT_OK(game.client.connect());
    game.run(1);
    EXPECT_OK(game.server.remove_client(me));
    game.run(1);
    EXPECT(game.client.stats()->connections == 3);

    EXPECT_OK(game.server.advance(game.time + 0.1));
    EXPECT(game.server.next_tick() && game.server.next_tick());
    EXPECT_ERROR(game.server.poll_packet_for(me, game.time + 0.1, game.packet), TL_ERROR_STATE,
                 "publish");
    EXPECT_OK(game.server.publish());
    EXPECT(game.server.poll_packet_for(me, game.time + 0.1, game.packet)->size() > 0);
}

TEST(a_host_plays_with_no_packets_and_no_input) {
    Schema schema = *Schema::create();
    const Kind<Body> kind = *schema.add_kind({linear(&Body::position)});
    Server server = *Server::create(schema);
    Client host = *Client::create_host(server, me);
    EXPECT_OK(server.spawn(kind, 1, body_at(2)));
    for (int frame = 0; frame < 60; frame++)
        EXPECT(server.advance(frame / 60.0) && host.advance(frame / 60.0));
    EXPECT(host.sample<Body>(1)->position[0] == 2);
}

TEST(settings_and_statistics_are_reachable) {
    ClientConfig config;
    config.log_capacity = 1024;
    Session game(config);
    DelayPolicy policy;
    policy.max_delay = 0.3;
    InputDelay delay;
    delay.minimum = 0.03;
    EXPECT(game.client.set_render_policy(policy) && game.client.render_policy()->max_delay == 0.3);
    EXPECT(game.client.set_input_policy(policy) && game.client.input_policy()->max_delay == 0.3);
    EXPECT(game.client.set_input_delay(delay) && game.client.input_delay()->minimum == 0.03);
    EXPECT(game.client.config()->log_capacity == 1024 && game.server.config()->max_clients == 16);
    EXPECT(game.client.frame()->local_time == game.time &&
           game.server.frame()->local_time == game.time);
    EXPECT(game.server.set_budget(me, 9000) && game.server.connection_stats(me)->budget == 9000);
    EXPECT(*game.server.budget(me) == 9000);
    EXPECT(game.client.clock_stats()->round_trip > 0.07 && game.server.clock_stats());
    EXPECT(game.client.input_stats()->packets > 0 && game.server.input_stats(me)->packets > 0);
    char text[256];
    EXPECT(game.client.read_log(text)->size() > 0);
}
