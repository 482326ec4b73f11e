#!/usr/bin/env bash
# command.sh RAYSALVO-WORST
# A name picks its situations, and a mistyped one must not pass for a run.
source tests/support/script.sh

expect_equal "the situations under far" "$("$1" far --list | xargs)" "far/hand:1e8 far/sight:1e7"

"$1" terrain/grenade >"$work/rows"
expect_equal "rows of figures" "$(grep -cE '^[^ ]+( +[0-9]+\.[0-9]+){4} ' "$work/rows")" 1

status=0
"$1" no-such-situation 2>"$work/errors" || status=$?
expect_equal "the status for an unknown name" "$status" 2
grep -q 'no-such-situation' "$work/errors" || fail "the message does not give the name"
