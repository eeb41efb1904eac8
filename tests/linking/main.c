// Uses Tickline and another Rust library, both linked statically.
#include <stddef.h>
#include <tickline.h>

int32_t other_survives_a_panic(void);

int main(void) {
    tl_clock clock;
    if (tl_clock_create(NULL, &clock) != TL_OK)
        return 1;
    if (!other_survives_a_panic())
        return 2;
    return tl_clock_destroy(clock) == TL_OK && tl_clock_destroy(clock) == TL_ERROR_HANDLE ? 0 : 3;
}
