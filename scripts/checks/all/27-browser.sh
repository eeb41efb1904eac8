#!/usr/bin/env bash
# The playground in Chromium. It leaves screenshots in target/playground.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"
# shellcheck source=scripts/lib/playground.sh
source scripts/lib/playground.sh

use_chromium
export PLAYGROUND_PAGE=$target_dir/playground/playground.html
scripts/playground "$PLAYGROUND_PAGE"
node --test --test-reporter spec playground/tests/browser.js
