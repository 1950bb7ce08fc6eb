#!/usr/bin/env bash
# Runs the plan plans/demo.toml in a folder, or what is left of it, and writes its report there.
# Further arguments go to `journeyman experiment`, such as --steps 5000.
set -euo pipefail

if (($# < 2)); then
    echo "Usage: demo.sh JOURNEYMAN WORK_FOLDER [OPTION]..." >&2
    exit 2
fi
program=$(command -v -- "$1") || { echo "demo.sh: cannot run '$1'" >&2 && exit 2; }
program=$(realpath -- "$program")
plan=$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/plans/demo.toml

show_and_run() {
    printf '\n$ journeyman %s\n' "$*"
    "$program" "$@"
}

mkdir -p -- "$2"
cd -- "$2"

echo "Two experts are recorded, and the shipped apprentice is trained further for a few seconds."
echo "On unseen instances, only a lead over the untouched shipped model is a gain of this training."
echo "Then three solvers look for a Pareto front."
show_and_run experiment "$plan" --db demo.db --jobs "$(nproc)" "${@:3}"
show_and_run models show student.safetensors | sed -n 1,6p
show_and_run report --db demo.db --out report.html
printf '\nOpen %s in a browser. The runs and the model are beside it.\n' "$PWD/report.html"
