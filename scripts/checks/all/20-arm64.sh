#!/usr/bin/env bash
# The C tests on arm64 under QEMU, and the Rust tests that use NEON or pin bits.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"
# shellcheck source=scripts/lib/platforms.sh
source scripts/lib/platforms.sh

need qemu-aarch64 qemu-user
need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu

build_platform linux-arm64
for source in tests/c/*.c examples/c/*.c; do
    echo "$source"
    CC=aarch64-linux-gnu-gcc library_dir=$platforms_dir/linux-arm64 compile_c "$target_dir/arm64/test" "$source"
    qemu-aarch64 "$target_dir/arm64/test"
done

use_rust_for aarch64-unknown-linux-gnu
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
cargo test --locked --quiet --no-default-features --target aarch64-unknown-linux-gnu \
    --lib --test layout --test snapshot --test motion --test input --test link --test compat
