#!/usr/bin/env bash
# Includes point one way, and the layers above the shots use only what a user could.
source tests/support/script.sh

# may_include FOLDER PRIVATE PUBLIC: patterns for the private folders and the public headers.
may_include() {
    local found
    found=$(grep -rE '^ *# *include *("|<(raysalvo|core|bvh)/)' "$1" --include='*.[ch]' --include='*.inl') ||
        fail "$1 has no sources"
    expect_equal "includes that $1 may not have" \
        "$(grep -Ev "include *(\"($2)[a-z0-9_/]*\.(h|inl)\"|<raysalvo/($3)\.h>)" <<<"$found")" ""
}

base='base|toolkit'
world="$base|mesh|world"
may_include core/base 'core/base/' "$base"
may_include core/base/sized.h 'nothing private' "$base" # so a user could have written it
may_include bvh 'bvh/|core/base/' "$world|embree" # for the values that they define
may_include core/world 'bvh/|core/(base|world)/' "$world"
may_include core/query 'bvh/|core/(base|world|query)/' "$world|query"
may_include core/shot 'bvh/|core/(base|world|query|shot)/' "$world|query|shot"
may_include core/capture 'bvh/|core/(base|world|query|capture)/' "$world|query|shot|capture"
may_include core/combat 'core/combat/|core/base/sized' '[a-z_]*'
may_include core/rig 'core/rig/|core/base/sized' '[a-z_]*'
may_include core/cli 'core/cli/' '[a-z_]*'
may_include core/include 'nothing private' '[a-z_]*'
may_include docs/examples 'docs/examples/|[a-z_]+' '[a-z_]*'
