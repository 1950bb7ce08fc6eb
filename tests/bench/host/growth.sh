#!/usr/bin/env bash
# CPU time and peak memory at a usual size and at ten times that, as a Markdown table.
# Usage: growth.sh JOURNEYMAN
set -euo pipefail

journeyman=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Each of these prepares a job of the given size, and measures one command.
measure() { /usr/bin/time -f '%U %S %M' -o used "$journeyman" "$@" >/dev/null 2>messages || (($? == 1)); }
make_instance() { "$journeyman" generate "$1" --size "$2" --out instance >/dev/null; }

reading() { make_instance "$2" "$1" && measure solve instance --domain "$2" --steps 1; }
reading_a_table() {
    awk -v n="$1" 'BEGIN { print "name,lat,lon,demand"
        for (i = 0; i <= n; i++) printf "Stop %d,%.5f,%.5f,%d\n", i, 52 + rand(), 13 + rand(), i ? 1 + i % 9 : 0 }' >stops.csv
    measure solve stops.csv --domain cvrp --set capacity=100 --steps 1 --out routes.csv --plot routes.html
}
solving() { make_instance "$2" "$1" && measure solve instance --domain "$2" --steps $((10 * $1)); }
recording() {
    rm -f journeyman.db*
    make_instance ovrp 100
    measure solve instance --set heuristics=classic --solver fsils --steps "$1" --record
}
training() { recording "$1" && measure train mix --out model; }
imitating() {
    recording 1000000
    measure train apprentice --set design=paper --set samples="$1" --set folds=0 --set epochs=3 --out model
}
reporting() {
    rm -f journeyman.db*
    printf '%s\n' 'steps = 100' 'seeds = 5' 'solvers = [{ solver = "anneal" }, { solver = "fsils" }]' \
        "instances = [{ domain = 'cvrp', generate = { size = 50, seeds = $(($1 / 10)) } }]" >plan.toml
    "$journeyman" experiment plan.toml >/dev/null
    measure report --out report.html
}

# row TITLE SIZE JOB [DOMAIN]
row() {
    local size
    for size in "$2" $((10 * $2)); do
        "$3" "$size" "${@:4}"
        tail -n 1 used
    done | awk -v title="$1" -v size="$2" '{ time[NR] = $1 + $2; memory[NR] = $3 / 1024 }
        END { printf "| %s | %d | %.2f s, %.0f MB | %.2f s, %.0f MB |\n", title, size, time[1], memory[1], time[2], memory[2] }'
}

printf '%s\n' '| Job | Size | At that size | At ten times that |' '|---|---|---|---|'
row 'Reading a table of stops, and drawing routes' 10000 reading_a_table
for job in cvrp:10000 vrptw:1000 tsp:10000 maxsat:5000 binpacking:5000 flowshop:100; do
    row "Reading and a first solution, ${job%:*}" "${job#*:}" reading "${job%:*}"
done
for domain in cvrp vrptw tsp; do
    row "Ten steps for each node, $domain" 1000 solving "$domain"
done
row 'Recording steps' 100000 recording
row 'Training `mix` on steps' 100000 training
row "Training the paper's design on samples" 20000 imitating
row 'Reporting on runs' 200 reporting
