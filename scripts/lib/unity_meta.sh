# shellcheck shell=bash
# Prints Unity's .meta files. A GUID follows from the path inside the package, so it never changes.

meta_header() {
    local digest
    digest=$(printf 'tickline/%s' "$1" | git hash-object --stdin)
    printf 'fileFormatVersion: 2\nguid: %s\n' "${digest:0:32}"
}

meta_footer() {
    printf '  %s: \n' userData assetBundleName assetBundleVariant
}

# importer_meta PATH IMPORTER [SETTING...]
importer_meta() {
    meta_header "$1"
    printf '%s:\n' "$2"
    printf '  %s\n' 'externalObjects: {}' "${@:3}"
    meta_footer
}

folder_meta() {
    importer_meta "$1" $'folderAsset: yes\nDefaultImporter'
}

text_meta() {
    importer_meta "$1" TextScriptImporter
}

# file_meta PATH: for a source file. A script's execution order is in its attribute.
file_meta() {
    case $1 in
    *.cs) importer_meta "$1" MonoImporter 'serializedVersion: 2' 'defaultReferences: []' 'executionOrder: 0' 'icon: {instanceID: 0}' ;;
    *.asmdef) importer_meta "$1" AssemblyDefinitionImporter ;;
    package.json) importer_meta "$1" PackageManifestImporter ;;
    *.md | *.txt | *.json) text_meta "$1" ;;
    *) importer_meta "$1" DefaultImporter ;;
    esac
}

# platform_entry TARGET ENABLED [SETTING...]
platform_entry() {
    printf '  - first:\n      %s\n    second:\n      enabled: %s\n      settings:' "$1" "$2"
    if (($# > 2)); then printf '\n        %s' "${@:3}"; else printf ' {}'; fi
    echo
}

# plugin_meta PATH TARGET CPU [EDITOR_OS]: a library for one player, and for that system's editor.
plugin_meta() {
    meta_header "$1"
    echo PluginImporter:
    printf '  %s\n' 'externalObjects: {}' 'serializedVersion: 2' 'iconMap: {}' 'executionOrder: {}' \
        'defineConstraints: []' 'isPreloaded: 0' 'isOverridable: 0' 'isExplicitlyReferenced: 0' \
        'validateReferences: 1' platformData:
    platform_entry "Any: " 0
    if (($# > 3)); then
        platform_entry "Editor: Editor" 1 "CPU: $3" "DefaultValueInitialized: true" "OS: $4"
    else
        platform_entry "Editor: Editor" 0 "DefaultValueInitialized: true"
    fi
    case $2 in
    WebGL*) platform_entry "$2" 1 ;;
    Android*) platform_entry "$2" 1 "CPU: $3" "Is16KbAligned: true" ;;
    *) platform_entry "$2" 1 "CPU: $3" ;;
    esac
    meta_footer
}
