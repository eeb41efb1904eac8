# shellcheck shell=bash
# Checks that a static library can share a program. Source it after common.sh and cross.sh.

# build_other_library OUTPUT [RUSTC_FLAG...]: a second Rust library, with its own standard library.
build_other_library() {
    rustc --edition 2024 --crate-type staticlib -D warnings tests/linking/other.rs -o "$@"
}

# links_beside_rust ARCHIVE FOLDER: runs a program with both libraries, in both orders.
links_beside_rust() {
    local other=$2/libother.a program=$2/both
    build_other_library "$other"
    "${CC:-cc}" "${c_flags[@]:?}" tests/linking/main.c "$1" "$other" -lpthread -ldl -lm -o "$program"
    "$program"
    "${CC:-cc}" "${c_flags[@]}" tests/linking/main.c "$other" "$1" -lpthread -ldl -lm -o "$program"
    "$program"
}

# claims_only_exports ARCHIVE: fails if our object has another symbol that could clash.
claims_only_exports() {
    local claimed
    claimed=$(rust_tool llvm-nm --no-llvm-bc --quiet --print-file-name --extern-only --defined-only --no-weak "$1" |
        awk '$1 ~ /:tickline[-.]/ { print $NF }' | sed 's/^_tl_/tl_/' | sort)
    diff <(echo "$claimed") <(declared_exports) || fail "the strong symbols of $1 are not the header's"
}
