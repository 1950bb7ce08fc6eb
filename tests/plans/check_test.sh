#!/usr/bin/env bash
# A shipped plan must pass its check without a warning. Usage: check_test.sh PLAN JOURNEYMAN
set -euo pipefail

plan=$1
journeyman=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if grep -q JOURNEYMAN_BENCHMARKS "$plan"; then
    if [[ -z ${JOURNEYMAN_BENCHMARKS:-} ]]; then
        echo "Skipped: set JOURNEYMAN_BENCHMARKS to test on public benchmarks." && exit 77
    fi
    if [[ $plan == *java*.toml && ! -d $JOURNEYMAN_BENCHMARKS/java ]]; then
        echo "Skipped: the benchmarks have no folder java, with HyFlex's jars." && exit 77
    fi
    for folder in fleets peers; do
        if [[ $plan == */$folder.toml && ! -d $JOURNEYMAN_BENCHMARKS/$folder ]]; then
            echo "Skipped: the benchmarks have no folder $folder." && exit 77
        fi
    done
    # Each random set is cut to its first instance, since checking all 2,700 is slow.
    data=$(realpath "$JOURNEYMAN_BENCHMARKS")
    export JOURNEYMAN_BENCHMARKS=$scratch/data
    mkdir -p "$scratch"/data/{pocco,random}
    ln -s "$data"/{chesc,cvrp,fleets,formats,java,motsp,ovrp,peers} "$scratch/data"
    for set in "$data"/{pocco,random}/*[0-9].csv; do
        sed '/^1,/Q' "$set" >"$scratch/data/${set#"$data"/}"
    done
fi

cd "$scratch"
if grep -q cnh-kroAB100.json "$plan"; then
    "$journeyman" solve data/motsp/kro{A,B}100.tsp --solver cnh --set preferences=2 \
        --out cnh-kroAB100.json >/dev/null
fi

if [[ $plan == */apprentice-training.toml ]]; then
    cp "${plan%/*}/../models/apprentice.safetensors" first.safetensors
fi

# A budget in time spares the trial runs.
# HyFlex's flow shops of 100 and 200 jobs run on into the next instance.
if ! "$journeyman" experiment "$plan" --dry-run --time 1 >outcome 2>warnings ||
    grep -v 'flowshop/[12]00x20_.*more numbers are ignored' warnings; then
    cat outcome warnings && exit 1
fi
grep -E '[1-9][0-9,]* runs?: .*to do' outcome
