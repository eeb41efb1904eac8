// Tickline for C++17: a header-only wrapper over tickline.h. Licensed MIT OR Apache-2.0.
//
// - It throws nothing and allocates nothing. A call that can fail returns a Status or a Result.
// - Structs derive from the C ones, so tickline.h documents their fields, and the outcomes of the
//   function that a method is named after: Clock::advance is tl_clock_advance.
// - A class with a create() owns a handle. It can be moved, but not copied.
//
// This header has the parts. For `Server` and `Client` too, include "tickline/replication.hpp".
#pragma once

#include "tickline/clock.hpp"
#include "tickline/input.hpp"
#include "tickline/interpolator.hpp"
#include "tickline/layout.hpp"
#include "tickline/lift.hpp"
#include "tickline/link.hpp"
#include "tickline/motion.hpp"
#include "tickline/path.hpp"
#include "tickline/platform.hpp"
#include "tickline/pose.hpp"
#include "tickline/predictor.hpp"
#include "tickline/rewind.hpp"
#include "tickline/stream.hpp"
#include "tickline/time.hpp"
#include "tickline/timestamp.hpp"
