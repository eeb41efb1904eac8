#!/usr/bin/env bash
# Five minutes of each fuzz target.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"

scripts/fuzz
