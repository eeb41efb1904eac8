#!/usr/bin/env bash
# The last commit, fetched by its git URL: as a game's CMake and Cargo dependency, and by `cargo install`.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../lib/common.sh"
# shellcheck source=scripts/lib/unpack.sh
source scripts/lib/unpack.sh

url=file://$PWD
commit=$(git rev-parse HEAD)
mkdir "$outside/game"
cp examples/c/{shooter.c,network.h} examples/shooter.rs "$outside/game"
cd "$outside"

cat >game/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.16)
project(game LANGUAGES C)
include(FetchContent)
FetchContent_Declare(tickline GIT_REPOSITORY "$url" GIT_TAG $commit)
FetchContent_MakeAvailable(tickline)
add_executable(game shooter.c)
target_link_libraries(game PRIVATE tickline::tickline m)
enable_testing()
add_test(NAME game COMMAND game)
END
build_with_cmake game

cat >game/Cargo.toml <<END
[package]
name = "game"
edition = "2024"

[[bin]]
name = "game"
path = "shooter.rs"

[dependencies]
bytemuck = { version = "1", features = ["derive"] }
tickline = { git = "$url", rev = "$commit", default-features = false }
END
cargo run --quiet --manifest-path game/Cargo.toml

cargo install --quiet --git "$url" --rev "$commit" --root lab tickline
lab/bin/tickline-lab tune --link wifi --seconds 20
grep -q '<svg' tickline-tune.html || fail "the installed lab wrote no page"
