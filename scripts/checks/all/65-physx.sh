#!/usr/bin/env bash
# The example with real physics. The first run builds PhysX, which takes some minutes.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"
# shellcheck source=scripts/lib/cpp.sh
source scripts/lib/cpp.sh

need clang++ clang
need python3
build_library
out=$target_dir/physx
engine=(--locked --quiet --manifest-path examples/physx/engine/Cargo.toml)

cargo build "${engine[@]}" --target-dir "$out"
manifest=$(cargo metadata "${engine[@]}" --format-version 1 | python3 -c 'import json, sys
print(*(one["manifest_path"] for one in json.load(sys.stdin)["packages"] if one["name"] == "physx-sys"))')
archives=("$out"/debug/build/physx-sys-*/out/libphysx.a)

clang++ "${cpp_flags[@]}" -DNDEBUG -DPX_PHYSX_STATIC_LIB -isystem "${manifest%/*}/physx/physx/include" \
    examples/physx/*.cpp "${archives[0]}" -o "$out/example" \
    -L"$library_dir" -Wl,-rpath,"$library_dir" -ltickline -pthread -ldl
"$out/example"
