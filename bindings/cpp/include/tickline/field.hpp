// Fields of a payload, described by member pointers.
#pragma once

#include <limits>

#include "handle.hpp"
#include "members.hpp"
#include "span.hpp"

namespace tickline {

/// One field of `T`. Begin with `linear`, `rotation` or another function below, then chain options.
template <class T> class Field {
public:
    /// Any field that the C API can describe.
    explicit Field(const tl_field &described) : raw_(described) {}
    /// A field of a base class.
    template <class Base, detail::If<std::is_base_of_v<Base, T>> = 0>
    Field(const Field<Base> &inherited) : Field(inherited, detail::offset_of_base<T, Base>()) {}
    /// A field of a struct that lies `offset` bytes into `T`.
    template <class Inner>
    Field(const Field<Inner> &inner, uint32_t offset)
        : raw_(inner.raw_), fault_(inner.fault_), w_is_last_(inner.w_is_last_) {
        raw_.offset += offset;
        if ((raw_.flags & TL_FIELD_FLAG_VELOCITY) != 0)
            raw_.velocity_offset += offset;
    }

    /// Extrapolates by this member, in units a second; for a rotation, a vector of radians.
    template <class Member, class Holder>
    [[nodiscard]] Field velocity(Member Holder::*member) const {
        Field changed = with_flag(TL_FIELD_FLAG_VELOCITY);
        changed.raw_.velocity_offset = detail::offset_of<T>(member);
        if (!suits_velocity<Member>())
            changed.fault_ = "velocity: it needs a number for each of its field's, or 3 for a "
                             "rotation: double for a field of doubles, and otherwise float";
        if (!w_is_last_)
            changed.fault_ = "velocity: a rotation that has one must be stored as x, y, z, w";
        return changed;
    }
    /// As `velocity`, and blends along a Hermite curve through it.
    template <class Member, class Holder>
    [[nodiscard]] Field hermite(Member Holder::*member) const {
        return velocity(member).with_flag(TL_FIELD_FLAG_HERMITE);
    }
    /// Extrapolates from the last two snapshots.
    [[nodiscard]] Field extrapolate() const { return with_flag(TL_FIELD_FLAG_EXTRAPOLATE); }
    /// Nothing in the payload is blended when this field moves further.
    [[nodiscard]] Field snap_distance(double distance) const {
        Field changed = *this;
        changed.raw_.snap_distance = distance;
        return changed;
    }
    /// How far a prediction may be from the truth and still agree.
    [[nodiscard]] Field tolerance(double distance) const {
        Field changed = *this;
        changed.raw_.tolerance = distance;
        return changed;
    }
    /// The step to which a `Server` rounds it on the wire. Without one, it travels exactly.
    [[nodiscard]] Field precision(double step) const {
        Field changed = *this;
        changed.raw_.precision = step;
        return changed;
    }
    /// Leaves the field out when a prediction is compared.
    [[nodiscard]] Field uncompared() const {
        return tolerance(std::numeric_limits<double>::infinity());
    }

    const tl_field &raw() const { return raw_; }
    /// What is wrong with it that only its C++ types show, or null.
    const char *fault() const { return fault_; }

private:
    template <class> friend class Field;
    template <class Member, class Holder> friend Field<Holder> rotation(Member Holder::*member);

    Field with_flag(uint32_t flag) const {
        Field changed = *this;
        changed.raw_.flags |= flag;
        return changed;
    }

    template <class Member> bool suits_velocity() const {
        using Number = typename Numbers<Member>::Number;
        const uint32_t kind = raw_.kind;
        const bool turns = kind == TL_FIELD_QUAT_F32 || kind == TL_FIELD_QUAT_F64;
        const bool wide = kind == TL_FIELD_F64 || kind == TL_FIELD_QUAT_F64 ||
                          kind == TL_FIELD_DEGREES_F64 || kind == TL_FIELD_RADIANS_F64 ||
                          kind == TL_FIELD_PHASE_F64;
        return Numbers<Member>::count == raw_.count * (turns ? 3u : 1u) &&
               (wide ? std::is_same_v<Number, double> : std::is_same_v<Number, float>);
    }

    tl_field raw_;
    const char *fault_ = nullptr;
    bool w_is_last_ = true;
};

namespace detail {

template <class Member, class T>
Field<T> field(Member T::*member, uint32_t kind, uint32_t count, uint32_t flags = 0) {
    Defaults<tl_field, tl_field_init> raw;
    raw.offset = detail::offset_of<T>(member);
    raw.kind = kind;
    raw.count = count;
    raw.flags = flags;
    return Field<T>(raw);
}

/// A field of floating-point numbers, `per_item` of which make one item.
template <class Member, class T>
Field<T> real_field(Member T::*member, uint32_t of_floats, uint32_t of_doubles,
                    uint32_t per_item = 1) {
    using Number = typename Numbers<Member>::Number;
    static_assert(std::is_same_v<Number, float> || std::is_same_v<Number, double>,
                  "this field must be made of float or double");
    return detail::field(member, sizeof(Number) == 4 ? of_floats : of_doubles,
                         Numbers<Member>::count / per_item);
}

/// A field of integers, with the kinds for 8, 16 and 32 bits.
template <class Member, class T>
Field<T> integer_field(Member T::*member, const uint32_t (&kinds)[3]) {
    using Number = typename Numbers<Member>::Number;
    static_assert(std::is_integral_v<Number> && !std::is_same_v<Number, bool> &&
                      sizeof(Number) <= 4,
                  "only integers of 8 to 32 bits blend: use stepped() or key()");
    return detail::field(member, kinds[sizeof(Number) / 2], Numbers<Member>::count);
}

} // namespace detail

/// Numbers or a vector, blended in a straight line. Integers are rounded.
template <class Member, class T> Field<T> linear(Member T::*member) {
    using Number = typename Numbers<Member>::Number;
    if constexpr (std::is_floating_point_v<Number>)
        return detail::real_field(member, TL_FIELD_F32, TL_FIELD_F64);
    else if constexpr (std::is_signed_v<Number>)
        return detail::integer_field(member, {TL_FIELD_I8, TL_FIELD_I16, TL_FIELD_I32});
    else
        return detail::integer_field(member, {TL_FIELD_U8, TL_FIELD_U16, TL_FIELD_U32});
}

/// A unit quaternion, or an array of them. It turns by the shortest path.
template <class Member, class T> Field<T> rotation(Member T::*member) {
    static_assert(Numbers<Member>::count % 4 == 0,
                  "a rotation is a quaternion: use degrees() or radians() for angles");
    Field<T> made = detail::real_field(member, TL_FIELD_QUAT_F32, TL_FIELD_QUAT_F64, 4);
    using Quaternion = std::remove_all_extents_t<Member>;
    if constexpr (detail::has<detail::WOf, Quaternion>) {
        // Blending does not care about the order of the components, but a velocity does.
        Quaternion probe{};
        made.w_is_last_ = detail::bytes_between(&probe, &detail::w_of(probe)) != 0;
    }
    return made;
}

/// Angles that turn the short way round, such as a yaw or an `FRotator`.
template <class Member, class T> Field<T> degrees(Member T::*member) {
    return detail::real_field(member, TL_FIELD_DEGREES_F32, TL_FIELD_DEGREES_F64);
}
template <class Member, class T> Field<T> radians(Member T::*member) {
    return detail::real_field(member, TL_FIELD_RADIANS_F32, TL_FIELD_RADIANS_F64);
}

/// A share of a loop, such as an animation's: 0.96 to 0.03 passes through 1.
template <class Member, class T> Field<T> phase(Member T::*member) {
    return detail::real_field(member, TL_FIELD_PHASE_F32, TL_FIELD_PHASE_F64);
}

/// Integers that wrap, such as a quantized angle.
template <class Member, class T> Field<T> wrapping(Member T::*member) {
    return detail::integer_field(member,
                                 {TL_FIELD_WRAPPING8, TL_FIELD_WRAPPING16, TL_FIELD_WRAPPING32});
}

/// Anything that steps from one snapshot to the next, as members with no field do.
template <class Member, class T> Field<T> stepped(Member T::*member) {
    return detail::field(member, TL_FIELD_BYTES, sizeof(Member));
}

/// A teleport counter or a parent's id: nothing in the payload is blended across a change in it.
template <class Member, class T> Field<T> key(Member T::*member) {
    return detail::field(member, TL_FIELD_BYTES, sizeof(Member), TL_FIELD_FLAG_KEY);
}

/// A field of a member: `nested(&Car::body, linear(&Body::position))`.
template <class Member, class T, class Inner>
Field<T> nested(Member T::*member, const Field<Inner> &inner) {
    return Field<T>(Field<Member>(inner), detail::offset_of<T>(member));
}

} // namespace tickline
