// A server and one client, with a steady link between them.
#pragma once

#include "harness.hpp"

struct Body {
    float position[3];
    uint32_t tag;
};

struct Controls {
    float walk;
    uint32_t fire;
};

struct Score {
    uint32_t points;
};

constexpr Kind<Body> crates(0), avatars(1), puppets(2);
constexpr Kind<Mover> lifts(3);
constexpr EventKind<Score> scores(0);
constexpr EventKind<Bytes> chats(1);
constexpr uint64_t me = 7;

inline Body body_at(double x) {
    return {{static_cast<float>(x), 0, 0}, 0};
}

inline Schema make_schema() {
    Schema schema = *Schema::create();
    EXPECT_OK(schema.set_input<Controls>({press(&Controls::fire)}));
    const Field<Body> place = linear(&Body::position).precision(0.25);
    KindConfig animated;
    animated.max_hitboxes = 2;
    EXPECT(schema.add_kind({place}, animated)->number() == crates.number());
    EXPECT_OK(schema.add_kind({place}, TL_MODE_PREDICTED));
    EXPECT_OK(schema.add_kind({place}, {TL_MODE_OWNED, TL_KIND_TAKES_PARENT}));
    EXPECT_OK(schema.add_kind<Mover>({}, TL_MODE_MOVER));
    EXPECT_OK(schema.set_hitboxes(crates, {Hitbox::sphere({0, 0, 0}, 0.5)}));
    EXPECT(schema.add_event<Score>()->number() == scores.number());
    EXPECT(schema.add_event(16)->number() == chats.number());
    return schema;
}

struct Session {
    Schema schema = make_schema();
    Server server = *Server::create(schema);
    Client client;
    Link up = make_link(), down = make_link();
    Controls controls{};
    double time = 0;
    uint8_t packet[1200];

    /// The client has joined, and settled.
    explicit Session(const ClientConfig &config = {}) : client(*Client::create(schema, config)) {
        run(2);
    }

    /// Calls `simulate` in each of the server's ticks, and `predict` in each of the client's.
    template <class Simulate, class Predict>
    void run(double seconds, Simulate simulate, Predict predict) {
        for (const double end = time + seconds; time < end;) {
            time += 1.0 / 50;
            while (const auto came = up.receive(time, packet))
                EXPECT(server.receive(me, came->arrival, came->packet));
            EXPECT_OK(server.advance(time));
            while (const auto tick = server.next_tick())
                simulate(*tick);
            while (const auto datagram = server.poll_packet(time, packet))
                EXPECT(datagram->client == me && down.send(time, datagram->packet));

            while (const auto came = down.receive(time, packet))
                EXPECT(client.receive(came->arrival, came->packet));
            EXPECT_OK(client.advance(time, controls));
            while (const auto tick = client.next_tick<Controls>())
                predict(*tick);
            while (const auto datagram = client.poll_packet(time, packet))
                EXPECT(up.send(time, *datagram));
        }
    }
    void run(double seconds) {
        run(
            seconds, [](const Tick &) {}, [](const Tick &) {});
    }

    static Link make_link() {
        LinkConditions conditions;
        conditions.delay = 0.04;
        return *Link::create(conditions);
    }
};

/// Whether it reads as false in both forms, without being an error.
template <class T> bool is_miss(const Result<T> &result, int32_t outcome) {
    const Status copy = result;
    return !result && !copy && !copy.failed() && copy == outcome;
}
