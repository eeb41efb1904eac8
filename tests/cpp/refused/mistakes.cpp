// Mistakes that must not compile. Each is switched on by its macro, and must draw the words after
// it.
#include "tickline/replication.hpp"

struct Owning {
    ~Owning() {}
};

struct Vertex {
    float x, y, z, heat;
};

struct State {
    float angles[3];
    uint64_t id;
    Vertex vertex;
};

void mistake() {
#if defined(IGNORED_STATUS) // unused-result
    tickline::Clock().clear();
#elif defined(IGNORED_RESULT)             // unused-result
    tickline::Clock().advance(0);
#elif defined(PAYLOAD_WITH_A_DESTRUCTOR)  // byte by byte
    (void)tickline::Layout<Owning>::create({});
#elif defined(ANGLES_AS_A_ROTATION)       // is a quaternion
    tickline::rotation(&State::angles);
#elif defined(BLENDED_ID)                 // 8 to 32 bits
    tickline::linear(&State::id);
#elif defined(MORE_THAN_A_VECTOR)         // more than its components
    tickline::linear(&State::vertex);
#elif defined(NUMBER_EQUAL_TO_A_STATUS)   // deleted
    (void)(tickline::TickRate().tick_at(1) == 60);
#elif defined(NUMBER_UNEQUAL_TO_A_STATUS) // deleted
    (void)(tickline::TickRate().time_of(60) != 1.0);
#elif defined(STORED_BRACED_LIST)         // deleted
    tickline::PushOptions options;
    options.flags = {0, 1};
#elif defined(POLL_WITHOUT_ROOM)          // poll_event
    (void)tickline::Interpolator<State>().poll_event();
#elif defined(TIME_AS_AN_ENTITY)          // EntityId
    (void)tickline::Interpolator<State>().spawn(2.0, 9);
#elif defined(POINTER_AS_A_STATE)         // not a pointer
    State state{};
    (void)tickline::Server().set_state(1, &state);
#elif defined(STATE_OF_ANOTHER_KIND)      // Vertex
    (void)tickline::Server().spawn(tickline::Kind<State>(0), 1, Vertex{});
#endif
}
