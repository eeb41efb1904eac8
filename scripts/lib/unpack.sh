# shellcheck shell=bash
# For the checks that use the packages as a user does. Source it after common.sh.

# A folder outside the checkout, removed when the script ends.
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

# package_and_unpack host|all: gives $outside/{package,Tickline,sdk}, for Unity, Unreal and C.
package_and_unpack() {
    need unzip
    local options=()
    [[ $1 == host ]] || options=(--all)
    TICKLINE_DIST=$outside/dist scripts/package "${options[@]}" >/dev/null
    mkdir "$outside/sdk"
    tar -C "$outside" -xzf "$outside"/dist/tickline-unity-*.tgz
    tar -C "$outside/sdk" --strip-components=1 -xzf "$outside"/dist/tickline-sdk-*.tar.gz
    unzip -q -d "$outside" "$outside"/dist/tickline-unreal-*.zip

    local twins file
    twins=$(find "$outside" | sort --ignore-case | uniq --ignore-case --repeated)
    [[ -z $twins ]] || fail "on Windows and macOS these would overwrite another file: $twins"
    while read -r file; do
        [[ -f $file.meta ]] || fail "Unity would ignore ${file#"$outside"/}, which has no .meta file"
    done < <(find "$outside/package" -mindepth 1 -name '*~' -prune -o -not -name '*.meta' -print)

    local link
    while IFS=: read -r file link; do
        [[ -e ${file%/*}/${link#](} ]] || fail "${file#"$outside"/} links to ${link#](}, which is not packed"
    done < <(grep -roP --include='*.md' '\]\((?!https?:)[^)#]+' "$outside")
}

# build_with_cmake SOURCE [OPTION...]: configures, builds and tests a project.
build_with_cmake() {
    need cmake cmake make
    cmake -S "$1" -B "$1/build" --log-level=WARNING "${@:2}" >/dev/null
    cmake --build "$1/build" --parallel 2 >/dev/null
    (cd "$1/build" && ctest --no-tests=error --output-on-failure)
}
