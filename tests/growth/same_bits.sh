#!/usr/bin/env bash
# same_bits.sh BUILD_FOLDER
# The program in calls/ prints all that the library gives it. That is the same whether or not the
# library's structs are longer than the program's.
source tests/support/script.sh
built=$1

while read -r struct; do
    grep -qw "$struct" tests/growth/calls/*.c || fail "tests/growth/calls/ never passes a $struct"
done < <(sed -n 's/^GROWABLE(\(.*\))$/\1/p' "$built/current/structs.inl")

# expect_same HEADERS_on_LIBRARY HEADERS_on_LIBRARY
expect_same() {
    local program
    for program; do
        "$built/calls_$program" >"$work/$program" || fail "calls_$program"
    done
    diff "$work/$1" "$work/$2" | head -n 10 >&2 || fail "calls_$2 differs from calls_$1"
}

expect_same released_on_normal released_on_padded
expect_same current_on_normal current_on_padded
# A library that had not grown would refuse this one's every struct.
expect_same current_on_normal padded_on_padded
