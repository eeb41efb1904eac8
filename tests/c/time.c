#include "check.h"

int main(void) {
    CHECK(tl_abi_version() == TL_ABI_VERSION);
    CHECK(strcmp(tl_last_error(), "") == 0);
    double earlier = tl_now();
    CHECK(tl_now() >= earlier);
    CHECK(earlier >= 0 && earlier < 4294967296.0);

    double time = 0;
    int64_t tick = 0;
    CHECK_OK(tl_tick_to_time(60, 1, 90, &time));
    CHECK(time == 1.5);
    CHECK_OK(tl_tick_from_time(60, 1, time, &tick));
    CHECK(tick == 90);
    CHECK(tl_tick_unwrap16(0, 65535) == 65536);
    CHECK(tl_tick_unwrap32(UINT32_MAX, 0) == -1);

    CHECK_ERROR(tl_tick_to_time(60, 1, 1, NULL), TL_ERROR_NULL, "time");
    CHECK_ERROR(tl_tick_to_time(60, 0, 1, &time), TL_ERROR_ARGUMENT, "tick_rate_divisor");
    CHECK_ERROR(tl_tick_to_time(60, 1, INT64_MAX, &time), TL_ERROR_ARGUMENT, "tick");
    CHECK_ERROR(tl_tick_from_time(60, 1, 1.0, NULL), TL_ERROR_NULL, "tick");
    CHECK_ERROR(tl_tick_from_time(60, 1, NAN, &tick), TL_ERROR_ARGUMENT, "NaN");
    CHECK_ERROR(tl_tick_from_time(60, 1, 1e300, &tick), TL_ERROR_ARGUMENT, "1e300");
    CHECK(time == 1.5 && tick == 90);
    return report();
}
