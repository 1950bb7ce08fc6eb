#!/usr/bin/env bash
# An emulated Core 2 has neither SSE4 nor AVX of any kind, and faults on any such instruction.
source "$(dirname "$0")/../support/script.sh"
needs qemu-x86_64

old() { qemu-x86_64 -cpu core2duo "$prefix/bin/journeyman" "$@" 2>errors || fail "$(cat errors)"; }
result() { grep -o '"solutions":.*'; }

expect 'vectors: sse2' old --version
for domain in cvrp vrptw tsp motsp maxsat binpacking flowshop qap knapsack maxcut; do
    journeyman generate $domain --size 30 --out instance
    solve=(solve instance --domain "$domain" --steps 300 --json)
    [[ $(old "${solve[@]}" | result) == "$(journeyman "${solve[@]}" | result)" ]] || fail "$domain differs"
done
journeyman generate mocvrp --size 10 --out instance
expect '"objectives"' old solve instance --domain mocvrp --solver cnh --set preferences=3 --json
