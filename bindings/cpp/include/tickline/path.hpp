// Tracks that are travelled by true distance.
#pragma once

#include "handle.hpp"
#include "pose.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using PathConfig = Defaults<tl_path_config, tl_path_config_init>;

/// Every machine builds its own from the same points.
class Path : public Owner<tl_path, tl_path_destroy> {
public:
    static Result<Path> create(Span<const Vec3> points, const PathConfig &config = {}) {
        static_assert(sizeof(Vec3) == 3 * sizeof(double), "the library reads points as doubles");
        const double *first = points.size() == 0 ? nullptr : &points.data()->x;
        return detail::create<Path>(
            [&](auto *to) { return tl_path_create(&config, first, points.size(), to); });
    }

    Result<double> length() const {
        return detail::read<double>([&](auto *to) { return tl_path_get_length(handle(), to); });
    }
    Result<double> distance_of_point(uint32_t index) const {
        return detail::read<double>(
            [&](auto *to) { return tl_path_distance_of_point(handle(), index, to); });
    }
    /// On a closed path, the first distance at or after `from` that is the same place as `station`.
    Result<double> distance_ahead(double from, double station) const {
        return detail::read<double>(
            [&](auto *to) { return tl_path_distance_ahead(handle(), from, station, to); });
    }

    Result<Pose> sample(double distance, double speed = 0) const {
        return detail::read<Pose>(
            [&](auto *to) { return tl_path_sample(handle(), distance, speed, to); });
    }
    /// One pose for each car, centred on `distance` plus its offset.
    Status sample_cars(double distance, double speed, double wheelbase, Span<const double> offsets,
                       Span<Pose> poses) const {
        static_assert(sizeof(Pose) == sizeof(tl_pose), "the library writes poses with no stride");
        if (poses.size() < offsets.size())
            return Status(TL_ERROR_BUFFER, "poses: there must be one for each offset");
        return Status(tl_path_sample_cars(handle(), distance, speed, wheelbase, offsets.data(),
                                          offsets.size(), poses.data()));
    }
};

} // namespace tickline

#pragma pop_macro("Status")
