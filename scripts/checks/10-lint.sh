#!/usr/bin/env bash
# Formatters and linters for Rust, C, C++ and shell.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../lib/common.sh"

need shellcheck
need clang-format

cargo fmt --check
project_files '*.sh' 'scripts/*' .ci/run | xargs -0 shellcheck --external-sources
project_files '*.c' '*.h' '*.cpp' '*.hpp' ':!:include/tickline.h' | xargs -0 clang-format --dry-run --Werror
cargo clippy --locked --quiet --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --quiet --no-deps --lib
cargo fmt --check --manifest-path fuzz/Cargo.toml
# Without its default features, it does not wait for libFuzzer to compile.
cargo clippy --locked --quiet --manifest-path fuzz/Cargo.toml --target-dir "$target_dir" \
    --no-default-features --features libfuzzer-sys -- -D warnings
