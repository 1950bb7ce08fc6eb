#!/usr/bin/env bash
# Plugins built without CMake, whose classes have the same names and are visible.
source "$(dirname "$0")/../support/script.sh"
needs c++ readelf
export JOURNEYMAN_PLUGIN_PATH=$scratch

# variant KIND NAME [SED_SCRIPT]
variant() {
    sed -E "/^namespace \{|^\}  \/\/ namespace/d; s/my_$1/$2/; ${3:-}" "$source_folder/share/templates/$1/plugin.cpp" >"$2.cpp"
}
build() { variant "$@" && c++ -std=c++17 -Wall -Werror -shared -fPIC -I "$prefix/include" "$2.cpp" -o "$2.so"; }

build domain first 's/double distance\(/template <class = void> &/'
# It misspells `recompute`, and one of its heuristics adds to the cached value.
build domain second 's/recompute\(/recomptue(/; s/void flip.*/& ++solution.cost;/'
# It has no files for its solutions.
build domain fourth 's/(write|read)\((const Sol|jm::File)/no_&/'
build learner third
expect '^second ' journeyman plugins list
! readelf -W --dyn-syms ./*.so | grep 'UNIQUE.*2jm6detail' || fail "Those statics are shared."

expect 'search features: distance' journeyman plugins show first
! journeyman plugins check second --test costs >output || fail "The wrong cached value passed."
expect "'flip'.*recomputes to" cat output

expect ' 0 failed' journeyman plugins check fourth
solve=(journeyman solve "$source_folder/share/templates/domain/example.txt" --domain fourth --steps 99)
expect 'cost [0-9]' "${solve[@]}" --db runs.db --out best.json
! "${solve[@]}" --out best.txt 2>output || fail "It saved a file that it cannot write."
expect 'must end in .json' cat output

variant domain faulty 's/(void flip.*Solution)&/\1/; s/^    private:/std::string summary(const Solution\&);\
    void copy(const Solution\&, Solution);\
    std::vector<std::int32_t> encode(const Solution\&);\
    void decode(jm::Span<const std::int32_t>, Solution\&);\n&/'
! c++ -std=c++17 -fsyntax-only -I "$prefix/include" faulty.cpp 2>output || fail "It compiled."
for cause in "no public 'json'" 'result as Solution&' 'returns a view' 'in place'; do
    expect "assertion failed.*$cause" cat output
done
