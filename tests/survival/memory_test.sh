#!/usr/bin/env bash
# A front of four objectives grows until the addresses run out.
source "$(dirname "$0")/../support/script.sh"

journeyman generate motsp --size 300 --set objectives=4 --out four.csv
status=0
(ulimit -v 150000 && exec journeyman solve four.csv --time 100 --archive-cap 100000000 --out front.txt) >output 2>&1 || status=$?
((status == 3)) || fail "It ended with $status: $(cat output)"
expect 'out of memory, so the search ended early' cat output
! grep fault output || fail "A plugin is blamed."
(($(wc -l <front.txt) > 1000)) || fail "The front is not saved."
