# shellcheck shell=bash
# Toolchains for other platforms. Source it after common.sh, and call use_rust_for in a subshell.

cross_dir=${target_dir:?}/cross
oldest_rust=1.93.1

has_rust_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]]
}

# conda-forge's build of the oldest Rust that the library supports, with its sources.
use_oldest_rust() {
    conda_tools rust-cross rust=$oldest_rust rust-src=$oldest_rust \
        rust-std-{aarch64-unknown-linux-gnu,x86_64-apple-darwin,aarch64-apple-darwin}=$oldest_rust \
        rust-std-{aarch64-apple-ios,aarch64-linux-android,wasm32-unknown-unknown}=$oldest_rust
    export PATH=${tools_dir:?}/rust-cross/bin:$PATH
    export CARGO_TARGET_DIR=$cross_dir/$oldest_rust
}

# use_rust_for TARGET...: the installed Rust if it has the targets, or else conda-forge's.
use_rust_for() {
    export CARGO_TARGET_DIR=$cross_dir
    local target
    for target in "$@"; do
        has_rust_target "$target" && continue
        use_oldest_rust
        # conda-forge has no standard library for MinGW, so cargo builds one.
        has_rust_target "$target" || export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
    done
}

# rust_tool NAME ARGUMENT...: runs an LLVM tool that comes with the present Rust.
rust_tool() {
    local llvm
    llvm=$(rustc --print sysroot)/lib
    LD_LIBRARY_PATH=$llvm DYLD_FALLBACK_LIBRARY_PATH=$llvm "$(rustc --print target-libdir)/../bin/$1" "${@:2}"
}

# Zig links for macOS, and against an old glibc.
use_zig() {
    command -v cargo-zigbuild >/dev/null || pip_tools zig ziglang==0.17.1 cargo-zigbuild==0.24.1
}

use_mingw() {
    need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
    use_rust_for x86_64-pc-windows-gnu
}

# Prints the Android NDK's arm64 compiler, or fails if there is no NDK.
android_linker() {
    local found=("${ANDROID_NDK_HOME:-${ANDROID_NDK_ROOT:-/nonexistent}}"/toolchains/llvm/prebuilt/*/bin/aarch64-linux-android23-clang)
    ((${#found[@]} > 0)) && echo "${found[0]}"
}
