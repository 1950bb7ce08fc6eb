#!/usr/bin/env bash
source "$(dirname "$0")/../support/script.sh"
# shellcheck disable=SC1090
source <(journeyman completion bash)

offers() {
    COMP_WORDS=(journeyman "$@")
    COMP_CWORD=$#
    _journeyman journeyman || true
    echo "${COMPREPLY[*]}"
}

expect '^evaluate experiment$' offers e
expect '^--solver$' offers solve --so
expect '^--help$' offers solve --he
expect '^adaphh anneal apprentice$' offers solve stops.csv --solver a
expect '^maxcut maxsat mocvrp motsp$' offers generate m
expect '^list show new check$' offers plugins ''
expect '^--patience$' offers plugins check --pa
expect '^merge$' offers runs me
expect '^show$' offers models ''
expect '^$' offers solve sto
