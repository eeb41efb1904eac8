// Owners of the library's objects, and the bases of its sized structs.
#pragma once

#include "result.hpp"

#pragma push_macro("Status") // Xlib defines it.
#undef Status

namespace tickline {

/// Fails if the loaded library is older than these headers. Every `create` asks this first.
inline Status library_status() {
    return tl_abi_version() >= TL_ABI_VERSION
               ? Status()
               : Status(TL_ERROR_MISMATCH, "the Tickline library is older than tickline.h");
}

/// Destroys its handle when it goes. An empty one, new or moved from, fails with `TL_ERROR_HANDLE`.
template <class Raw, int32_t (*Destroy)(Raw)> class Owner {
public:
    Owner() = default;
    ~Owner() { destroy(); }
    Owner(Owner &&other) noexcept : raw_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        adopt(other.release());
        return *this;
    }

    explicit operator bool() const { return raw_.id != 0; }
    /// For calls to the C API. It is still owned here.
    Raw handle() const { return raw_; }
    /// Gives the handle up without destroying it.
    [[nodiscard]] Raw release() { return std::exchange(raw_, Raw{}); }
    /// Frees the object now, and leaves this empty. To start afresh and keep it, call `clear`.
    void destroy() { adopt(Raw{}); }
    /// Destroys what it holds, and takes over `adopted`.
    void adopt(Raw adopted) {
        // An empty owner calls nothing, so it may outlive a library that is loaded by hand.
        if (raw_.id != 0 && raw_.id != adopted.id)
            Destroy(raw_);
        raw_ = adopted;
    }

private:
    Raw raw_{};
};

/// A C struct of zeros with its `size` set.
template <class Raw> struct Sized : Raw {
    Sized() : Raw{} { this->size = sizeof(Raw); }
};

/// A C struct filled with the library's defaults. As an argument, `{}` means those.
template <class Raw, int32_t (*Init)(Raw *, uint32_t)> struct Defaults : Raw {
    Defaults() : Raw{} { Init(this, sizeof(Raw)); }
    Defaults(const Raw &plain) : Raw(plain) {}
};

/// An id as an argument. It refuses a floating-point number, which is likely a misplaced time.
class EntityId {
public:
    template <class Id, std::enable_if_t<std::is_convertible_v<const Id &, uint64_t> &&
                                             !std::is_floating_point_v<Id>,
                                         int> = 0>
    EntityId(const Id &id) : id_(static_cast<uint64_t>(id)) {}
    operator uint64_t() const { return id_; }

private:
    uint64_t id_;
};

namespace detail {

template <class Object, class Call> Result<Object> create(Call call) {
    const Status library = library_status();
    if (library.failed())
        return Result<Object>(library);
    Object object;
    auto raw = object.handle();
    const Status status(call(&raw));
    object.adopt(raw);
    return Result<Object>(status, std::move(object));
}

/// The size of a game's struct that the library is to copy.
template <class T> constexpr uint32_t payload_size() {
    static_assert(std::is_trivially_copyable_v<T>, "Tickline copies this struct byte by byte");
    static_assert(std::is_default_constructible_v<T>, "the struct needs a default constructor");
    return sizeof(T);
}

} // namespace detail
} // namespace tickline

#pragma pop_macro("Status")
