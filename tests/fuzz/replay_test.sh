#!/usr/bin/env bash
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../support/script.sh"

"$here/seeds.sh" seeds
expect '^$' fuzz seeds/*/*
shopt -s nullglob
fuzz "$here"/found/*
