#!/usr/bin/env bash
# The Unity package, its examples and the sample, played headless against a stand-in for UnityEngine.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../lib/common.sh"
# shellcheck source=scripts/lib/dotnet.sh
source scripts/lib/dotnet.sh

scripts/unity-meta --check
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
grep -qF "\"version\": \"$version\"" bindings/csharp/package.json ||
    fail "bindings/csharp/package.json must have the crate's version, $version"

need_dotnet
build_library
out=$target_dir/unity

"$dotnet_root/dotnet" format whitespace --folder --verify-no-changes \
    --include bindings/csharp/{Unity,Bridges,Samples~}/ unity-sample/Assets/ examples/unity/ tests/unity/

# In 2018.3 the components must compile to nothing, so this build gets no engine to refer to.
compile_csharp netstandard2.0 "$out/2018/Tickline.dll" -define:'UNITY_2018_3_OR_NEWER;UNITY_EDITOR' \
    -recurse:bindings/csharp/{Runtime,Unity,Bridges}/'*.cs'

unity=(-define:'UNITY_2021_2_OR_NEWER;UNITY_2021_3_OR_NEWER')
analyzers=("$dotnet_root"/sdk/*/Sdks/Microsoft.NET.Sdk/analyzers)
# Unity gives assemblies their version (CA1016), and a behaviour ends in OnDestroy, not Dispose (CA1001).
scripts=(
    "${unity[@]}" -unsafe- -r:"$out/UnityEngine.dll" -r:"$out/Tickline.Runtime.dll"
    -nowarn:'CA1016;CA1001' -analyzerconfig:.editorconfig
    -analyzerconfig:"${analyzers[0]}/build/config/analysislevel_8_recommended.globalconfig"
    -analyzer:"${analyzers[0]}"/Microsoft.CodeAnalysis{,.CSharp}.NetAnalyzers.dll
)
layer=(-r:"$out/Tickline.Unity.dll")

# One assembly for each that Unity would make, so that none sees another's internals.
compile_csharp netstandard2.1 "$out/UnityEngine.dll" tests/unity/StandIn/*.cs
compile_wrapper netstandard2.1 "$out" "${unity[@]}"
compile_csharp netstandard2.1 "$out/Tickline.Unity.dll" "${scripts[@]}" -define:UNITY_EDITOR \
    -doc:"$out/Tickline.Unity.xml" -recurse:'bindings/csharp/Unity/*.cs'
compile_csharp netstandard2.1 "$out/Tickline.Bridges.dll" "${scripts[@]}" "${layer[@]}" \
    -define:'MIRROR_89_OR_NEWER;TICKLINE_NETCODE' -doc:"$out/Tickline.Bridges.xml" bindings/csharp/Bridges/*/*.cs
# The examples are in no namespace (CA1050), like any script that Unity creates.
compile_csharp netstandard2.1 "$out/Assembly-CSharp.dll" "${scripts[@]}" "${layer[@]}" -nowarn:CA1050 \
    unity-sample/Assets/Scripts/*.cs bindings/csharp/Samples~/*/*.cs examples/unity/*.cs tests/unity/Released/*.cs
compile_csharp netstandard2.1 "$out/tests.exe" "${layer[@]}" \
    -r:"$out"/{UnityEngine,Tickline.Runtime,Tickline.Bridges,Assembly-CSharp}.dll \
    tests/csharp/Harness/*.cs tests/unity/Tests/*.cs

for runtime in "${csharp_runtimes[@]}"; do
    echo "on $runtime:"
    run_csharp "$runtime" "$out/tests.exe"
    library_dir=$out/2018 run_csharp "$runtime" "$out/tests.exe" --no-library ||
        fail "on $runtime, a missing native library was not reported"
done
