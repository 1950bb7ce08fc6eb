#!/usr/bin/env bash
source "$(dirname "$0")/../support/script.sh"

cat >'<script>.csv' <<'END'
name,lat,lon,demand,<script>
<script>,52.52,13.40,0,=1+1
=1+1,52.50,13.45,4,<script>
"</script><script>alert(1)</script>'); DROP TABLE runs; --",52.49,13.35,7,@SUM(1)
END
cp '<script>.csv' '=1+1.csv'
job=(--set capacity=8 --steps 200 --db runs.db --tag '=1+1')
for stops in '<script>.csv' '=1+1.csv'; do
    journeyman solve "$stops" --domain cvrp "${job[@]}" --record --out routes.csv --out routes.json \
        --out routes.geojson --plot routes.html --plot routes.svg
    journeyman solve "$stops" --domain mocvrp "${job[@]}" --out front.csv --out front.json --plot front.html --plot front.svg
done >/dev/null
journeyman solve '=1+1.csv' --domain tsp --steps 50 --out tour.csv --plot tour.svg --plot tour.html >/dev/null
printf '%s\n' instance,solver,value,domain '=1+1,<script>,99,cvrp' '=1+1,=1+1,98,cvrp' >rivals.txt
journeyman runs import rivals.txt --db runs.db >/dev/null
for what in runs steps curves heuristics; do
    journeyman runs export --db runs.db --what $what --out $what.csv
done >/dev/null 2>&1
for tables in tables.{csv,md,tex}; do
    journeyman runs compare --db runs.db --instances --out $tables
done >/dev/null 2>&1
journeyman report --db runs.db --out report.html >/dev/null 2>&1
rm '<script>.csv' && mv '=1+1.csv' stops.txt

! grep -El '(^|,)"?[=@]' ./*.csv || fail "Those have a formula."
! grep -l 'alert(1)</script>\|<script>alert' ./*.{html,svg} || fail "Those have a user's script."
! grep -l '<script>' ./*.svg tables.md || fail "Those have a tag."
for page in ./*.html; do
    [[ $(grep -o '<script[ >]' "$page" | wc -l) == $(grep -o '</script>' "$page" | wc -l) ]] || fail "$page has a stray tag."
done

# Nothing was lost on the way.
expect "'=1\\+1" cat routes.csv
expect '&#60;script&#62;' cat routes.svg
expect 'DROP TABLE' cat routes.json routes.geojson
for routes in routes.{csv,json,geojson}; do
    expect '"feasible":true' journeyman evaluate stops.txt --domain cvrp --set capacity=8 --solution "$routes" --json
done
