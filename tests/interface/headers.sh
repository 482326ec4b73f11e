#!/usr/bin/env bash
# Each public header compiles alone, and twice over, as C99 and as C++11, without implicit padding.
source tests/support/script.sh

strict=(-fsyntax-only -Icore/include -pedantic -Wall -Wextra -Wconversion -Wshadow -Wpadded -Werror)
for path in core/include/raysalvo/*.h; do
    header=raysalvo/${path##*/}
    printf '#include <%s>\n' "$header" "$header" >"$work/alone"
    "$CC" -x c -std=c99 "${strict[@]}" "$work/alone"
    "$CC" -x c++ -std=c++11 "${strict[@]}" "$work/alone"
    if grep -q '^RSV_API' "$path" && ! grep -q '^extern "C"' "$path"; then
        fail "$header declares functions without C linkage"
    fi
done

expect_equal "the headers that <raysalvo/raysalvo.h> brings in" \
    "$("$CC" -MM -Icore/include -x c core/include/raysalvo/raysalvo.h | grep -o '[a-z_]*\.h' | sort -u)" \
    "$(find core/include/raysalvo -name '*.h' -not -name embree.h -printf '%f\n' | sort)"
