#!/usr/bin/env bash
# Runs a short demonstration in two folders. Usage: demo_test.sh DEMO JOURNEYMAN
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
work="$scratch/a folder"

expect() { grep -Eq "$1" <<<"$first" || { printf '%s\nMissing: %s\n' "$first" "$1" && exit 1; }; }

first=$("$1" "$2" "$work" --steps 1000 --seeds 1)
expect '^record: 6 runs: 6 finished'
expect '^train: 1 model: 1 trained'
expect '^test: 32 runs: 32 finished'
expect 'on unseen instances: .* on 8 instances'
expect 'control Shipped model|Trained here and Shipped model tie'
expect 'This training learned from adaphh, mshh on 3 instances'
expect 'with two lengths: .* on a100\+b100'
grep -q '"confusion":\[\[' "$work/report.html"
if grep -q '"kind":"training"' "$work/report.html"; then
    echo "The apprentice has seen a test instance." && exit 1
fi

# The second folder has a user's run and model under the demonstration's names.
other=$scratch/other
mkdir "$other"
echo mine >"$other/student.safetensors"
"$2" solve "$(dirname "$1")/examples/tsp/uniform200.tsp" --steps 10 --db "$other/demo.db" >/dev/null
second=$("$1" "$2" "$other" --steps 1000 --seeds 1)
grep -qx mine "$other"/student-*.safetensors
grep -q uniform200 <<<"$("$2" runs list --db "$other/demo.db")"
without_seconds() { sed -E 's/ +[0-9]+\.[0-9]+ +1000$//; /^(Open|Runs outside plans:) /d' <<<"$1"; }
diff <(without_seconds "$first") <(without_seconds "$second")
cmp "$work/student.safetensors" "$other/student.safetensors"
