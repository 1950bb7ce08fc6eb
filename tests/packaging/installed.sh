#!/usr/bin/env bash
# An installation must find all that it needs from any folder. Usage: installed.sh SOURCE PREFIX
source "$(dirname "$0")/../support/script.sh"
share=$prefix/share/journeyman

expect 'back ends: .*torch' journeyman --version
for file in "$prefix"/bin/journeyman{,-mpi} "$prefix"/lib/journeyman/{,plugins/}*.so; do
    ! ldd "$file" | grep 'not found' || fail "$file lacks that."
done
expect '"routes"' journeyman solve "$share/examples/stops.csv" --domain cvrp --set capacity=12 --steps 100 --json
expect '"tour"' journeyman solve "$share/examples/motsp/three20.csv" --solver cnh --json
expect '^20$' journeyman-python -c \
    'import journeyman as jm; print(len(jm.solve(jm.generate("tsp", 20), steps=100).best.tour))'
journeyman plugins new domain colours --language python >/dev/null
JOURNEYMAN_PLUGIN_PATH=colours expect '"solution"' journeyman solve colours/example.txt --steps 100 --json
expect 'journeyman' cat "$prefix/share/bash-completion/completions/journeyman"
"$share/demo.sh" journeyman demo --steps 1000 --seeds 1 >/dev/null
expect 'plotly' cat demo/report.html
bash "$source_folder/tests/packaging/search_paths_test.sh" "$source_folder" "$prefix"
bash "$source_folder/tests/kit/tutorial_test.sh" "$source_folder" "$prefix"
echo "The installation in $prefix works."
