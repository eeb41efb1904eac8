// A simulated network path, for tests and samples.
#pragma once

#include "handle.hpp"
#include "span.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using LinkConfig = Defaults<tl_link_config, tl_link_config_init>;
using LinkConditions = Defaults<tl_link_conditions, tl_link_conditions_init>;
using LinkStats = Sized<tl_link_stats>;

/// The conditions of a `TL_LINK_PRESET_`.
inline Result<LinkConditions> link_preset(uint32_t preset) {
    return detail::read<LinkConditions>(
        [&](auto *to) { return tl_link_preset_conditions(preset, to); });
}

/// Null past the last preset.
inline const char *link_preset_name(uint32_t preset) {
    return tl_link_preset_name(preset);
}

/// A packet that has come out of a link.
struct Delivery {
    /// In the buffer that `receive` was given.
    Bytes packet;
    double arrival = 0;
};

/// One direction of a path. Both ends pass times of the same clock.
class Link : public Owner<tl_link, tl_link_destroy> {
public:
    static Result<Link> create(const LinkConditions &initial = {}, const LinkConfig &config = {}) {
        return detail::create<Link>(
            [&](auto *to) { return tl_link_create(&config, &initial, to); });
    }
    Status clear() { return Status(tl_link_clear(handle())); }
    Status set_conditions(const LinkConditions &changed) {
        return Status(tl_link_set_conditions(handle(), &changed));
    }
    Result<LinkConditions> conditions() const {
        return detail::read<LinkConditions>(
            [&](auto *to) { return tl_link_get_conditions(handle(), to); });
    }

    Status send(double time, Bytes packet) {
        return Status(tl_link_send(handle(), time, packet.data(), packet.size()));
    }
    /// The earliest packet that has arrived by `time`. No value if there is none.
    Result<Delivery> receive(double time, Buffer buffer) {
        const auto call = [&](Delivery *to) {
            uint32_t filled = 0;
            const int32_t status = tl_link_receive(handle(), time, buffer.data(), buffer.size(),
                                                   &filled, &to->arrival);
            to->packet = Bytes(buffer.data(), filled);
            return status;
        };
        return detail::read<Delivery>(call, TL_LINK_EMPTY);
    }
    /// No value if nothing is in flight.
    Result<double> next_arrival() const {
        return detail::read<double>([&](auto *to) { return tl_link_next_arrival(handle(), to); },
                                    TL_LINK_EMPTY);
    }

    Result<LinkStats> stats() const {
        return detail::read<LinkStats>([&](auto *to) { return tl_link_get_stats(handle(), to); });
    }
};

} // namespace tickline

#pragma pop_macro("Status")
