#!/usr/bin/env bash
# The Unreal plugin and sample, against the stand-ins in tests/unreal: the header tool's rules, the
# C++ under the sanitizers, and the build rules on the packaged plugin.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../lib/common.sh"
# shellcheck source=scripts/lib/cpp.sh
source scripts/lib/cpp.sh
# shellcheck source=scripts/lib/dotnet.sh
source scripts/lib/dotnet.sh
# shellcheck source=scripts/lib/platforms.sh
source scripts/lib/platforms.sh

out=$target_dir/unreal
project=unreal-sample
module=$project/Plugins/Tickline/Source/Tickline
game=$project/Source/TicklineSample
# The engine lets parameters go unused, and its build tool defines TICKLINE_API.
engine_flags=(-Wno-unused-parameter -DTICKLINE_API= -Itests/unreal/engine -I"$out" -I"$module/Public")

# Each file alone, as the editor builds it, so that none leans on another's includes.
compile_apart() {
    printf '%s\0' "$module"/Private/*.cpp "$game"/*.cpp |
        xargs -0 -n 4 -P "$(nproc)" clang++ "${cpp_flags[@]}" "${engine_flags[@]}" -std=c++20 -Wconversion \
            -Wshadow-all -fsyntax-only -DPLATFORM_WINDOWS=1 -DWITH_EDITOR=1 -x c++
}

# All in one file, as in a unity build. Clang takes the paths of Windows and the editor, GCC the others.
run_cases() {
    local is_windows=0
    [[ $1 == g++ ]] || is_windows=1
    compile_cpp "$1" "$out/cases-$1" "${engine_flags[@]}" -I. -I"$game" -DPLATFORM_WINDOWS=$is_windows \
        -DWITH_EDITOR=$is_windows "$out/Unity.cpp" -Wl,--wrap=tl_trip_config_init
    "$out/cases-$1"
}

# Packaging replaces the libraries in both sample projects, so other platforms' are put back.
package_for_host() {
    local placed=(bindings/csharp/Plugins/* "$project"/Plugins/Tickline/Source/ThirdParty/*/lib/*)
    tar -cf "$out/placed.tar" -T /dev/null "${placed[@]}"
    TICKLINE_DIST=$out/dist scripts/package >/dev/null
    tar -xf "$out/placed.tar" --skip-old-files
    unzip -q "$out"/dist/tickline-unreal-*.zip -d "$out/packaged"
}

need_cpp
need python3
need unzip
build_library
rm -rf "$out"
mkdir -p "$out"

python3 tests/unreal/tools/header_tool.py "$project" "$out"
python3 tests/unreal/tools/test_rules.py "$project"
printf '#include "%s"\n' "$module"/Private/*.cpp "$game"/*.cpp tests/unreal/{simulation,cases}/*.cpp \
    Reflection.cpp >"$out/Unity.cpp"
compile_apart
for_each_compiler run_cases

package_for_host
compile_csharp net8.0 "$out/rules.exe" tests/unreal/build_rules/*.cs \
    "$project"/Source/*.Target.cs "$game"/*.Build.cs -recurse:"$out/packaged/*.Build.cs"
run_csharp dotnet "$out/rules.exe" "$project" "$out/packaged/Tickline" "$(host_platform)" "$out/empty"
