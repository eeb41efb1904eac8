// The description of a payload.
#pragma once

#include "field.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

/// The fields of `T`, checked and compiled. Whatever is created from it takes a copy.
template <class T> class Layout : public Owner<tl_layout, tl_layout_destroy> {
public:
    /// Bytes outside the fields step, and a predictor compares them exactly, padding included.
    static Result<Layout> create(Span<const Field<T>> fields) {
        for (const Field<T> &field : fields) {
            if (field.fault())
                return Result<Layout>(Status(TL_ERROR_ARGUMENT, field.fault()));
        }
        const tl_field *first = fields.size() == 0 ? nullptr : &fields.data()->raw();
        return detail::create<Layout>([&](auto *to) {
            return tl_layout_create(detail::payload_size<T>(), first, fields.size(),
                                    sizeof(Field<T>), to);
        });
    }

    Result<uint32_t> payload_size() const {
        return detail::read<uint32_t>(
            [&](auto *to) { return tl_layout_get_payload_size(handle(), to); });
    }

    /// The state between two that are `span` seconds apart. Across a teleport it is the later one.
    Result<T> blend(const T &first, const T &second, double fraction, double span = 0) const {
        return detail::read<T>([&](auto *to) {
            return tl_layout_blend(handle(), &first, &second, fraction, span, to, sizeof(T));
        });
    }
};

namespace detail {

/// Creates an object from a layout that nothing else needs.
template <class Object, class T, class Config>
Result<Object> create_from_fields(Span<const Field<T>> fields, const Config &config) {
    const Result<Layout<T>> layout = Layout<T>::create(fields);
    return layout ? Object::create(*layout, config) : Result<Object>(Status(layout));
}

} // namespace detail
} // namespace tickline

#pragma pop_macro("Status")
