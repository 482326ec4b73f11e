#!/usr/bin/env bash
# filter.sh RAYSALVO-BENCH
# A mistyped filter must not pass for a run in which nothing failed.
source tests/support/script.sh

"$1" --benchmark_list_tests --benchmark_filter='^build/arena/' >"$work/listed"
grep -q '^build/arena/native/' "$work/listed" || fail "a good filter selected nothing"

for filter in no-such-benchmark '('; do
    status=0
    "$1" --benchmark_filter="$filter" 2>"$work/errors" || status=$?
    expect_equal "the status for $filter" "$status" 2
    grep -q 'the filter matches no benchmark' "$work/errors" || fail "no message for $filter"
done
