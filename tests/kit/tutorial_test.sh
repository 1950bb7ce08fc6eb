#!/usr/bin/env bash
# Runs the tutorial's commands as they stand, but for the time that it trains and searches.
source "$(dirname "$0")/../support/script.sh"
needs cmake make c++ patch

awk '/^```/ { on = ($0 == "```sh"); next } on' "$source_folder/docs/tutorial.md" |
    sed -E 's/--time 60/--set rounds=1 --set duels=3 --set epochs=1 --set samples=2000/;
        s/^time = 1$/time = 0.02/' >commands.sh
PREFIX=$prefix bash -euo pipefail commands.sh >output 2>&1 || fail "$(cat output)"

expect '11 passed, 1 skipped, 0 failed' cat output
expect 'Wrote student.safetensors' cat output
expect 'is first of 4 solvers|tie' cat output
expect '"student"' cat report.html

awk '/^```/ { on = ($0 == "```sh"); next } on' "$source_folder/docs/two-objectives.md" >commands.sh
PREFIX=$prefix bash -euo pipefail commands.sh >output 2>&1 || fail "$(cat output)"
expect '^8$' grep -c . order.txt
# Trying all orders gives a front of 23 points.
expect '^23 points' cat output
