# shellcheck shell=bash
# Lists public APIs, one fact a line. Source it after common.sh and dotnet.sh.

api_tools=$PWD/tests/compat/api/tools
api_dir=${target_dir:?}/api

# Builds the listers into $api_dir.
need_api_tools() {
    need python3
    need clang++ clang
    mkdir -p "$api_dir"
    # The JSON is unstable. Unlocked for all of cargo, it would rebuild the dependencies.
    printf '#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n' >"$api_dir/rustdoc"
    chmod +x "$api_dir/rustdoc"
    compile_csharp net8.0 "$api_dir/list.exe" "$api_tools/ListApi.cs"
}

# lost_facts BASELINE PRESENT: what the baseline has and the other lacks. Protected may become public.
lost_facts() {
    LC_ALL=C comm -23 <(LC_ALL=C sort -u "$1") <(sed 'p; s/^/protected /' "$2" | LC_ALL=C sort -u)
}

# list_cpp NAME CLANG_ARGUMENT...: the declarations that have NAME in theirs.
list_cpp() {
    clang++ -std=c++20 -fsyntax-only -Xclang -ast-dump=json -Xclang -ast-dump-filter="$1" -x c++ "${@:2}" |
        python3 "$api_tools/cpp.py"
}

list_blueprints() {
    PYTHONPATH=tests/unreal/tools python3 "$api_tools/blueprints.py" "$@"
}

list_assembly() {
    run_csharp dotnet "$api_dir/list.exe" "$1"
}

# The rest list one API each, of the checkout in the working directory.

api_of_rust() {
    RUSTDOC=$api_dir/rustdoc cargo rustdoc --locked --quiet --lib --target-dir "$target_dir" \
        -- -Zunstable-options --output-format json
    python3 "$api_tools/rust.py" "$target_dir/doc/tickline.json"
}

api_of_cpp() {
    printf '#include "%s"\n' bindings/cpp/include/{,tickline/}*.hpp | list_cpp tickline -I. -Iinclude -
    printf 'header %s\n' bindings/cpp/include/tickline/*.hpp
}

build_runtime_assembly() {
    compile_csharp netstandard2.1 "$api_dir/Tickline.Runtime.dll" -recurse:'bindings/csharp/Runtime/*.cs' >&2
}

api_of_csharp() {
    build_runtime_assembly
    list_assembly "$api_dir/Tickline.Runtime.dll"
}

api_of_unity() {
    build_runtime_assembly
    compile_csharp netstandard2.1 "$api_dir/UnityEngine.dll" -recurse:'tests/unity/StandIn/*.cs' >&2
    compile_csharp netstandard2.1 "$api_dir/Tickline.Unity.dll" -recurse:'bindings/csharp/Unity/*.cs' \
        bindings/csharp/Bridges/*/*.cs -define:'MIRROR_89_OR_NEWER;TICKLINE_NETCODE' \
        -define:'UNITY_2021_2_OR_NEWER;UNITY_2021_3_OR_NEWER' -r:"$api_dir"/{UnityEngine,Tickline.Runtime}.dll >&2
    list_assembly "$api_dir/Tickline.Unity.dll" | tee "$api_dir/classes.txt"
    # A scene names a component by its script's GUID, and a project may name an assembly so.
    local file
    while read -r file; do
        if [[ $file == *.asmdef ]] || grep -q "^base .*\.$(basename "$file" .cs): \w*Behaviour" "$api_dir/classes.txt"; then
            echo "asset ${file##*/} $(grep '^guid:' "$file.meta")"
        fi
    done < <(find bindings/csharp -name '*~' -prune -o -name '*.cs' -print -o -name '*.asmdef' -print)
}

api_of_unreal() {
    local public=unreal-sample/Plugins/Tickline/Source/Tickline/Public headers
    mapfile -t headers < <(find "$public" -name '*.h')
    mkdir -p "$api_dir/generated"
    python3 tests/unreal/tools/header_tool.py unreal-sample "$api_dir/generated" >&2
    printf '#include "%s"\n' "${headers[@]}" | list_cpp Tickline -DTICKLINE_API= \
        -I{.,include,bindings/cpp/include,tests/unreal/engine,"$api_dir/generated","$public"} -
    list_blueprints "${headers[@]}"
    printf 'header %s\n' "${headers[@]#"$public"/}"
}
