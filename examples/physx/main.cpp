// A predicted character rides a lift, is shoved by the server, and pushes crates, all in PhysX.
// It plays in virtual time. `scripts/test physx` fetches PhysX, builds this and runs it.
#include <cmath>
#include <list>
#include <optional>

#include "ends.hpp"

constexpr double frame_rate = 144;
constexpr uint64_t hero = 1;

static tickline::Link make_link(const tickline::LinkConditions &conditions, uint64_t seed) {
    tickline::LinkConfig config;
    config.seed = seed;
    return must(tickline::Link::create(conditions, config));
}

static float distance(const Vector &a, const Vector &b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

struct Peer : GameClient {
    uint64_t id;
    tickline::Link up, down;

    Peer(const Game &shared, uint64_t number, const tickline::LinkConditions &conditions)
        : GameClient(shared), id(number), up(make_link(conditions, 2 * id)),
          down(make_link(conditions, 2 * id + 1)) {}
};

/// What became of the first player in a part of the game.
struct Outcome {
    uint64_t corrections = 0;
    /// The furthest that its drawn foot was above or below the drawn lift.
    float gap_to_lift = 0;
};

class Session {
public:
    Session(bool predicts_crates, const tickline::LinkConditions &conditions)
        : game_(predicts_crates), conditions_(conditions) {
        restart_server();
        join();
    }

    void restart_server() { host_.emplace(game_); }
    void join() { peers_.emplace_back(game_, peers_.size() + 1, conditions_); }

    void limit_budget(double bytes) { must(host_->server.set_budget(hero, bytes)); }

    void send_lift(double target) {
        tickline::TripConfig trip;
        trip.duration = 5;
        must(host_->server.send_mover(lift_id, target, trip));
    }

    void shove(const Vector &velocity) {
        Player player = must(host_->server.state<Player>(hero));
        player.velocity = velocity;
        must(host_->server.set_state(hero, player));
    }

    Outcome play(double seconds, const Input &input = {}) {
        tickline::Client &client = peers_.front().client;
        const uint64_t before = must(client.stats()).corrections;
        Outcome outcome;
        for (const double end = now() + seconds; now() < end; frame_++) {
            run_frame(input);
            const auto player = client.sample<Player>(hero);
            if (const auto lift = client.sample_motion(lift_id); lift && player) {
                const float gap = std::fabs(player->foot.y - lift_top(lift->value).y);
                outcome.gap_to_lift = std::fmax(outcome.gap_to_lift, gap);
            }
        }
        outcome.corrections = must(client.stats()).corrections - before;
        return outcome;
    }

    float player_height() const { return must(host_->server.state<Player>(hero)).foot.y; }
    float first_crate_x() const {
        return must(host_->server.state<Crate>(first_crate_id)).position.x;
    }

    /// The furthest that any client draws a player or a crate from the server's.
    float worst_error() {
        const tickline::Server &server = host_->server;
        uint64_t ids[max_crates];
        float worst = 0;
        for (Peer &peer : peers_) {
            for (const uint64_t id : must(server.entities(game_.players, ids)))
                worst = std::fmax(worst, distance(must(server.state<Player>(id)).foot,
                                                  peer.client.sample<Player>(id)->foot));
            for (const uint64_t id : must(server.entities(game_.crates, ids)))
                worst = std::fmax(worst, distance(must(server.state<Crate>(id)).position,
                                                  peer.client.sample<Crate>(id)->position));
        }
        return worst;
    }

private:
    double now() const { return frame_ / frame_rate; }

    void run_frame(const Input &input) {
        uint8_t buffer[1200];
        for (Peer &peer : peers_) {
            while (const auto got = peer.up.receive(now(), buffer))
                report(host_->server.receive(peer.id, got->arrival, got->packet));
        }
        host_->run_frame(now());
        while (const auto datagram = host_->server.poll_packet(now(), buffer)) {
            Peer &peer = *std::next(peers_.begin(), static_cast<long>(datagram->client) - 1);
            must(peer.down.send(now(), datagram->packet));
        }
        for (Peer &peer : peers_) {
            while (const auto got = peer.down.receive(now(), buffer))
                report(peer.client.receive(got->arrival, got->packet));
            peer.run_frame(now(), peer.id == hero ? input : Input());
            while (const auto packet = peer.client.poll_packet(now(), buffer))
                must(peer.up.send(now(), *packet));
        }
    }

    /// A bad datagram changes nothing, so the game goes on.
    static void report(tickline::Status received) {
        if (received.failed())
            std::fprintf(stderr, "%s\n", received.message());
    }

    Game game_;
    tickline::LinkConditions conditions_;
    std::optional<GameServer> host_;
    std::list<Peer> peers_;
    int frame_ = 0;
};

static bool holds = true;

static void expect(bool condition, const char *what, double value) {
    std::printf("%-58s %6.3g%s\n", what, value, condition ? "" : "  FAILED");
    holds = holds && condition;
}

static void ride_and_shove(const tickline::LinkConditions &link) {
    Session session(true, link);
    session.play(3);
    session.send_lift(1);
    Outcome ride = session.play(2);
    for (const Input &input : {Input{0.5f, 0}, Input{-0.5f, 0}, Input{}, Input{}}) {
        const Outcome part = session.play(1, input);
        ride = {ride.corrections + part.corrections, std::fmax(ride.gap_to_lift, part.gap_to_lift)};
    }
    expect(session.player_height() > 4, "metres that the lift raised the player",
           session.player_height());
    expect(ride.corrections == 0, "rollbacks on the way up", double(ride.corrections));
    expect(ride.gap_to_lift < 0.005f, "metres between the drawn foot and lift", ride.gap_to_lift);

    session.send_lift(0);
    const uint64_t going_down = session.play(6).corrections;
    expect(going_down == 0, "rollbacks on the way down", double(going_down));

    // Only a rollback shows whether replays are right. A wrong one would cause more.
    session.send_lift(1);
    session.play(2.5);
    session.shove({0, 0, 4});
    const uint64_t after_shove = session.play(4).corrections;
    expect(after_shove == 1, "rollbacks after a shove on the rising lift", double(after_shove));
}

static uint64_t push_crates(bool are_predicted, const tickline::LinkConditions &link) {
    Session session(are_predicted, link);
    session.play(3);
    uint64_t corrections = session.play(2.5, {1, 0}).corrections;
    session.shove({-1, 0, 0});
    corrections += session.play(2.5, {1, 0}).corrections;
    corrections += session.play(3).corrections;
    std::printf("%s crates\n", are_predicted ? "Predicted" : "Interpolated");
    expect(session.first_crate_x() > 5, "  metres pushed", session.first_crate_x() - 4);
    expect(session.worst_error() < 0.03f, "  metres from the server's, at rest",
           session.worst_error());
    return corrections;
}

static void survive(const tickline::LinkConditions &link) {
    Session session(true, link);
    session.play(5, {1, 0});
    session.restart_server();
    session.play(2);
    session.limit_budget(3000);
    session.play(4, {1, 0});
    session.join();
    session.play(3, {1, 0});
    session.play(4);
    std::printf("A bad link, a restart, a short budget and a late join\n");
    expect(session.first_crate_x() > 5, "  metres pushed", session.first_crate_x() - 4);
    expect(session.worst_error() < 0.03f, "  metres from the server's, at rest",
           session.worst_error());
}

int main() {
    tickline::LinkConditions steady = must(tickline::link_preset(TL_LINK_PRESET_PERFECT));
    steady.delay = 0.075;
    ride_and_shove(steady);

    const uint64_t interpolated = push_crates(false, steady);
    expect(interpolated > 0, "  rollbacks", double(interpolated));
    const uint64_t predicted = push_crates(true, steady);
    expect(predicted < interpolated / 4, "  rollbacks", double(predicted));

    survive(must(tickline::link_preset(TL_LINK_PRESET_BAD)));
    return holds ? 0 : 1;
}
