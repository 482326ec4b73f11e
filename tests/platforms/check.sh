#!/usr/bin/env bash
# check.sh [PLATFORM...]
# Builds the golden match for each platform, runs it there, and compares its hashes with golden.txt.
# For clang-cl, whose programs cannot run here, it checks the compiler's output instead.
set -euo pipefail
cd "$(dirname "$0")/../.."
source cmake/packages.sh

all=(gcc-O0 gcc-O3 clang-O0 clang-O3 fast-math no-avx avx512 aarch64 ppc64le windows clang-cl)
builds=$PWD/build-platforms
mapfile -t hashes <tests/platforms/golden.txt

# build NAME C_FLAGS [CMAKE OPTIONS]; also sets $golden to the program.
build() {
    golden=$builds/$1/golden
    cmake -S tests/platforms/embedded -B "$builds/$1" -G Ninja --log-level=WARNING \
        -DCMAKE_C_FLAGS="$2" -DRAYSALVO_WERROR=ON "${@:3}" --no-warn-unused-cli >/dev/null
    cmake --build "$builds/$1" --target golden -- --quiet
}

# play ISA BEST [EMULATOR...]: the match must have been played on ISA, and BEST be the default.
# Kernels that were left out of a build would otherwise pass unseen.
play() {
    "${@:3}" "$golden" "${hashes[@]}" | tee "$golden.log"
    grep -q "^${hashes[*]} $1 " "$golden.log" || { say "the match was not played on $1" && exit 1; }
    grep -qx "the best here is $2" "$golden.log" || { say "the best should be $2" && exit 1; }
}

# test_engine NAME ISA: the engine's own tests, on that instruction set alone.
test_engine() {
    cmake --build "$builds/$1" --target tests_{geometry,world,query,shot} -- --quiet
    RAYSALVO_TEST_ISA=$2 ctest --test-dir "$builds/$1/raysalvo" -L '^(geometry|world|query|shot)$' \
        --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-1}" --output-on-failure --no-tests=error --timeout 600
}

run_under_wine() {
    local status=0
    export WINEPREFIX=$builds/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=
    wine "$golden.exe" "${hashes[@]}" || status=$?
    wineserver --wait
    return $status
}

check() {
    case $1 in
    gcc-O[03] | clang-O[03])
        need "${1%-*}"
        build "$1" "-${1#*-}" -DCMAKE_C_COMPILER="${1%-*}"
        "$golden" "${hashes[@]}"
        ;;
    fast-math)
        # As an engine might embed the library: its own flags must change nothing.
        build "$1" "-O2 -ffast-math -march=native" -DCMAKE_C_COMPILER=gcc
        "$golden" "${hashes[@]}"
        ;;
    no-avx)
        need qemu-user
        build gcc-O3 -O3 -DCMAKE_C_COMPILER=gcc
        play sse sse qemu-x86_64 -cpu Nehalem
        play scalar scalar qemu-x86_64 -cpu Opteron_G1
        ;;
    avx512)
        # Few machines have it, and qemu does not emulate it.
        need libsimde-dev pkg-config libcmocka-dev libenet-dev
        build "$1" -O2 -DCMAKE_C_COMPILER=gcc -DRAYSALVO_EMULATE_AVX512=ON -DRAYSALVO_BUILD_TESTS=ON
        play avx512 avx512
        test_engine "$1" avx512
        ;;
    aarch64)
        need qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
        build "$1" -O2 --toolchain "$PWD/cmake/toolchains/aarch64-linux.cmake" \
            -DCMAKE_EXE_LINKER_FLAGS=-static
        play neon neon qemu-aarch64
        ;;
    ppc64le)
        # It stands for the CPUs that have no kernels of their own.
        need qemu-user gcc-powerpc64le-linux-gnu libc6-dev-ppc64el-cross
        build "$1" -O2 --toolchain "$PWD/cmake/toolchains/ppc64le-linux.cmake" \
            -DCMAKE_EXE_LINKER_FLAGS=-static
        play scalar scalar qemu-ppc64le
        ;;
    windows)
        need gcc-mingw-w64-x86-64-win32 wine wine64
        build "$1" -O2 --toolchain "$PWD/cmake/toolchains/mingw-w64.cmake" -DRAYSALVO_BUILD_SHARED=ON
        run_under_wine
        ;;
    clang-cl)
        need clang llvm mingw-w64-x86-64-dev
        bash tests/platforms/clang_cl.sh "$builds/$1"
        ;;
    *)
        say "there is no platform $1, only: ${all[*]}"
        exit 2
        ;;
    esac
}

need gcc libc6-dev cmake ninja-build
(($#)) || set -- "${all[@]}"
for platform; do
    echo "== $platform"
    check "$platform"
done
echo "Passed: $*"
