# Sourced by the tests that are scripts. They run in a folder of their own, with the built program
# on PATH and without the build environment, as a user would. Their arguments: SOURCE BUILD.
set -euo pipefail

source_folder=$1
prefix=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset CC CXX CONDA_PREFIX JOURNEYMAN_PLUGIN_PATH
export PATH=$prefix/bin:/usr/local/bin:/usr/bin:/bin

fail() { echo "$*" >&2 && exit 1; }

# expect PATTERN COMMAND...
expect() {
    local output
    output=$("${@:2}") || fail "$output"$'\n'"Failed: ${*:2}"
    grep -Eq -- "$1" <<<"$output" || fail "$output"$'\n'"Missing: $1"
}

needs() {
    local program
    for program in "$@"; do
        command -v "$program" >/dev/null || { echo "Skipped: the system has no $program." && exit 77; }
    done
}
