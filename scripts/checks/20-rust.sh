#!/usr/bin/env bash
# The Rust tests, and the Rust example.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../lib/common.sh"

cargo test --locked --quiet
cargo run --locked --quiet --example shooter
