#!/usr/bin/env bash
source "$(dirname "$0")/../support/script.sh"

# 2 GiB of addresses, and one second of the processor for each command.
refused() {
    local status=0
    printf '%b' "$2" >huge.txt
    (ulimit -v 2097152 -t 1 && exec journeyman solve huge.txt --domain "$1") 2>message || status=$?
    ((status == 2)) || fail "$1 ended with $status: $(cat message)"
    expect 'huge.txt:[0-9]+: .*2,?000,?000,?000' cat message
}

n=2000000000
for kind in tsp:TSP motsp:TSP cvrp:CVRP ovrp:OVRP mocvrp:CVRP vrptw:VRPTW; do
    head="TYPE : ${kind#*:}\nDIMENSION : $n\n"
    refused "${kind%:*}" "${head}EDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n1 0 0\n"
    refused "${kind%:*}" "${head}EDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : FULL_MATRIX\nEDGE_WEIGHT_SECTION\n0\n"
done
refused maxsat "p cnf $n 1\n1 0\n"
refused maxsat "p cnf 1 $n\n1 0\n"
refused binpacking "150 $n\n20\n"
refused binpacking "1\n150\n20 $n\n"
refused flowshop "$n 5\n1 2 3 4 5\n"
refused flowshop "5 $n\n1 2 3 4 5\n"
refused knapsack "npieces: $n\ncapacity: 5\n1 2 3\n"
refused maxcut "$n 1\n1 2 3\n"
refused maxcut "2 $n\n1 2 3\n"
refused qap "$n\n0 1\n"
refused qap "N : $n\nFLOWS_BETWEEN_FACILITIES\n0 1\n"
