// Prediction of the local player, and reconciliation with the server.
#pragma once

#include "input.hpp"
#include "layout.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using PredictorConfig = Defaults<tl_predictor_config, tl_predictor_config_init>;
using PredictorStats = Sized<tl_predictor_stats>;
using Correction = Sized<tl_correction>;

/// The simulation that one frame calls for.
struct Steps : Sized<tl_steps> {
    TickRange ticks() const { return {first_tick, tick_count}; }
    /// Whether `tick` has been simulated before, and so should play no sounds or effects.
    bool is_resimulated(int64_t tick) const { return tick < first_tick + resimulated_count; }
};

/// A state to draw, and the time that it stands for.
template <class T> struct Drawn : Sized<tl_drawn> { T state = detail::zeroed<T>(); };

/// Each frame, call `update`, simulate and record the ticks that it gives, then sample.
template <class T> class Predictor : public Owner<tl_predictor, tl_predictor_destroy> {
public:
    static Result<Predictor> create(const Layout<T> &layout, const PredictorConfig &config = {}) {
        return detail::create<Predictor>(
            [&](auto *to) { return tl_predictor_create(&config, layout.handle(), to); });
    }
    static Result<Predictor> create(Span<const Field<T>> fields,
                                    const PredictorConfig &config = {}) {
        return detail::create_from_fields<Predictor>(fields, config);
    }
    /// Begins a new part of the state, with its own keys and fading error. Call it while setting
    /// up.
    template <class Member, class Holder> Status split_at(Member Holder::*first) {
        return Status(tl_predictor_split_at(handle(), detail::offset_of<T>(first)));
    }
    Status clear() { return Status(tl_predictor_clear(handle())); }
    Status set_role(uint32_t role) { return Status(tl_predictor_set_role(handle(), role)); }
    Status set_mode(uint32_t role, uint32_t mode) {
        return Status(tl_predictor_set_mode(handle(), role, mode));
    }

    /// Compares the server's state after `tick` with the prediction. The next update rolls back.
    Result<Correction> reconcile(int64_t tick, const T &state) {
        return detail::read<Correction>([&](auto *to) {
            return tl_predictor_reconcile(handle(), tick, &state, sizeof(T), to);
        });
    }
    /// Begins a frame. `state` is the game's own, and is overwritten by a rollback.
    Result<Steps> update(const tl_frame &frame, T &state) {
        return detail::read<Steps>(
            [&](auto *to) { return tl_predictor_update(handle(), &frame, &state, sizeof(T), to); });
    }
    Status record(int64_t tick, const T &state) {
        return Status(tl_predictor_record(handle(), tick, &state, sizeof(T)));
    }
    Status record_point(int64_t tick, double fraction, const T &state) {
        return Status(tl_predictor_record_point(handle(), tick, fraction, &state, sizeof(T)));
    }
    Result<T> state_at(int64_t tick) const {
        return detail::read_payload<T>(
            [&](auto *to) { return tl_predictor_get_state(handle(), tick, to, sizeof(T)); });
    }

    /// The state to draw. No value until there is one.
    Result<Drawn<T>> sample() const {
        return detail::read<Drawn<T>>(
            [&](auto *to) { return tl_predictor_sample(handle(), &to->state, sizeof(T), to); },
            TL_PREDICTION_WAITING);
    }
    /// In `TL_RENDER_PREDICT`, the state is what `step(T &, const Input &, double seconds)` makes
    /// of the last tick's and the input so far. In the other modes `step` is not called.
    template <class Input, class Step>
    Result<Drawn<T>> sample(const InputClient<Input> &inputs, Step &&step) {
        // To the library a null handle means that nobody steers, which would hide the mistake.
        if (!inputs)
            return Result<Drawn<T>>(Status(TL_ERROR_HANDLE, "inputs: the input client is empty"));
        Input input = detail::zeroed<Input>();
        return sample_partial(
            inputs.handle(), Buffer(&input, sizeof input),
            [&](T &state, double seconds) { step(state, std::as_const(input), seconds); });
    }
    /// The same for an entity that nobody here steers: `step(T &, double seconds)`.
    template <class Step> Result<Drawn<T>> sample(Step &&step) {
        return sample_partial(tl_input_client{}, Buffer(), step);
    }

    Result<PredictorStats> stats() const {
        return detail::read<PredictorStats>(
            [&](auto *to) { return tl_predictor_get_stats(handle(), to); });
    }

private:
    template <class Step>
    Result<Drawn<T>> sample_partial(tl_input_client inputs, Buffer input, Step &&step) {
        Result<Drawn<T>> drawn = sample();
        if (!drawn)
            return drawn;
        double seconds = 0;
        Status status(tl_predictor_begin_partial(handle(), inputs, &drawn->state, sizeof(T),
                                                 input.data(), input.size(), &seconds));
        if (status == TL_PREDICTION_PARTIAL_STEP) {
            step(drawn->state, seconds);
            status = Status(tl_predictor_end_partial(handle(), &drawn->state, sizeof(T)));
        }
        return status.failed() ? Result<Drawn<T>>(status) : drawn;
    }
};

} // namespace tickline

#pragma pop_macro("Status")
