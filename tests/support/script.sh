# shellcheck shell=bash
# For tests that are scripts: any failed command fails the test, and $work is an empty folder
# outside the checkout.
set -euo pipefail
export LC_ALL=C

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    printf 'FAILED: %s\n' "$*" >&2
    exit 1
}

# expect_equal WHAT ACTUAL EXPECTED
expect_equal() {
    diff <(echo "$3") <(echo "$2") >&2 || fail "$1 (< expected, > actual)"
}

# The shared libraries that a program or a library names, one a line.
needed_by() { readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | sort; }

expect_only_the_c_library() {
    expect_equal "what $1 needs beside libc and libm" \
        "$(needed_by "$1" | grep -Ev '^(libc|libm|ld-linux.*)\.so')" ""
}
