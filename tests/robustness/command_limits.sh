#!/bin/sh
# usage: command_limits.sh RAYSALVO
# With 4 GiB of memory, the command refuses what is past a limit, or past the memory, with a cause
# and an exit status. Five seconds of CPU time are the bound on "quickly": the files are sparse, and
# far too large to read in that time.
set -eu
raysalvo=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
failures=0

# refuses STATUS WORDS ARGUMENTS...
refuses() {
    expected=$1 words=$2 status=0
    shift 2
    # shellcheck disable=SC3045 # dash, bash and busybox all have these
    (ulimit -v 4194304 && ulimit -t 5 && exec "$raysalvo" "$@") >/dev/null 2>errors || status=$?
    if [ "$status" != "$expected" ] || ! grep -qF -- "$words" errors; then
        echo "raysalvo $*: expected status $expected and \"$words\", got $status and: $(cat errors)"
        failures=$((failures + 1))
    fi
}

scenario() { printf '{"format": 1, %s}' "$1" >scenario.json; }
repeat() { head -c "$1" /dev/zero | tr '\0' "$2"; }

truncate -s 64G huge.obj huge.glb huge.csv huge.json
refuses 1 "larger than the limit" inspect huge.obj
refuses 1 "larger than the limit" inspect huge.glb
refuses 1 "larger than the limit" simulate --shots huge.csv
refuses 1 "larger than the limit" trace huge.json
refuses 1 "larger than the limit" explain huge.json
refuses 1 "larger than the limit" trace /dev/zero

repeat 1000000 '[' >deep.json
refuses 1 "nested deeper than the limit" trace deep.json
repeat 1000000 ',' >wide.csv
refuses 1 "wide.csv" simulate --shots wide.csv

printf 'v 0 0 0\nv 1 0 0\nv 0 2e9 0\nf 1 2 3\n' >far.obj
refuses 1 "beyond the limit" inspect far.obj

ball='{"sphere": {"center": [0, 0, 0], "radius": 1}}'
scenario '"history": 4097, "bodies": [], "queries": []'
refuses 1 "4096" trace scenario.json
scenario "\"bodies\": [{\"name\": \"a\", \"hitboxes\": [$(repeat 256 x | sed "s/x/$ball, /g")$ball]}], \"queries\": []"
refuses 1 "256" trace scenario.json
scenario "\"bodies\": [{\"name\": \"a\", \"hitboxes\": [${ball%\}}, \"bone\": 4096}]}], \"queries\": []"
refuses 1 "bone" trace scenario.json

refuses 2 "--players takes" simulate --players 4000000000
refuses 2 "--shots-per-tick takes" simulate --shots-per-tick 4000000000
refuses 2 "--threads takes" simulate --threads 257

printf '%s_x,%s_y,%s_z,' hand hand hand muzzle muzzle muzzle camera camera camera >shot.csv
printf 'aim_x,aim_y,aim_z\n0,1,0,0,1,1,0,1,-2,0,0,1\n' >>shot.csv
refuses 1 "memory" simulate --shots shot.csv --players 250000 --hz 1000

[ "$failures" = 0 ]
