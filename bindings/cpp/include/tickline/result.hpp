// What calls answer with.
#pragma once

// MSVC reports its language version in a macro of its own.
#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "Tickline's C++ headers need C++17: use -std=c++17 or /std:c++17, or include tickline.h"
#endif

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "tickline.h"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

/// An error, which is negative and changed nothing, or an outcome. Compare it with `TL_` constants.
class [[nodiscard]] Status {
public:
    /// `reason` must outlive the status. Without one, the library's last error is the reason.
    explicit Status(int32_t value = TL_OK, const char *reason = nullptr)
        : code_(value), reason_(reason) {}
    /// An outcome such as `TL_NO_MORE`, which is no error, but reads as false.
    static Status miss(int32_t outcome) {
        Status made(outcome);
        made.is_miss_ = true;
        return made;
    }

    int32_t code() const { return code_; }
    bool failed() const { return code_ < 0; }
    /// False for an error, and when a server, a client or a lift found nothing. Every other outcome
    /// is true, `TL_CLOCK_REJECTED` and `TL_PUSH_DUPLICATE` among them.
    explicit operator bool() const { return !failed() && !is_miss_; }

    /// Why the call failed, or "". Read it on the calling thread, before that thread's next error.
    const char *message() const {
        if (!failed())
            return "";
        return reason_ ? reason_ : tl_last_error();
    }

    friend bool operator==(const Status &status, int32_t value) { return status.code_ == value; }
    friend bool operator!=(const Status &status, int32_t value) { return status.code_ != value; }

private:
    int32_t code_;
    bool is_miss_ = false;
    const char *reason_;
};

namespace detail {

/// Engine vectors leave themselves uninitialized, and `T{}` need not clear padding.
template <class T> T zeroed() {
    T value{};
    if constexpr (std::is_trivially_copyable_v<T>)
        std::memset(static_cast<void *>(&value), 0, sizeof value);
    return value;
}

} // namespace detail

/// A status, and a value unless the call failed or found nothing, as when a ray misses. Reading a
/// value that is not there is safe: it is all zeros, or an object whose calls fail.
template <class T> class [[nodiscard]] Result : public Status {
public:
    explicit Result(Status status) : Status(status) {}
    Result(Status status, T &&found) : Status(status), has_value_(!status.failed()) {
        if (has_value_)
            value_ = std::move(found);
    }

    bool has_value() const { return has_value_; }
    explicit operator bool() const { return has_value_; }

    T &operator*() & { return value_; }
    const T &operator*() const & { return value_; }
    T operator*() && { return std::move(value_); }
    T *operator->() { return &value_; }
    const T *operator->() const { return &value_; }
    T value_or(const T &fallback) const { return has_value_ ? value_ : fallback; }

private:
    T value_ = detail::zeroed<T>();
    bool has_value_ = false;
};

// `tick_at(1) == 60` would read as a test of the value, but compare the status.
template <class T, class Other, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
bool operator==(const Result<T> &, const Other &) = delete; // Compare *result or result.code().
template <class T, class Other, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
bool operator!=(const Result<T> &, const Other &) = delete; // Compare *result or result.code().

namespace detail {

constexpr int32_t always_a_value = -1;

/// The result of a `call` that writes into `value`, unless it fails or gives the outcome `nothing`.
template <class T, class Call> Result<T> fill(T value, Call call, int32_t nothing) {
    const Status status(call(&value));
    return status == nothing ? Result<T>(status) : Result<T>(status, std::move(value));
}

/// Reads one of the wrapper's own types, whose constructors set their `size`.
template <class T, class Call> Result<T> read(Call call, int32_t nothing = always_a_value) {
    return detail::fill(T{}, call, nothing);
}

/// Reads one of the game's types.
template <class T, class Call> Result<T> read_payload(Call call, int32_t nothing = always_a_value) {
    return detail::fill(zeroed<T>(), call, nothing);
}

/// As `fill`, but finding `nothing` still reads as false once the result is copied into a `Status`.
template <class T, class Call> Result<T> find(T value, Call call, int32_t nothing) {
    Result<T> found = detail::fill(std::move(value), call, nothing);
    return found.code() == nothing ? Result<T>(Status::miss(nothing)) : std::move(found);
}

} // namespace detail
} // namespace tickline

#pragma pop_macro("Status")
