#!/usr/bin/env bash
# The WebAssembly library under Node: with the Emscripten of old and new Unity versions, beside C++
# that throws either kind of exceptions.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"
# shellcheck source=scripts/lib/platforms.sh
source scripts/lib/platforms.sh

build_platform wasm
out=$target_dir/wasm
mkdir -p "$out"
# Keeping every export shows that the whole library links, as an engine's import table demands.
exports=$(declared_exports | sed 's/^/_/' | paste -sd,)

# run_with VERSION EXCEPTIONS SOURCE...: `debian` is the oldest to be had, 3.1.6 in Debian 12.
run_with() (
    flags=("${c_flags[@]}" -g0 "$2" -sASSERTIONS -sSUPPORT_LONGJMP=0 -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
    # The stack that the manual asks for, under the name that every version knows.
    flags+=(-sTOTAL_STACK=256KB -sSTACK_OVERFLOW_CHECK=2)
    if [[ $1 == debian ]]; then
        need emcc emscripten
        # Its loader calls fetch with a file's path, where Node has fetch.
        export NODE_OPTIONS=--no-experimental-fetch
    else
        conda_tools "emscripten-$1" "emscripten=$1"
        export CONDA_PREFIX=$tools_dir/emscripten-$1 PATH=$tools_dir/emscripten-$1/bin:$PATH
        # These would spend minutes building libc++ for each mode, and throwing needs only its base.
        flags+=(-nodefaultlibs -lc++abi -lc -lmalloc -lcompiler_rt -lstubs)
        [[ $2 == -fexceptions ]] || flags+=(-lunwind)
        # conda-forge pairs 4.0.9 with an older Binaryen.
        flags+=(-Wno-version-check)
    fi
    echo "Emscripten $(emcc -dumpversion), $2: $(($# - 2)) programs"
    emcc -std=c++17 -Wall -Wextra -Werror -Iinclude "$2" -c tests/linking/throwing.cpp -o "$out/throwing.o"
    for source in "${@:3}"; do
        emcc "$source" "$out/throwing.o" "$platforms_dir/wasm/libtickline.a" "${flags[@]}" \
            -sEXPORTED_FUNCTIONS="_main,$exports" -o "$out/test.js"
        node "$out/test.js" >/dev/null || fail "$source failed"
    done
)

few=(tests/c/{bits,time}.c examples/c/shooter.c)
run_with debian -fexceptions "${few[@]}"
run_with debian -fwasm-exceptions "${few[@]}"
run_with 3.1.58 -fexceptions "${few[@]}"
run_with 3.1.58 -fwasm-exceptions "${few[@]}"
run_with 4.0.9 -fexceptions "${few[@]}"
run_with 4.0.9 -fwasm-exceptions tests/c/*.c examples/c/*.c
