#!/usr/bin/env bash
# CPU nanoseconds for a step in which neither the domain nor the solver does any work.
# Usage: ./dev build bridge_bench && tests/bench/java/call_cost.sh [SECONDS]
set -euo pipefail

build=$(realpath "$(dirname "$0")/../../../build")
seconds=${1:-1}
export JOURNEYMAN_PLUGIN_PATH=$build/tests/bench/java
jar=$JOURNEYMAN_PLUGIN_PATH/idle.jar
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
printf 'classpath = "%s"\nclass = "Idle"\ninstance = 0\n' "$jar" >"$scratch/idle.toml"

measure() {
    "$build/bin/journeyman" solve "$scratch/idle.toml" --time "$seconds" --clock cpu --json "${@:2}" |
        sed -E 's/.*"seconds":([0-9.]+),"steps":([0-9]+).*/\1 \2/' |
        awk -v label="$1" '{ printf "%-58s %4.0f ns\n", label, $1 / $2 * 1e9 }'
}

java=(--domain empty --solver java --set "classpath=$jar")
measure "Our solver on our domain" --domain empty --solver simple
measure "Our solver on a Java domain" --domain java --solver simple
measure "A Java solver on our domain" "${java[@]}" --set 'class=Idle$Caller'
measure "The same, with hasTimeExpired and copySolution in each step" "${java[@]}" --set 'class=Idle$Walker'
