#!/usr/bin/env bash
# Each header compiles alone with the system's compiler: the ABI as C11 and C++17, the rest as C++17.
source "$(dirname "$0")/../support/script.sh"
needs cc c++

strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I "$prefix/include")
for header in "$prefix"/include/journeyman/abi/*.h; do
    cc -std=c11 "${strict[@]}" -x c - <<<"#include \"$header\""
done
for header in "$prefix"/include/journeyman/{abi/*.h,*.hpp}; do
    c++ -std=c++17 "${strict[@]}" -x c++ - <<<"#include \"$header\""
done
