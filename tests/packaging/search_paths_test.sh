#!/usr/bin/env bash
# For a build folder or an installation.
source "$(dirname "$0")/../support/script.sh"
needs readelf

# Every entry of a search path is absolute or starts from its file. Each needed library gets a decoy,
# which is too short to load and so stops whatever tries.
for file in "$prefix"/bin/journeyman* "$prefix"/lib/journeyman/{,plugins/}*.so \
    "$prefix"/lib/python*/site-packages/journeyman/*.so; do
    [[ -f $file && $file != */journeyman-python ]] || continue
    readelf --dynamic "$file" >dynamic
    sed -En 's/.*\((RPATH|RUNPATH)\).*\[(.*)\]/\2/p' dynamic | tr : '\n' >folders
    ! grep -Ev '^(/|\$ORIGIN/)' folders || fail "$file searches the working folder."
    [[ $(head -n 1 folders) != /* ]] || fail "$file searches its build's libraries before its own."
    sed -En 's/.*\(NEEDED\).*\[(.*)\]/\1/p' dynamic | xargs touch
done
[[ -f libc.so.6 ]] || fail "There are no decoys."

export JOURNEYMAN_PLUGIN_PATH=::
journeyman solve "$prefix/share/journeyman/examples/tsp/uniform200.tsp" --steps 10 >output 2>&1 || fail "$(cat output)"
touch decoy.so
journeyman plugins list >/dev/null 2>errors
[[ ! -s errors ]] || fail "$(cat errors)"
