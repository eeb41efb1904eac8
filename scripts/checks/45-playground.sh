#!/usr/bin/env bash
# The playground's formatters, linters and type checker, and its game without a browser.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../lib/common.sh"
# shellcheck source=scripts/lib/playground.sh
source scripts/lib/playground.sh

use_node_packages
(cd playground && biome ci --error-on-warnings --colors off && tsc)

cargo fmt --check --package tickline-playground
# With the whole workspace, the library keeps the features with which the other checks built it.
cargo clippy --locked --quiet --workspace --lib --test playground -- -D warnings
cargo test --locked --quiet --workspace --test playground
