#!/usr/bin/env bash
# The demo holds its bounds on 100 seeds of the link, in virtual time.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"

scripts/demo --virtual >/dev/null
failed=()
for seed in {1..100}; do
    if ! report=$("$target_dir/c/demo" --virtual --seed "$seed"); then
        printf 'seed %s:\n%s\n' "$seed" "$report" >&2
        failed+=("$seed")
    fi
done
((${#failed[@]} == 0)) || fail "the demo broke its bounds with the seeds ${failed[*]}"
echo "the demo held its bounds on 100 seeds of 100"
