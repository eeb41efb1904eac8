#!/usr/bin/env bash
# This machine's packages, used outside the checkout from C, C++ and C#.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../lib/common.sh"
# shellcheck source=scripts/lib/dotnet.sh
source scripts/lib/dotnet.sh
# shellcheck source=scripts/lib/linking.sh
source scripts/lib/linking.sh
# shellcheck source=scripts/lib/platforms.sh
source scripts/lib/platforms.sh
# shellcheck source=scripts/lib/unpack.sh
source scripts/lib/unpack.sh

need pkg-config
need g++
package_and_unpack host
platform=$(host_platform)
links_beside_rust "$outside/sdk/lib/$platform/libtickline.a" "$outside"
cd "$outside"
check_size "sdk/lib/$platform/libtickline.so"

for folder in sdk/bin package/Tools~ Tickline/Extras; do
    "$folder/$platform/tickline-lab" tune --link wifi --seconds 5 >/dev/null
done

read -ra flags <<<"$(PKG_CONFIG_PATH=sdk/lib/$platform/pkgconfig pkg-config --cflags --libs tickline)"
"${CC:-cc}" sdk/examples/c/shooter.c "${flags[@]}" -lm -o shared
LD_LIBRARY_PATH=sdk/lib/$platform ./shared
"${CC:-cc}" sdk/examples/c/shooter.c -Isdk/include "sdk/lib/$platform/libtickline.a" -lpthread -ldl -lm -o static
./static

build_with_cmake sdk/examples/cpp -DCMAKE_PREFIX_PATH="$outside/sdk"

compile_csharp netstandard2.1 game/game.exe -recurse:'package/Runtime/*.cs' -recurse:'sdk/examples/csharp/*.cs'
library_dir=package/Plugins/$platform run_csharp mono game/game.exe
