#!/usr/bin/env bash
# run.sh TESTS.js COMMAND: tests of the pages that COMMAND writes, in headless Chromium.
source tests/support/script.sh

lacking() {
    [[ -z ${CI:-} ]] || fail "the pages cannot be tested without $1"
    echo "skipped for lack of $1"
    exit 77
}

chromium=$(type -P chromium || type -P chromium-browser || type -P google-chrome) || lacking Chromium
node -e 'require("node:test").after.name' 2>/dev/null || lacking "Node.js 18.8 or later"

tests=$PWD/tests/pages/$1
cd "$work"
CHROMIUM=$chromium RAYSALVO=$2 node "$tests"
