// Stands for an engine's own C++: it throws and catches around the library, before main begins.
#include <stdlib.h>
#include <tickline.h>

namespace {

bool is_destroyed = false;

struct Clock {
    tl_clock handle{};
    ~Clock() { is_destroyed = tl_clock_destroy(handle) == TL_OK; }
};

bool unwinds() {
    try {
        Clock clock;
        if (tl_clock_create(nullptr, &clock.handle) == TL_OK)
            throw clock.handle;
    } catch (tl_clock) {
        return is_destroyed;
    }
    return false;
}

[[gnu::constructor]] void check() {
    if (!unwinds())
        abort();
}

} // namespace
