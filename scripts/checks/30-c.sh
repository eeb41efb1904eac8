#!/usr/bin/env bash
# The shipped library's exports and needs, then the C tests and examples under Valgrind.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../lib/common.sh"

need valgrind
need nm binutils
build_library
library=$library_dir/libtickline.so

exported=$(nm --dynamic --defined-only --format=just-symbols "$library" | sort)
diff <(echo "$exported") <(declared_exports) || fail "the library's exports are not the header's"

if readelf --dynamic "$library" | grep NEEDED | grep -vE 'lib(c|m|dl|pthread|gcc_s)\.so|ld-linux'; then
    fail "the library needs more than the system's C runtime"
fi

for source in tests/c/*.c examples/c/*.c; do
    program=$target_dir/c/${source%.c}
    compile_c "$program" "$source"
    echo "$source"
    valgrind --quiet --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=definite,indirect "$program"
done

# A whole game must stay short. Its schema, and the links that stand in for sockets, do not count.
glue=$(sed '/^\/\/ --- The schema/,/^\/\/ --- The server/d' examples/c/shooter.c | grep -cE '\b(tl|TL)_')
echo "both ends of the shooter name Tickline in $glue lines"
((glue > 0 && glue <= 30)) || fail "examples/c/shooter.c should name Tickline in at most 30 lines"
