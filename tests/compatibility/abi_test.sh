#!/usr/bin/env bash
# Today's ABI must hold all that each released one did.
here=$(cd "$(dirname "$0")" && pwd)
source "$here/../support/script.sh"
needs cc

facts() {
    printf '#include "%s"\n' "$1"/journeyman/abi/*.h | cc -E -P -dD -x c - |
        sed -n '/^#define JM_ABI_MAJOR/,$p' | awk -f "$here/abi_facts.awk" | sort
}
lost() { comm -23 <(facts "$1") <(facts "$2"); }
minor_of() { grep 'define JM_ABI_MINOR' "$1/journeyman/abi/base.h"; }

for released in "$here"/v*/include; do
    broken=$(lost "$released" "$source_folder/sdk/include")
    [[ -z $broken ]] || fail "Plugins built from $released rely on this:"$'\n'"$broken"
    # An older host must be able to refuse a plugin that uses what was added.
    if [[ $(minor_of "$released") == "$(minor_of "$source_folder/sdk/include")" ]]; then
        added=$(lost "$source_folder/sdk/include" "$released")
        [[ -z $added ]] || fail "Raise JM_ABI_MINOR, since this is new:"$'\n'"$added"
    fi
done

# The check itself must tell a break from growth.
lost_by() {
    rm -rf changed && cp -r "$here/v1/include" changed
    sed -Ei "$1" changed/journeyman/abi/*.h
    diff -rq "$here/v1/include" changed >/dev/null && fail "'$1' changes nothing"
    lost "$here/v1/include" "$PWD/changed" | wc -l
}
for breaking in 's/JM_STOP = 1/JM_STOP = 4/' 's/double depth;/float depth;/' \
    's/uint32_t heuristic;/& uint32_t more;/' 's/^\} jm_heuristic;/uint32_t more; &/' \
    's|"distance/1"|"distance/2"|' 's/uint32_t a, uint32_t b\)/uint32_t a)/' \
    's/int32_t jm_status/int64_t jm_status/' 's/JM_ABI_MAJOR 1/JM_ABI_MAJOR 2/'; do
    expect '^[1-9]' lost_by "$breaking"
done
for growing in 's/^\} jm_move;/double more; &/' 's/JM_STOP = 1,/& JM_MORE = 9,/' \
    's/JM_ABI_MINOR 0/JM_ABI_MINOR 1/'; do
    expect '^0$' lost_by "$growing"
done
