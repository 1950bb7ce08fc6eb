#!/usr/bin/env bash
# Runs the worked example's commands as they stand, but for the time that they search.
source "$(dirname "$0")/../../support/script.sh"

ln -s "$source_folder/share" share
awk '/^```/ { on = ($0 == "```sh"); next } on' "$source_folder/docs/fleets.md" |
    sed -E 's/--time [0-9.]+/--steps 20000/' >commands.sh
bash -euo pipefail commands.sh >output 2>&1 || fail "$(cat output)"

expect '^feasible: cost 27[7-9]' cat output
expect "Route . \(Ann\)" cat sheets.html
expect ",Ann's home,Ann," cat routes.csv
expect '^,,Cinema,,.*shift ends' cat routes.csv
