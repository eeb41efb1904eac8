#!/usr/bin/env bash
# A game of 64 clients, for 24 hours of virtual time, or for TICKLINE_SOAK_HOURS.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"

cargo test --release --locked --quiet --no-default-features --test game -- a_day --ignored --nocapture
