#!/usr/bin/env bash
# Lays out several Embrees, and checks which one the build takes.
source tests/support/script.sh
unset Embree_ROOT

# prefix NAME MAJOR VERSION: enough of an Embree to be found.
prefix() {
    mkdir -p "$work/$1/include/embree$2" "$work/$1/lib"
    echo "#define RTC_VERSION_STRING \"$3\"" >"$work/$1/include/embree$2/rtcore_config.h"
    touch "$work/$1/lib/libembree$2.so"
}

# configure NAME OPTIONS...
configure() {
    cmake -S . -B "$work/build-$1" --log-level=WARNING -DRAYSALVO_BUILD_TESTS=OFF \
        -DRAYSALVO_BUILD_CLI=OFF -DRAYSALVO_BUILD_SHARED=OFF "${@:2}"
}

expect_found_in() {
    expect_equal "the Embree of build-$1" \
        "$(sed -n 's/^RAYSALVO_EMBREE_[A-Z]*:FILEPATH=//p' "$work/build-$1/CMakeCache.txt")" \
        "$work/$2/include/embree$3/rtcore_config.h"$'\n'"$work/$2/lib/libembree$3.so"
}

prefix chosen 3 3.13.1
prefix same 3 3.13.5
prefix later 4 4.3.0
rivals="-DCMAKE_PREFIX_PATH=$work/same;$work/later"

configure unasked "$rivals"
expect_found_in unasked later 4
configure option "$rivals" -DEmbree_ROOT="$work/chosen"
expect_found_in option chosen 3
Embree_ROOT=$work/chosen configure environment "$rivals"
expect_found_in environment chosen 3

echo "-- pkg-config leads the linker to an Embree outside the system's folders"
[[ " $(PKG_CONFIG_PATH=$work/build-option pkg-config --static --libs raysalvo-embree) " == \
    *" -L$work/chosen/lib -lembree3 "* ]] || fail "raysalvo-embree.pc has no -L for Embree"
