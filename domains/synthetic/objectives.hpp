// Random objective functions of well-known families, known to a search only by their values.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "journeyman/domain_types.hpp"
#include "journeyman/random.hpp"

namespace synthetic {

using Items = std::span<const std::int64_t>;

struct Function {
    std::function<jm::Value(Items)> value;
    std::int64_t upper = 0;  // Of each integer, whose lower bound is 0. A permutation leaves it.
    bool constrained = false;
};

struct Family {
    std::string_view name;
    Function (*draw)(int size, jm::Random& random);
};

std::span<const Family> permutation_families();
std::span<const Family> integer_families();

// Whole numbers from `least` to `most`.
inline std::vector<double> draw_numbers(int count, int least, int most, jm::Random& random) {
    std::vector<double> numbers(count);
    for (double& number : numbers) {
        number = random.between(least, most);
    }
    return numbers;
}

struct Edge {
    int from;
    int to;
    double weight;
};

inline std::vector<Edge> draw_edges(int nodes, int count, int heaviest, jm::Random& random) {
    std::vector<Edge> edges(count);
    for (auto& [from, to, weight] : edges) {
        from = random.below(nodes);
        to = (from + 1 + random.below(nodes - 1)) % nodes;
        weight = random.between(1, heaviest);
    }
    return edges;
}

}  // namespace synthetic
