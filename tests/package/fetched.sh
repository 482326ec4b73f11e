#!/usr/bin/env bash
# Embeds the library through FetchContent, and checks that it brings nothing else along.
source tests/support/script.sh

# A repository of the files as they are now, committed or not.
mkdir "$work/repository"
tar -c --exclude='./build*' --exclude=./.git . | tar -x -C "$work/repository"
cp -R tests/package/fetch "$work/game"
cp docs/examples/quickstart/quickstart.c "$work/game"
cd "$work"
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
export GIT_CONFIG_GLOBAL=/dev/null
git -C repository init -q --initial-branch=release
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid commit -qm Release

CXX=false cmake -S game -B build -DREPOSITORY="file://$work/repository"
cmake --build build
expect_equal "the output" "$(build/quickstart)" "hit at (0.45, 1.70, 19.85)"

expect_only_the_c_library build/quickstart
expect_equal "what was looked for" \
    "$(grep -Ei '^(CMAKE_CXX_COMPILER|PKG_CONFIG|(raysalvo_)?embree|assimp|jansson|cmocka)' build/CMakeCache.txt)" ""
expect_equal "what was built" \
    "$(find build/_deps/raysalvo-build -type f \( -name '*.a' -o -executable \) -printf '%f\n')" \
    libraysalvo.a
expect_equal "the game's build type" "$(grep ^CMAKE_BUILD_TYPE build/CMakeCache.txt)" \
    "CMAKE_BUILD_TYPE:STRING="
