# shellcheck shell=bash
# Builds the library and the lab for each platform. Source it after common.sh.
# shellcheck source=scripts/lib/cross.sh
source scripts/lib/cross.sh

platforms_dir=${target_dir:?}/platforms
# With the rlib left out of --crate-type, cargo also optimizes across crates.
library_only=(--release --locked --quiet --lib --no-default-features)
labs_dir=$target_dir/labs
lab_only=(--release --locked --quiet --bin tickline-lab --config profile.release.lto=false)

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

# weaken_runtime ARCHIVE: other Rust libraries define these too, and iOS links all of a game's libraries
# together. Made local instead, each would count against its linker's limit of personality routines.
weaken_runtime() {
    local shared=('*rust_eh_personality' '*EMPTY_PANIC*' '*ARGV_INIT_ARRAY*' '*libpulp_*')
    rust_tool rust-objcopy --wildcard "${shared[@]/#/--weaken-symbol=}" "$1"
}

# keep_lab PLATFORM FILE
keep_lab() {
    mkdir -p "$labs_dir/$1"
    cp "$2" "$labs_dir/$1"
}

# build_host: this machine's library and lab, with this machine's toolchain.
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
    build_library
    if [[ $platform == windows-* ]]; then
        keep_lab "$platform" "${library_dir:?}/tickline-lab.exe"
    else
        keep_lab "$platform" "$library_dir/tickline-lab"
        weaken_runtime "$out/libtickline.a"
    fi
}

# build_platform NAME: cross-builds into $platforms_dir/NAME.
build_platform() (
    out=$(fresh_platform_dir "$1")
    case $1 in
    linux-x64) build_linux x86_64-unknown-linux-gnu "$out" ;;
    linux-arm64) build_linux aarch64-unknown-linux-gnu "$out" ;;
    windows-x64) build_windows "$out" ;;
    macos) build_macos "$out" libtickline.dylib "${library_only[@]}" --crate-type cdylib ;;
    ios) build_ios "$out" ;;
    wasm) build_wasm "$out" ;;
    android-arm64) build_android "$out" ;;
    *) fail "there is no platform named $1" ;;
    esac
)

# build_lab NAME: cross-builds a desktop platform's lab into $labs_dir/NAME.
build_lab() (
    case $1 in
    linux-*)
        target=x86_64-unknown-linux-gnu
        [[ $1 == linux-x64 ]] || target=aarch64-unknown-linux-gnu
        use_zig
        use_rust_for {x86_64,aarch64}-unknown-linux-gnu
        cargo-zigbuild rustc "${lab_only[@]}" --target $target.2.17
        keep_lab "$1" "$CARGO_TARGET_DIR/$target/release/tickline-lab"
        ;;
    windows-x64)
        use_mingw
        cargo rustc "${lab_only[@]}" --target x86_64-pc-windows-gnu
        keep_lab "$1" "$CARGO_TARGET_DIR/x86_64-pc-windows-gnu/release/tickline-lab.exe"
        ;;
    macos)
        mkdir -p "$labs_dir/$1"
        build_macos "$labs_dir/$1" tickline-lab "${lab_only[@]}"
        ;;
    esac
)

build_linux() {
    use_zig
    # Asking for both makes one toolchain serve both, and share its build of the build script.
    use_rust_for {x86_64,aarch64}-unknown-linux-gnu
    cargo-zigbuild rustc "${library_only[@]}" --crate-type cdylib,staticlib --target "$1.2.17"
    cp "$CARGO_TARGET_DIR/$1"/release/libtickline.{so,a} "$2"
    weaken_runtime "$2/libtickline.a"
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

# build_macos FOLDER FILE CARGO_FLAG...: for both processors, in one file.
build_macos() {
    use_zig
    use_rust_for {x86_64,aarch64}-apple-darwin
    need llvm-config llvm
    local target
    for target in {x86_64,aarch64}-apple-darwin; do
        MACOSX_DEPLOYMENT_TARGET=11.0 cargo-zigbuild rustc "${@:3}" --target "$target"
    done
    "$(llvm-config --bindir)/llvm-lipo" -create -output "$1/$2" \
        "$CARGO_TARGET_DIR"/{x86_64,aarch64}-apple-darwin/release/"$2"
}

build_ios() {
    use_rust_for aarch64-apple-ios
    IPHONEOS_DEPLOYMENT_TARGET=12.0 cargo rustc "${library_only[@]}" --crate-type staticlib --target aarch64-apple-ios
    cp "$CARGO_TARGET_DIR/aarch64-apple-ios/release/libtickline.a" "$1"
    weaken_runtime "$1/libtickline.a"
}

# Rust's own standard library needs a recent Emscripten, and WebAssembly exceptions. One that is built
# for the first version of WebAssembly, and never unwinds, suits any Emscripten in either mode.
build_wasm() {
    use_oldest_rust
    RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Ctarget-cpu=mvp -Cpanic=abort" cargo rustc "${library_only[@]}" \
        -Zbuild-std=std,panic_abort --crate-type staticlib --target wasm32-unknown-emscripten
    cp "$CARGO_TARGET_DIR/wasm32-unknown-emscripten/release/libtickline.a" "$1"
}

build_android() {
    use_rust_for aarch64-linux-android
    CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$(android_linker) \
        cargo rustc "${library_only[@]}" --crate-type cdylib --target aarch64-linux-android
    cp "$CARGO_TARGET_DIR/aarch64-linux-android/release/libtickline.so" "$1"
    # Its .meta file says so, and Unity takes that on trust.
    need readelf binutils
    [[ $(readelf --wide --segments "$1/libtickline.so" | awk '$1 == "LOAD" { print $NF }' | sort -u) == 0x4000 ]] ||
        fail "the Android library is not aligned to 16 KB pages"
}
