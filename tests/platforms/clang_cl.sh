#!/usr/bin/env bash
# clang_cl.sh BUILD_FOLDER
# Builds the library with clang-cl, embedded under flags that invite it to fuse multiplies and adds,
# and reads the output for any that it did fuse. Nothing is run: that takes Microsoft's libraries.
source tests/support/script.sh
build=$1

mkdir -p "$build"
tools=$(dirname "$(realpath "$(command -v clang)")")
ln -sf "$tools/clang" "$build/clang-cl"
# clang-cl takes these before its own arguments.
export CL="/clang:-fgnuc-version=12 -imsvc /usr/x86_64-w64-mingw32/include"
CL+=" \"/FI$PWD/tests/platforms/mingw_for_clang_cl.h\""

count_fused() { "$tools/llvm-objdump" --disassemble "$@" | { grep -Ec '\bvfn?m(add|sub)' || true; }; }

# fused_in_sample FLAGS...
fused_in_sample() {
    "$build/clang-cl" /c /O2 /arch:AVX2 /fp:precise "$@" -I. -Icore/include "/Fo$work/sample.obj" \
        core/base/trigonometry.c
    count_fused "$work/sample.obj"
}

(($(fused_in_sample) > 0)) || fail "this clang-cl does not fuse by itself, so the check shows nothing"
expect_equal "what is fused under the pragma alone" "$(fused_in_sample "/FI$PWD/core/base/no_fusing.h")" 0

# With no launcher, since ccache misreads these command lines.
unset CMAKE_C_COMPILER_LAUNCHER
cmake -S tests/platforms/embedded -B "$build" -G Ninja --log-level=WARNING \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_C_COMPILER="$build/clang-cl" -DCMAKE_C_FLAGS="/arch:AVX2 /fp:fast" \
    -DCMAKE_AR="$tools/llvm-lib" -DCMAKE_RC_COMPILER="$tools/llvm-rc" \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY >/dev/null
cmake --build "$build" --target raysalvo -- --quiet

mapfile -t objects < <(ninja -C "$build" -t inputs raysalvo | grep '\.obj$')
((${#objects[@]})) || fail "the library has no objects"
cd "$build"
for object in "${objects[@]}"; do
    if [[ $object == *kernels_avx* ]]; then
        # These fuse on purpose where they cull. LLVM's code tells those from the compiler's own.
        command=$(ninja -t commands -s "$object")
        eval "${command/ -c / -c -Xclang -emit-llvm /Fo$work/kernels.ll }" >/dev/null
        grep -q 'fmul <8 x float>' "$work/kernels.ll" || fail "$object has no vector code"
        fused=$(grep -Ec 'llvm\.fmuladd|= f(mul|add|sub) [a-z ]*(contract|fast)' "$work/kernels.ll" || true)
    else
        fused=$(count_fused "$object")
    fi
    expect_equal "multiplies that clang-cl fused in $object" "$fused" 0
done
echo "clang-cl fused nothing in ${#objects[@]} objects"
