// What every C++ test includes: the wrapper as an engine would meet it, and a few assertions.
#pragma once

#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

// Unreal's macros and those of windows.h, defined so that any use by the wrapper is an error.
#define check(...) @
#define checkf(...) @
#define verify(...) @
#define ensure(...) @
#define TEXT(...) @
#define PI @
#define min(...) @
#define max(...) @
#define near @
#define far @
#define small @
#define interface @
#define TICKLINE_API @
// Xlib's.
#define Status int
#define Bool @
#define None @
#define Success @
#define Always @
#define True @
#define False @

#include "tickline/replication.hpp"

static_assert(std::is_same_v<Status, int>, "the wrapper must give Xlib's macro back");
#undef Status

using namespace tickline;

// Shaped like Unreal's, down to the constructors that leave them uninitialized.
struct FVector {
    FVector() {}
    FVector(double a, double b, double c) : X(a), Y(b), Z(c) {}
    union {
        struct {
            double X, Y, Z;
        };
        double XYZ[3];
    };
};
struct alignas(16) FQuat {
    FQuat() {}
    FQuat(double a, double b, double c, double d) : X(a), Y(b), Z(c), W(d) {}
    double X, Y, Z, W;
};
struct FRotator {
    double Pitch, Yaw, Roll;
};
template <class T, int Count> struct TArray {
    T *GetData() { return items; }
    const T *GetData() const { return items; }
    int32_t Num() const { return Count; }
    T items[size_t{Count}];
};

struct Test {
    Test(const char *test_name, void (*test_body)());
    const char *name;
    void (*body)();
    const Test *next;
};

void expect(bool holds, const char *claim, const char *file, int line);

#define TEST(name)                                                                                 \
    static void name();                                                                            \
    static const Test name##_test(#name, name);                                                    \
    static void name()
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define EXPECT_OK(...) EXPECT((__VA_ARGS__) == TL_OK)
#define EXPECT_NEAR(value, expected) EXPECT(std::fabs((value) - (expected)) < 1e-5)
#define EXPECT_ERROR(call, code, words) EXPECT(fails(call, code, words))

inline bool fails(Status status, int32_t code, const char *words) {
    return !status && status == code && std::strstr(status.message(), words);
}

inline bool is_at(Vec3 found, Vec3 expected) {
    return std::hypot(found.x - expected.x, found.y - expected.y, found.z - expected.z) < 1e-5;
}

/// A started frame in which every timeline reads `time`.
inline Frame frame_at(double time) {
    Frame frame;
    frame.flags = TL_FRAME_STARTED;
    frame.local_time = frame.server_time = frame.render_time = time;
    frame.predicted_time = frame.input_time = frame.view_from_time = frame.view_to_time = time;
    return frame;
}

constexpr double quarter_turn = 1.5707963267948966;
constexpr double half_root = 0.7071067811865476;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
