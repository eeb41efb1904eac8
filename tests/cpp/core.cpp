// Results, owners, spans, and the link that carries them here.
#include "harness.hpp"

// The tests are linked with --wrap=tl_abi_version, so that the library can seem older.
static uint32_t versions_behind;
extern "C" uint32_t __real_tl_abi_version();
extern "C" uint32_t __wrap_tl_abi_version() {
    return __real_tl_abi_version() - versions_behind;
}

template <class... T>
constexpr bool are_move_only = (... && (!std::is_copy_constructible_v<T> &&
                                        !std::is_copy_assignable_v<T> &&
                                        std::is_nothrow_move_constructible_v<T> &&
                                        std::is_nothrow_move_assignable_v<T>));
static_assert(are_move_only<Clock, Layout<int>, Interpolator<int>, Stream<int>, InputClient<int>,
                            InputServer<int>, Predictor<int>, Rewind, Path, Link, Elevator,
                            Result<Clock>, Schema, Server, Client>);
static_assert(!std::is_constructible_v<Buffer, const std::array<uint8_t, 4> &>);
static_assert(!std::is_constructible_v<Bytes, std::array<int32_t, 4> &>);
static_assert(!std::is_constructible_v<Span<tl_hitbox>, Hitbox (&)[2]>);
static_assert(std::is_assignable_v<StoredSpan<const int> &, const std::array<int, 2> &>);
static_assert(!std::is_assignable_v<StoredSpan<const int> &, std::array<int, 2>>);
static_assert(!std::is_assignable_v<StoredSpan<const int> &, const std::array<int, 2>>);
static_assert(std::is_convertible_v<int, EntityId> && !std::is_convertible_v<float, EntityId>);

TEST(an_older_library_is_refused) {
    versions_behind = 1;
    EXPECT_ERROR(Clock::create(), TL_ERROR_MISMATCH, "older");
    versions_behind = 0;
    EXPECT_OK(library_status());
}

TEST(a_failed_result_is_safe_to_use) {
    ClockConfig config;
    config.tick_rate_divisor = 0;
    Result<Clock> clock = Clock::create(config);
    EXPECT_ERROR(clock, TL_ERROR_ARGUMENT, "tick_rate");
    EXPECT(!clock && !clock.has_value() && clock != TL_OK && !*clock);
    EXPECT(clock->advance(0).code() == TL_ERROR_HANDLE);
    EXPECT(clock->advance(0)->ticks().count == 0);
    EXPECT(clock->server_time_at(0).value_or(-1) == -1);

    const Result<FVector> sample = Stream<FVector>().sample(0);
    EXPECT(sample.failed() && is_at(*sample, {0, 0, 0}));
}

TEST(an_outcome_has_no_message) {
    EXPECT(Clock().clear().failed());
    const Status outcome(TL_PUSH_DUPLICATE);
    EXPECT(outcome && *outcome.message() == 0);
}

TEST(a_handle_has_one_owner_and_dies_with_it) {
    Link first = *Link::create(), second = *Link::create();
    const tl_link kept = first.handle(), replaced = second.handle();
    second = std::move(first);
    EXPECT(!first && second.handle().id == kept.id);
    EXPECT(tl_link_clear(replaced) == TL_ERROR_HANDLE);

    Link &same = second;
    second = std::move(same);
    second.adopt(second.handle());
    EXPECT_OK(second.clear());
    {
        Link adopter;
        adopter.adopt(second.release());
        EXPECT(!second && tl_link_clear(kept) == TL_OK);
    }
    EXPECT(tl_link_clear(kept) == TL_ERROR_HANDLE);

    Link third = *Link::create();
    const tl_link destroyed = third.handle();
    third.destroy();
    EXPECT(!third && tl_link_clear(destroyed) == TL_ERROR_HANDLE);
}

TEST(empty_braces_mean_the_defaults_and_a_c_struct_is_taken_as_it_is) {
    Clock clock = *Clock::create_authority({});
    EXPECT(Clock::create({}) && Rewind::create(clock, {}) &&
           Link::create({}, {})->set_conditions({}));
    EXPECT(clock.set_render_policy({}) && clock.set_input_policy({}) && clock.set_input_delay({}));
    EXPECT(Interpolator<Vec3>::create({linear(&Vec3::x)}, {})->add(1, {}));
    EXPECT(Stream<Vec3>::create({linear(&Vec3::x)}, {})->set_policy({}));
    EXPECT(Predictor<Vec3>::create({linear(&Vec3::x)}, {}));
    EXPECT(InputClient<Vec3>::create({}, {}) && InputServer<Vec3>::create({}, {}));
    EXPECT(Path::create({{0, 0, 0}, {1, 0, 0}}, {}) && schedule_start(0, {}, {}));
    EXPECT_OK(Mover().send(0, 0, 1, {}));

    tl_clock_config plain = ClockConfig();
    plain.tick_rate = 30;
    EXPECT(Clock::create_authority(plain)->tick_rate()->ticks == 30);
    EXPECT(Clock::create(tl_clock_config{}).failed());
}

TEST(a_span_never_claims_more_than_it_was_given) {
    int numbers[] = {1, 2, 3};
    int sum = 0;
    for (const int number : Span<const int>(numbers))
        sum += number;
    EXPECT(sum == 6);
    EXPECT(Span<int>(numbers, -1).size() == 0);
    EXPECT(Bytes(numbers, uint64_t{1} << 32).size() == UINT32_MAX);
}

TEST(entity_ids_may_be_unreals_uint64) {
    static_assert(!std::is_constructible_v<Span<uint64_t>, const TArray<unsigned long long, 2> &>);
    static_assert(!std::is_constructible_v<Span<const uint64_t>, TArray<long long, 2> &>);
    Interpolator<Vec3> remotes = *Interpolator<Vec3>::create({linear(&Vec3::x)});
    EXPECT_OK(remotes.add(7));
    TArray<unsigned long long, 2> ids{};
    EXPECT(remotes.entities(ids)->size() == 1 && ids.items[0] == 7);
    EXPECT_OK(remotes.push_many({ids.GetData(), 1}, 0, {Vec3(1, 2, 3)}));
}

TEST(a_link_delivers_bytes_of_any_container_after_its_delay) {
    LinkConditions conditions;
    conditions.delay = 0.25;
    Link link = *Link::create(conditions);
    EXPECT(link.next_arrival().code() == TL_LINK_EMPTY && !link.next_arrival());

    const TArray<uint8_t, 3> sent{{7, 8, 9}};
    EXPECT_OK(link.send(1, sent));
    EXPECT_NEAR(*link.next_arrival(), 1.25);
    std::array<std::byte, 8> room{};
    const Result<Delivery> early = link.receive(1.2, room);
    EXPECT(!early && !early.failed());
    EXPECT_ERROR(link.receive(2, {room.data(), 2}), TL_ERROR_BUFFER, "");
    const Result<Delivery> delivery = link.receive(2, room);
    EXPECT(delivery->packet.size() == 3 && delivery->packet.data()[2] == 9);
    EXPECT_NEAR(delivery->arrival, 1.25);
    EXPECT(link.stats()->delivered == 1);

    EXPECT(std::strcmp(link_preset_name(TL_LINK_PRESET_BAD), "bad") == 0);
    EXPECT_OK(link.set_conditions(*link_preset(TL_LINK_PRESET_BAD)));
    EXPECT(link.conditions()->loss > 0);
    EXPECT(link.set_conditions(*link_preset(999)).failed());
}
