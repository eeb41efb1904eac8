# shellcheck shell=bash
# Sourced by every script: strict mode, the checkout as working directory, and shared helpers.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

target_dir=${CARGO_TARGET_DIR:-$PWD/target}
library_dir=$target_dir/release
tools_dir=${TICKLINE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/tickline}
c_flags=(-std=c99 -O1 -g -Wall -Wextra -Wpedantic -Wshadow -Wundef -Werror -Iinclude)

fail() {
    echo "error: $*" >&2
    exit 1
}

# install_packages PACKAGE...: installs Debian packages.
install_packages() {
    command -v apt-get >/dev/null || fail "please install: $*"
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    echo "installing $*" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# need COMMAND [PACKAGE...]: installs the packages, by default the command's name, if it is missing.
need() {
    command -v "$1" >/dev/null && return
    (($# > 1)) && shift
    install_packages "$@"
}

# Builds the release library and the lab into $library_dir.
build_library() {
    command -v cargo >/dev/null || fail "please install Rust 1.93 or later: https://rustup.rs"
    cargo build --release --locked --quiet
}

# compile_c OUTPUT SOURCE...: builds a C program against the shared library.
compile_c() {
    local output=$1
    shift
    need "${CC:-cc}" gcc libc6-dev
    mkdir -p "$(dirname "$output")"
    "${CC:-cc}" "${c_flags[@]}" "$@" -o "$output" \
        -L"$library_dir" -Wl,-rpath,"$library_dir" -ltickline -lm -pthread
}

# conda_tools NAME PACKAGE...: installs conda-forge packages into $tools_dir/NAME, once.
conda_tools() {
    local prefix=$tools_dir/$1
    shift
    [[ -f $prefix/.installed && $(<"$prefix/.installed") == "$*" ]] && return
    command -v micromamba >/dev/null || fail "please install micromamba, which provides: $*"
    echo "installing $* into $prefix" >&2
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2
    echo "$*" >"$prefix/.installed"
}

# pip_tools NAME PACKAGE...: installs Python packages into $tools_dir/NAME, once, and puts them on PATH.
pip_tools() {
    local prefix=$tools_dir/$1
    shift
    if [[ ! -f $prefix/.installed || $(<"$prefix/.installed") != "$*" ]]; then
        need python3
        python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
        python3 -m venv "$prefix"
        "$prefix/bin/pip" install --quiet --disable-pip-version-check "$@" >&2
        echo "$*" >"$prefix/.installed"
    fi
    export PATH=$prefix/bin:$PATH
}

# The functions that the header declares, sorted.
declared_exports() {
    grep -v '^ *//' include/tickline.h | grep -oE '\btl_[a-z0-9_]+\(' | tr -d '(' | sort
}

# project_files PATHSPEC...: the files that git keeps or would keep, each ended by a zero byte.
project_files() {
    git ls-files --cached --others --exclude-standard -z -- "$@"
}

# check_size FILE: a shared library, or one processor's half of it, has taken on no heavy dependency.
check_size() {
    local size
    size=$(wc -c <"$1")
    echo "$1: $size bytes"
    ((size < 2 << 20)) || fail "$1 is past the budget of 2 MiB"
}
