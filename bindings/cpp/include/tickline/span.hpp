// Borrowed arrays and bytes. Use them as arguments; they do not keep what they point at alive.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "result.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {
namespace detail {

/// A length as the C API takes it: never more than is there.
template <class Count> constexpr uint32_t length(Count count) {
    const uint64_t wide = count > 0 ? static_cast<uint64_t>(count) : 0;
    return wide > UINT32_MAX ? UINT32_MAX : static_cast<uint32_t>(wide);
}

template <class Item> struct Items {
    using Type = Item;
    Item *first;
    uint32_t count;
};

template <class Item, size_t Count> Items<Item> items(Item (&array)[Count]) {
    return {array, length(Count)};
}

template <class Container>
auto items(Container &container) -> Items<std::remove_pointer_t<decltype(container.data())>> {
    return {container.data(), length(container.size())};
}

template <class Container>
auto items(Container &container) -> Items<std::remove_pointer_t<decltype(container.GetData())>> {
    return {container.GetData(), length(container.Num())};
}

template <class Container>
using ItemOf = typename decltype(detail::items(std::declval<Container &>()))::Type;

template <bool Condition> using If = std::enable_if_t<Condition, int>;

/// Unreal's `uint64` is `unsigned long long`, which on Linux is not the same type as `uint64_t`.
template <class Item, class T>
constexpr bool is_other_uint64 =
    std::is_same_v<const T, const uint64_t> && !std::is_same_v<const Item, const uint64_t> &&
    std::is_same_v<const Item, const unsigned long long> &&
    (std::is_const_v<T> || !std::is_const_v<Item>);

} // namespace detail

/// Items in a row: a C array, a standard container, a `TArray`, a braced list or `{first, count}`.
template <class T> class Span {
public:
    Span() = default;
    template <class Count, detail::If<std::is_integral_v<Count>> = 0>
    Span(T *first, Count count) : first_(first), count_(detail::length(count)) {}
    template <class Item, class Count,
              detail::If<detail::is_other_uint64<Item, T> && std::is_integral_v<Count>> = 0>
    Span(Item *first, Count count) : Span(reinterpret_cast<T *>(first), count) {}
    template <class Container, class Item = detail::ItemOf<Container>,
              detail::If<std::is_convertible_v<Item (*)[], T (*)[]> ||
                         detail::is_other_uint64<Item, T>> = 0>
    Span(Container &&container)
        : Span(detail::items(container).first, detail::items(container).count) {}
    Span(std::initializer_list<std::remove_const_t<T>> list) : Span(list.begin(), list.size()) {}

    T *data() const { return first_; }
    uint32_t size() const { return count_; }
    T *begin() const { return first_; }
    T *end() const { return first_ + count_; }

private:
    T *first_ = nullptr;
    uint32_t count_ = 0;
};

/// A span in a struct. It refuses braced lists and temporaries, which would be gone before its use.
template <class T> class StoredSpan : public Span<T> {
public:
    StoredSpan() = default;
    StoredSpan(Span<T> items) : Span<T>(items) {}
    template <class Count, detail::If<std::is_integral_v<Count>> = 0>
    StoredSpan(T *first, Count count) : Span<T>(first, count) {}
    template <class Container, detail::If<std::is_constructible_v<Span<T>, Container &>> = 0>
    StoredSpan(Container &container) : Span<T>(container) {}
    template <class Container, class = detail::ItemOf<Container>,
              detail::If<!std::is_base_of_v<Span<T>, Container>> = 0>
    StoredSpan(const Container &&) = delete; // It would dangle: name the array.
    StoredSpan(std::initializer_list<std::remove_const_t<T>>) = delete; // It would dangle too.
};

/// Any array or container of one-byte items, or `{pointer, size}`.
template <class Void> class BasicBytes {
public:
    BasicBytes() = default;
    template <class Count, detail::If<std::is_integral_v<Count>> = 0>
    BasicBytes(Void *first, Count count) : first_(first), count_(detail::length(count)) {}
    template <class Container, class Item = detail::ItemOf<Container>,
              detail::If<sizeof(Item) == 1 && std::is_convertible_v<Item *, Void *>> = 0>
    BasicBytes(Container &&container)
        : BasicBytes(detail::items(container).first, detail::items(container).count) {}

    auto *data() const {
        using Byte = std::conditional_t<std::is_const_v<Void>, const uint8_t, uint8_t>;
        return static_cast<Byte *>(first_);
    }
    uint32_t size() const { return count_; }

private:
    Void *first_ = nullptr;
    uint32_t count_ = 0;
};

/// Bytes to read. A call that writes a packet gives back the part of the buffer that it filled.
using Bytes = BasicBytes<const void>;
/// Room to write bytes in.
using Buffer = BasicBytes<void>;

namespace detail {

/// The part of `buffer` that `call` says it has filled.
template <class Call> Result<Bytes> write(Buffer buffer, Call call) {
    uint32_t filled = 0;
    const Status status(call(&filled));
    return Result<Bytes>(status, Bytes(buffer.data(), filled));
}

/// The part of `room` that `call` says it has filled.
template <class T, class Call> Result<Span<T>> list(Span<T> room, Call call) {
    uint32_t filled = 0;
    const Status status(call(&filled));
    // Given no room, some calls count what there is.
    return Result<Span<T>>(status, Span<T>(room.data(), room.size() == 0 ? 0 : filled));
}

/// The part of `room` that `call(ids, capacity, count)` fills with ids. They must all fit.
template <class Call> Result<Span<uint64_t>> list_ids(Span<uint64_t> room, Call call) {
    uint32_t count = 0;
    const Status status(call(room.data(), room.size(), &count));
    // Given no room the library only counts, which here would look like an empty world.
    if (!status.failed() && count > room.size())
        return Result<Span<uint64_t>>(Status(TL_ERROR_BUFFER, "room: it is empty"));
    return Result<Span<uint64_t>>(status, Span<uint64_t>(room.data(), count));
}

/// As `list`, for sized structs.
template <class T, class Call> Result<Span<T>> list_sized(Span<T> room, Call call) {
    // The library reads the first item's size, which an engine's array may have left unset.
    if (room.size() != 0)
        *room.data() = T();
    return detail::list(room, call);
}

} // namespace detail
} // namespace tickline

#pragma pop_macro("Status")
