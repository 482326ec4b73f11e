#!/usr/bin/env bash
# unpacked.sh TGZ|DEB BUILD_FOLDER HAS_EMBREE
# Makes a package, unpacks it somewhere else, and uses it as a user would.
source tests/support/script.sh
generator=$1 build=$2 has_embree=$3

cp -R docs/examples/quickstart tests/package/libraries "$work"
cd "$work"
cpack --config "$build/CPackConfig.cmake" -G "$generator" -B made
prefix=$work/unpacked/usr
mkdir -p "$prefix"
if [[ $generator == DEB ]]; then
    dpkg-deb --extract made/raysalvo_*.deb unpacked
    [[ $(dpkg-deb --field made/raysalvo_*.deb Depends) == *libjansson* ]] ||
        fail "the package does not depend on what the command links"
else
    tar -xf made/raysalvo-*.tar.gz -C "$prefix" --strip-components=1
fi
rm -rf made
if grep -rlF "$OLDPWD" "$prefix" --include='*.cmake' --include='*.pc'; then
    fail "these files point into the checkout"
fi

expect_hit() { expect_equal "the output of $1" "$("$1")" "hit at (0.45, 1.70, 19.85)"; }

echo "-- the quickstart, through find_package"
cmake -S quickstart -B quickstart/build -DCMAKE_PREFIX_PATH="$prefix"
grep -qF "raysalvo_DIR:PATH=$prefix" quickstart/build/CMakeCache.txt || fail "found another copy"
cmake --build quickstart/build
expect_hit quickstart/build/quickstart
expect_only_the_c_library quickstart/build/quickstart

echo "-- the other libraries, through find_package"
cmake -S libraries -B libraries/build -DCMAKE_PREFIX_PATH="$prefix" -DHAS_EMBREE="$has_embree"
cmake --build libraries/build
expect_hit libraries/build/shared
if ((has_embree)); then
    libraries/build/embree
    libraries/build/embree_shared
fi

echo "-- the shared libraries, through pkg-config"
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name raysalvo.pc)")
export PKG_CONFIG_PATH
compile_with() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs "$1")
    "$CC" "$2" "${flags[@]}" -Wl,-rpath,"$(pkg-config --variable=libdir "$1")" -o "$1-client"
}
compile_with raysalvo quickstart/quickstart.c
expect_hit ./raysalvo-client
[[ $(needed_by raysalvo-client) == *libraysalvo.so.1* ]] || fail "the SONAME is not libraysalvo.so.1"
if ((has_embree)); then
    compile_with raysalvo-embree libraries/embree.c
    ./raysalvo-embree-client
fi

echo "-- the command, from a folder that has nothing"
mkdir elsewhere
cd elsewhere
report=$("$prefix/bin/raysalvo" simulate --players 20 --shots-per-tick 10 --ticks 5 --json)
[[ $report =~ \"shots\":\ *50[,}] ]] || fail "simulate did not fire 50 shots: $report"
