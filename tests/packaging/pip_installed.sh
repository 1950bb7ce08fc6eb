#!/usr/bin/env bash
# What pip installed must work from any folder, with nothing activated.
# Usage: pip_installed.sh SOURCE VIRTUAL_ENVIRONMENT [train]
source "$(dirname "$0")/../support/script.sh"

awk '/^```/ { on = ($0 == "```python"); next } on' "$source_folder/README.md" >readme.py
python readme.py
share=$(python -c 'import journeyman; print(journeyman.__path__[0])')/share/journeyman

# NumPy has loaded the system's C++ runtime by then, and the table's headings need ICU's data.
python -W error - "$share" <<'END'
import sys
import numpy
import journeyman as jm

result = jm.solve(sys.argv[1] + "/examples/stops.csv", domain="cvrp", set={"capacity": 12}, steps=100)
assert "Café Lune" in result.best.text("csv")
try:
    jm.solve("readme.py", domain="cvrp")
    sys.exit("A script was read as an instance.")
except jm.BadInput:
    pass
plan = {"instances": [jm.generate("tsp", 30)], "solvers": ["apprentice", "adaphh"], "steps": 100}
assert "Plotly" in jm.experiment(plan, jobs=2).store.report().text
END

expect '"tour"' journeyman solve "$share/examples/motsp/three20.csv" --solver cnh --json
journeyman plugins new domain colours --language python >/dev/null
JOURNEYMAN_PLUGIN_PATH=colours expect ' 0 failed' journeyman plugins check colours

train=(train apprentice --domain flowshop --out own.safetensors
    --set search_steps=200 --set rounds=1 --set duels=3 --set samples=500 --set epochs=1)
if [[ ${3:-} == train ]]; then
    expect 'Wrote own.safetensors' journeyman "${train[@]}"
else
    ! journeyman "${train[@]}" 2>message || fail "It trained without LibTorch."
    expect 'journeyman\[train\]' cat message
fi
echo "The package in $prefix works."
