#!/usr/bin/env bash
# Every platform's library is in the packages, with every export and no needless demands.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"
# shellcheck source=scripts/lib/cross.sh
source scripts/lib/cross.sh
# shellcheck source=scripts/lib/linking.sh
source scripts/lib/linking.sh
# shellcheck source=scripts/lib/unpack.sh
source scripts/lib/unpack.sh

need llvm-config llvm
package_and_unpack all
PATH=$(llvm-config --bindir):$PATH
lib=$outside/sdk/lib

# has_every_export FILE: whether a symbol table on standard input has all that the header declares.
has_every_export() {
    diff <(grep -oE '[ _]tl_[a-z0-9_]+$' | cut -c2- | sort -u) <(declared_exports) || fail "$1 lacks exports"
}

for file in "$lib"/*/{*.so,*.dll}; do
    check_size "$file"
done

for file in "$lib"/linux-{x64,arm64}/libtickline.so; do
    llvm-nm --dynamic --defined-only "$file" | has_every_export "$file"
    newest=$(llvm-readelf --version-info "$file" | grep -oE 'GLIBC_[0-9.]+' | sort -V | tail -n 1)
    [[ $(printf '%s\n' "$newest" GLIBC_2.17 | sort -V | tail -n 1) == GLIBC_2.17 ]] || fail "$file needs $newest"
done

llvm-readobj --coff-exports "$lib/windows-x64/tickline.dll" | has_every_export tickline.dll

for cpu in x86_64 arm64; do
    llvm-lipo "$lib/macos/libtickline.dylib" -thin $cpu -output "$outside/macos-$cpu"
    check_size "$outside/macos-$cpu"
    llvm-nm --extern-only --defined-only "$outside/macos-$cpu" | has_every_export "macOS $cpu"
    [[ $(llvm-otool -D "$outside/macos-$cpu") == *@rpath/libtickline.dylib ]] || fail "macOS $cpu has no @rpath name"
done

for folder in sdk/bin package/Tools~ Tickline/Extras; do
    for lab in {linux-x64,linux-arm64,macos}/tickline-lab windows-x64/tickline-lab.exe; do
        [[ -x $outside/$folder/$lab ]] || fail "$folder lacks $lab"
    done
done
"$outside/sdk/bin/linux-x64/tickline-lab" tune --link wifi --seconds 5 --out "$outside/tune.html" >/dev/null

(
    use_oldest_rust
    for platform in linux-x64 linux-arm64 ios; do
        claims_only_exports "$lib/$platform/libtickline.a"
    done
    links_beside_rust "$lib/linux-x64/libtickline.a" "$outside"
    # With no iOS SDK, the system's symbols stay undefined, but a duplicate still stops the link.
    build_other_library "$outside/libother-ios.a" --target aarch64-apple-ios
    rust_tool rust-lld -flavor darwin -arch arm64 -platform_version ios 12.0 12.0 -dylib \
        -undefined dynamic_lookup -u _tl_clock_create -u _other_survives_a_panic \
        "$lib/ios/libtickline.a" "$outside/libother-ios.a" -o "$outside/both.dylib"
)

# Linking for Android needs the NDK, but compiling does not.
(
    use_rust_for aarch64-linux-android
    cargo check --locked --quiet --no-default-features --target aarch64-linux-android
)

# With every library in place, this also checks the files that Unreal's build rules name.
bash scripts/checks/70-unreal.sh
