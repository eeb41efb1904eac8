# shellcheck shell=bash
# The playground's tools. Source it after common.sh.

export PATH=$PWD/playground/node_modules/.bin:$PATH

# Installs the packages of playground/package-lock.json, unless they are there.
use_node_packages() {
    need npm nodejs npm
    local installed=playground/node_modules/.installed
    cmp -s playground/package-lock.json $installed && return
    npm ci --prefix playground --ignore-scripts --no-audit --no-fund --loglevel error >&2
    cp playground/package-lock.json $installed
}

# Names the browser that playground/tools/browser.js starts.
use_chromium() {
    [[ -n ${CHROMIUM:-} ]] && return
    need chromium
    CHROMIUM=$(command -v chromium)
    export CHROMIUM
}
