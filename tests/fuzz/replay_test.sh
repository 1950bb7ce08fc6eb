#!/usr/bin/env bash
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../support/script.sh"

"$here/seeds.sh" seeds
expect '^$' fuzz seeds/*/*
fuzz "$here"/found/*
