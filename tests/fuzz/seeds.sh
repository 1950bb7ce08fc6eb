#!/usr/bin/env bash
# Writes sound inputs for the fuzzer to start from, in a folder for each group of parsers. They come
# from the `journeyman` on PATH. Usage: seeds.sh FOLDER
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1"/{instances,solutions,tables,fronts,models,plans}
out=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
exec >/dev/null

# seed GROUP FIRST_LINE, with the content on standard input.
count=0
seed() { { echo "$2" && cat; } >"$out/$1/seed-$((++count))"; }

declare -A formats=([cvrp]='sol csv json geojson' [ovrp]=sol [vrptw]='sol csv' [mocvrp]=sol [tsp]='tour csv json'
    [motsp]=tour [maxsat]=sol [binpacking]=txt [flowshop]=txt [qap]=sln [knapsack]=sol [maxcut]=sol)
for domain in "${!formats[@]}"; do
    journeyman generate "$domain" --size 8 --out small
    seed instances "instance $domain small" <small
    for format in ${formats[$domain]}; do
        if [[ $domain == mo* ]]; then
            journeyman solve small --domain "$domain" --steps 50 --out front.json --out front.csv --out front.txt
            journeyman choose front.json --point 1 --out "best.$format"
            for front in front.*; do seed fronts "front $front" <"$front"; done
        else
            journeyman solve small --domain "$domain" --steps 200 --out "best.$format"
        fi
        seed solutions "solution $domain best.$format" <"best.$format"
        rm "best.$format"  # The next domain would refuse to replace it.
    done
done

book=$root/share/examples/contractors.xlsx
seed tables 'instance vrptw round.xlsx' <"$book"
for format in sol csv json geojson; do
    journeyman solve "$book" --domain vrptw --steps 2000 --out "round.$format"
    seed solutions "solution contractors round.$format" <"round.$format"
done
journeyman generate cvrp --size 8 --set kinds=2 --set depots=2 --set optional=0.5 --out fleet.vrp
seed instances 'instance cvrp fleet.vrp' <fleet.vrp

# The layouts that no generator writes. Each sample begins with a line of its group and first line.
awk -v out="$out" '/^=== / { file = out "/" $2 "/sample-" NR; sub(/^=== [a-z]+ /, "") }
    { sub(/^---$/, "\f"); print > file }' "$root/tests/fuzz/samples.txt"

# A checksum under another name is not looked at, so that changes get past it.
models=$root/tests/compatibility/v1/models
for use in 'transfer model apprentice tsp' 'paper model apprentice flowshop' 'mix model mix flowshop' \
    'cnh model cnh mocvrp' 'labels labels'; do
    seed models "${use#* }" < <(LC_ALL=C sed 's/"checksum"/"checksux"/' "$models/${use%% *}.safetensors")
done
