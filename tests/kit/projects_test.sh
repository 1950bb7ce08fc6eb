#!/usr/bin/env bash
source "$(dirname "$0")/../support/script.sh"
needs cmake make cc c++

# "all" and "test" are words of CMake's own.
journeyman plugins new domain all
journeyman plugins new expert test
journeyman plugins new learner my-2nd
journeyman plugins new expert in_c --language c
for name in all test my-2nd in_c; do
    cmake -S $name -B $name/build -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=None
    cmake --build $name/build
    export JOURNEYMAN_PLUGIN_PATH=${JOURNEYMAN_PLUGIN_PATH:-}:$name/build
    expect ' 0 failed' journeyman plugins check $name
done

# Trying all subsets gives the example's optimum as 346.
journeyman train my-2nd --domain all --out model.txt
for solver in test in_c "my-2nd --model model.txt --record"; do
    # shellcheck disable=SC2086
    expect '"objectives":\[346.0\]' journeyman solve all/example.txt --domain all --steps 100000 \
        --json --solver $solver
done
expect 'my-2nd' journeyman runs list
journeyman report --out report.html
