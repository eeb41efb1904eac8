#!/usr/bin/env bash
# The C tests and examples against the WebAssembly library, under Node.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"
# shellcheck source=scripts/lib/platforms.sh
source scripts/lib/platforms.sh

build_platform wasm
if ! command -v emcc >/dev/null; then
    conda_tools emscripten emscripten=4.0.9
    export CONDA_PREFIX=$tools_dir/emscripten PATH=$tools_dir/emscripten/bin:$PATH
fi

mkdir -p "$target_dir/wasm"
for source in tests/c/*.c examples/c/*.c; do
    echo "$source"
    emcc "${c_flags[@]}" -g0 "$source" "$platforms_dir/wasm/libtickline.a" -o "$target_dir/wasm/test.js" \
        -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME
    node "$target_dir/wasm/test.js"
done
