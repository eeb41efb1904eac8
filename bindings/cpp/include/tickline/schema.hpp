// What a server and its clients must agree on.
#pragma once

#include "layout.hpp"
#include "rewind.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

using SchemaConfig = Defaults<tl_schema_config, tl_schema_config_init>;

/// As an argument, a `TL_MODE_` alone means the defaults in that mode.
struct KindConfig : Defaults<tl_kind_config, tl_kind_config_init> {
    KindConfig() = default;
    KindConfig(const tl_kind_config &plain) : Defaults(plain) {}
    KindConfig(uint32_t entity_mode, uint32_t kind_flags = 0) {
        mode = entity_mode;
        flags = kind_flags;
    }
};

namespace detail {

/// The number of a kind. A zeroed one, as a failed call gives, names none.
class KindNumber {
public:
    KindNumber() = default;
    constexpr explicit KindNumber(uint32_t index) : successor_(index + 1) {}
    constexpr uint32_t number() const { return successor_ - 1; }

private:
    uint32_t successor_ = 0;
};

} // namespace detail

/// A kind of entity, whatever its state.
struct AnyKind : detail::KindNumber {
    using KindNumber::KindNumber;
};

/// A kind of entity whose state is a `T`.
template <class T> struct Kind : AnyKind {
    using AnyKind::AnyKind;
    using State = T;
};

/// A kind of event whose data is a `T`, or with `Bytes`, of any length up to its limit.
template <class T> struct EventKind : detail::KindNumber {
    using KindNumber::KindNumber;
    using Data = T;
};

/// Build the same one on every machine. Kinds are numbered from 0 in the order of their adding.
class Schema : public Owner<tl_schema, tl_schema_destroy> {
public:
    static Result<Schema> create(const SchemaConfig &settings = {}) {
        return detail::create<Schema>([&](auto *to) { return tl_schema_create(&settings, to); });
    }

    /// Describes the input that each player sends for each tick.
    template <class T>
    Status set_input(Span<const InputField<T>> fields = {}, const InputConfig &settings = {}) {
        if (const Status checked = detail::input_fields_status(fields); checked.failed())
            return checked;
        return Status(tl_schema_set_input(handle(), &settings, detail::payload_size<T>(),
                                          fields.data(), fields.size(), sizeof(InputField<T>)));
    }

    template <class T>
    Result<Kind<T>> add_kind(const Layout<T> &layout, const KindConfig &settings = {}) {
        uint32_t number = 0;
        const Status status(tl_schema_add_kind(handle(), layout.handle(), &settings, &number));
        return Result<Kind<T>>(status, Kind<T>(number));
    }
    template <class T>
    Result<Kind<T>> add_kind(std::initializer_list<Field<T>> fields,
                             const KindConfig &settings = {}) {
        const Result<Layout<T>> layout = Layout<T>::create(fields);
        return layout ? add_kind(*layout, settings) : Result<Kind<T>>(Status(layout));
    }
    /// Gives every entity of a kind these hitboxes. Only the server needs them.
    Status set_hitboxes(AnyKind kind, Span<const Hitbox> shapes) {
        return Status(tl_schema_set_hitboxes(handle(), kind.number(), shapes.data(), shapes.size(),
                                             sizeof(Hitbox)));
    }

    template <class T> Result<EventKind<T>> add_event() {
        static_assert(!std::is_same_v<T, Bytes>, "an event of bytes needs add_event(max_size)");
        return add_event_of<T>(detail::payload_size<T>());
    }
    Result<EventKind<Bytes>> add_event(uint32_t max_size) { return add_event_of<Bytes>(max_size); }

    Result<SchemaConfig> config() const {
        return detail::read<SchemaConfig>(
            [&](auto *to) { return tl_schema_get_config(handle(), to); });
    }
    Result<uint32_t> input_size() const {
        return detail::read<uint32_t>(
            [&](auto *to) { return tl_schema_get_input_size(handle(), to); });
    }
    Result<KindConfig> kind_config(AnyKind kind) const {
        return detail::read<KindConfig>(
            [&](auto *to) { return tl_schema_get_kind(handle(), kind.number(), to, nullptr); });
    }
    Result<uint32_t> state_size(AnyKind kind) const {
        return detail::read<uint32_t>(
            [&](auto *to) { return tl_schema_get_kind(handle(), kind.number(), nullptr, to); });
    }

private:
    template <class T> Result<EventKind<T>> add_event_of(uint32_t max_size) {
        uint32_t number = 0;
        const Status status(tl_schema_add_event(handle(), max_size, &number));
        return Result<EventKind<T>>(status, EventKind<T>(number));
    }
};

} // namespace tickline

#pragma pop_macro("Status")
