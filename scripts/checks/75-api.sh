#!/usr/bin/env bash
# The released APIs only grow, and the check of that tells breaks from additions.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../lib/common.sh"
# shellcheck source=scripts/lib/dotnet.sh
source scripts/lib/dotnet.sh
# shellcheck source=scripts/lib/api.sh
source scripts/lib/api.sh

pip_tools python-linters ruff==0.17.8 mypy==2.5.0
ruff format --no-cache --quiet --diff "$api_tools"
ruff check --no-cache --quiet "$api_tools"
MYPYPATH=tests/unreal/tools mypy --cache-dir "$target_dir/mypy" --no-error-summary --strict \
    --follow-imports=silent --untyped-calls-exclude=reflected "$api_tools"

scripts/api
samples=tests/compat/api/samples

# Each takes its sample, and `earlier` or `later`.
sample_of_rust() {
    "$api_dir/rustdoc" --edition 2024 --cfg "$2" -Zunstable-options --output-format json -o "$api_dir" "$1"
    python3 "$api_tools/rust.py" "$api_dir/sample.json"
}

sample_of_cpp() {
    list_cpp sample -D"${2^^}" "$1"
}

sample_of_csharp() {
    compile_csharp netstandard2.1 "$api_dir/Sample.dll" -define:"${2^^}" "$1" >&2
    list_assembly "$api_dir/Sample.dll"
}

sample_of_blueprints() {
    list_blueprints <(sed "s|.*// $2: ||" "$1")
}

lost_names() {
    { grep -oE '(lost_|Lost)\w+' "$1" || true; } | sort -u
}

for pair in rust:sample.rs cpp:sample.hpp csharp:Sample.cs blueprints:Blueprints.txt; do
    sample=$samples/${pair#*:}
    for version in earlier later; do
        "sample_of_${pair%:*}" "$sample" $version >"$api_dir/$version.txt"
    done
    lost_facts "$api_dir"/{earlier,later}.txt >"$api_dir/lost.txt"
    diff <(lost_names "$sample") <(lost_names "$api_dir/lost.txt") || fail "a break in $sample went unseen"
    ! grep -vE 'lost_|Lost' "$api_dir/lost.txt" || fail "an addition in $sample was taken for a break"
done
