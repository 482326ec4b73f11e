#!/usr/bin/env bash
# The API reference lists each header's functions under that header, and no others. The compat
# tests show that those are the functions that the libraries export.
source tests/support/script.sh

declared_in() { sed -En 's/^(RSV_API|static inline)[^(]*\b(rsv_[a-z0-9_]*)\(.*/\2/p' "$1" | sort; }

# The names in the first column of the tables under a heading.
listed_under() {
    awk -F'|' -v heading="## $1" '/^## / { inside = $0 == heading } inside { print $2 }' docs/api.md |
        grep -o 'rsv_[a-z0-9_]*' | sort
}

for path in core/include/raysalvo/*.h; do
    header=${path##*/}
    expect_equal "the functions that docs/api.md lists under $header" \
        "$(listed_under "$header")" "$(declared_in "$path")"
done
