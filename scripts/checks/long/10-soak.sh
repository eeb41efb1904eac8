#!/usr/bin/env bash
# A game of 64 clients, for 24 hours of virtual time, or for TICKLINE_SOAK_HOURS.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"

# A folder of its own, so that it does not replace the library under the checks that run beside it.
cargo test --release --locked --quiet --no-default-features --target-dir "$target_dir/soak" \
    --test game -- a_day --ignored --nocapture
