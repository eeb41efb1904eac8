#!/usr/bin/env bash
# The limits, and requests too large for the memory that there is, in 400 MB of address space.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"

# Only the test is capped, not the compiler.
cargo test --locked --quiet --test robustness \
    --config "target.$(rustc --print host-tuple).runner = ['bash', '-c', 'ulimit -v 400000 && exec \"\$@\"', '-']" \
    -- limits:: --include-ignored --test-threads 1
