#!/usr/bin/env bash
# The C tests and examples against the Windows DLL, and the tests that pin bits, under Wine.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"
# shellcheck source=scripts/lib/platforms.sh
source scripts/lib/platforms.sh

need wine wine wine64
build_platform windows-x64
run_dir=$target_dir/wine
mkdir -p "$run_dir"
cp "$platforms_dir/windows-x64/tickline.dll" "$run_dir"
x86_64-w64-mingw32-gcc "${c_flags[@]}" -shared tests/wine/bcryptprimitives.c -ladvapi32 -o "$run_dir/bcryptprimitives.dll"

if x86_64-w64-mingw32-objdump -p "$run_dir/tickline.dll" | grep -i 'DLL Name: lib'; then
    fail "the DLL needs a MinGW runtime library"
fi

# A prefix links to the root folder, so in the checkout it would lead `dotnet format` everywhere.
WINEPREFIX=$(mktemp -d)
trap 'wineserver --kill || true; rm -rf "$WINEPREFIX"' EXIT
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
for source in tests/c/*.c examples/c/*.c; do
    echo "$source"
    # Linking through the import library made for MSVC tests that one too.
    x86_64-w64-mingw32-gcc "${c_flags[@]}" "$source" "$platforms_dir/windows-x64/tickline.dll.lib" -o "$run_dir/test.exe"
    wine "$run_dir/test.exe"
done

# These tests pin the bits of eases, packets and the link's choices.
use_mingw
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine WINEPATH=$run_dir
cargo test --locked --quiet --no-default-features --target x86_64-pc-windows-gnu \
    --test motion --test input --test link --test compat
