# shellcheck shell=bash
# Builds the library for each platform. Source it after common.sh.
# shellcheck source=scripts/lib/cross.sh
source scripts/lib/cross.sh

platforms_dir=${target_dir:?}/platforms
# With the rlib left out of --crate-type, cargo also optimizes across crates.
library_only=(--release --locked --quiet --lib --no-default-features)

host_platform() {
    case "$(uname -s) $(uname -m)" in
    "Linux x86_64") echo linux-x64 ;;
    "Linux aarch64") echo linux-arm64 ;;
    Darwin*) echo macos ;;
    MINGW*x86_64 | MSYS*x86_64) echo windows-x64 ;;
    *) fail "no package is defined for $(uname -sm)" ;;
    esac
}

# Prints a new, empty folder for a platform's files.
fresh_platform_dir() {
    rm -rf "${platforms_dir:?}/$1"
    mkdir -p "$platforms_dir/$1"
    echo "$platforms_dir/$1"
}

# build_host: this machine's library, with this machine's toolchain.
build_host() {
    local platform out host built
    platform=$(host_platform)
    out=$(fresh_platform_dir "$platform")
    host=$(rustc --print host-tuple)
    built=$target_dir/$host/release
    # Naming the target keeps this build from replacing that of `cargo build --release`.
    cargo rustc "${library_only[@]}" --crate-type cdylib,staticlib --target "$host"
    case $platform in
    linux-*) cp "$built"/libtickline.{so,a} "$out" ;;
    macos) cp "$built"/libtickline.{dylib,a} "$out" ;;
    windows-*) cp "$built"/tickline.{dll,dll.lib} "$out" ;;
    esac
}

# build_platform NAME: cross-builds into $platforms_dir/NAME.
build_platform() (
    out=$(fresh_platform_dir "$1")
    case $1 in
    linux-x64) build_linux x86_64-unknown-linux-gnu "$out" ;;
    linux-arm64) build_linux aarch64-unknown-linux-gnu "$out" ;;
    windows-x64) build_windows "$out" ;;
    macos) build_macos "$out" ;;
    ios) build_static aarch64-apple-ios "$out" ;;
    wasm) build_static wasm32-unknown-emscripten "$out" ;;
    android-arm64) build_android "$out" ;;
    *) fail "there is no platform named $1" ;;
    esac
)

build_linux() {
    use_zig
    # Asking for both makes one toolchain serve both, and share its build of the build script.
    use_rust_for {x86_64,aarch64}-unknown-linux-gnu
    cargo-zigbuild rustc "${library_only[@]}" --crate-type cdylib,staticlib --target "$1.2.17"
    cp "$CARGO_TARGET_DIR/$1"/release/libtickline.{so,a} "$2"
}

build_windows() {
    use_mingw
    need llvm-dlltool llvm
    cargo rustc "${library_only[@]}" --crate-type cdylib --target x86_64-pc-windows-gnu
    cp "$CARGO_TARGET_DIR"/x86_64-pc-windows-gnu/release/{tickline.dll,libtickline.dll.a} "$1"
    # MSVC cannot read MinGW's import library.
    local definition=$CARGO_TARGET_DIR/tickline.def
    { printf 'LIBRARY tickline.dll\nEXPORTS\n' && declared_exports; } >"$definition"
    llvm-dlltool -m i386:x86-64 -d "$definition" -l "$1/tickline.dll.lib"
}

build_macos() {
    use_zig
    use_rust_for {x86_64,aarch64}-apple-darwin
    need llvm-config llvm
    local target
    for target in {x86_64,aarch64}-apple-darwin; do
        MACOSX_DEPLOYMENT_TARGET=11.0 cargo-zigbuild rustc "${library_only[@]}" --crate-type cdylib --target "$target"
    done
    "$(llvm-config --bindir)/llvm-lipo" -create -output "$1/libtickline.dylib" \
        "$CARGO_TARGET_DIR"/{x86_64,aarch64}-apple-darwin/release/libtickline.dylib
}

build_static() {
    use_rust_for "$1"
    IPHONEOS_DEPLOYMENT_TARGET=12.0 cargo rustc "${library_only[@]}" --crate-type staticlib --target "$1"
    cp "$CARGO_TARGET_DIR/$1/release/libtickline.a" "$2"
}

build_android() {
    use_rust_for aarch64-linux-android
    CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$(android_linker) \
        cargo rustc "${library_only[@]}" --crate-type cdylib --target aarch64-linux-android
    cp "$CARGO_TARGET_DIR/aarch64-linux-android/release/libtickline.so" "$1"
}
