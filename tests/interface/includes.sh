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
# Inline helpers that need only the public headers, so that a user could have written them too.
helpers='core/base/(label|maths|sized|wall)'
for helper in core/base/{label,maths,sized}.h; do # wall.h includes nothing
    may_include "$helper" 'nothing private' "$base"
done
may_include bvh 'bvh/|core/base/' "$world|embree" # for the values that they define
may_include core/world 'bvh/|core/(base|world)/' "$world"
may_include core/query 'bvh/|core/(base|world|query)/' "$world|query"
may_include core/shot 'bvh/|core/(base|world|query|shot)/' "$world|query|shot"
may_include core/capture 'bvh/|core/(base|world|query|visibility|capture)/' "$world|query|shot|visibility|capture"
may_include core/visibility 'bvh/|core/(base|world|query|visibility)/' "$world|query|visibility"
may_include core/combat "core/combat/|$helpers" '[a-z_]*'
may_include core/rig "core/rig/|$helpers" "$world|rig"
may_include core/view "core/view/|$helpers" "$world|query|view"
may_include core/sim 'core/sim/|core/capture/names' '[a-z_]*'
may_include core/cli 'core/(sim|cli)/|core/capture/names' '[a-z_]*'
may_include core/include 'nothing private' '[a-z_]*'
may_include docs/examples 'docs/examples/|[a-z_]+' '[a-z_]*'
may_include bench 'bench/|core/sim/|bvh/embree/api' '[a-z_]*'
expect_equal "tests that include the command's code, but are not its own" \
    "$(grep -rlE '# *include *"(core|tests)/cli/' tests --include='*.[ch]' --exclude-dir=cli || true)" ""

# edges FOLDER...: a line "file header" for each private include.
edges() {
    grep -rEo '^ *# *include *"[^"]+"' "$@" --include='*.[ch]' --include='*.inl' --include='*.cpp' |
        sed -E 's/:[^"]*"/ /; s/"$//'
}

# circles PATTERN: those among the edges on standard input, with PATTERN cut from each path's end.
circles() {
    sed -E "s#$1( |\$)#\1#g" | { tsort >/dev/null || true; } 2>&1
}

# A module is a source file with the header of the same name.
module='\.[a-z]+'
folder='/[^/ ]+'

[[ $(circles "$module" <<<$'x/a.c x/b.h\nx/b.h x/a.h') ]] || fail "a circle of modules went unseen"
[[ $(circles "$folder" <<<$'x/a.c y/b.h\ny/c.c x/d.h') ]] || fail "a circle of folders went unseen"

found=$(edges bvh core/{base,world,query,shot,capture,visibility,combat,rig,view,sim,cli} bench tests)
expect_equal "circles of modules" "$(circles "$module" <<<"$found")" ""
expect_equal "circles of folders" "$(circles "$folder" <<<"$found")" ""
