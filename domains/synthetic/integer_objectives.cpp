#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "synthetic/objectives.hpp"

namespace synthetic {
namespace {

// The conflicts of a graph colouring with too few colours.
Function colouring(int size, jm::Random& random) {
    const int colours = random.between(3, 5);
    return {[edges = draw_edges(size, size * colours * colours / 2, 1, random)](
                Items colour) -> jm::Value {
                return static_cast<double>(std::ranges::count_if(
                    edges, [&](const Edge& edge) { return colour[edge.from] == colour[edge.to]; }));
            },
            colours - 1};
}

// Kauffman's NK landscape.
Function nk(int size, jm::Random& random) {
    const int inputs = random.between(3, 6);
    std::vector<int> variables(static_cast<std::size_t>(size) * inputs);
    for (int index = 0; index < size * inputs; ++index) {
        variables[index] = index % inputs == 0 ? index / inputs : random.below(size);
    }
    return {[=, tables = draw_numbers(size << inputs, 0, 9999, random)](Items bits) -> jm::Value {
                double cost = 0;
                for (int term = 0; term < size; ++term) {
                    std::int64_t entry = term;
                    for (int input = 0; input < inputs; ++input) {
                        entry = 2 * entry + bits[variables[term * inputs + input]];
                    }
                    cost += tables[entry];
                }
                return cost;
            },
            1};
}

// The profit left out of a multidimensional knapsack, after Chu and Beasley (1998).
Function knapsacks(int size, jm::Random& random) {
    constexpr int dimensions = 5;
    const std::vector<double> weights = draw_numbers(size * dimensions, 1, 1000, random);
    std::vector<double> profits = draw_numbers(size, 0, 500, random);
    for (int index = 0; index < size * dimensions; ++index) {
        profits[index / dimensions] += std::round(weights[index] / dimensions);
    }
    const double capacity = std::round(random.uniform(125, 375) * size);
    return {[=](Items packed) -> jm::Value {
                std::array<double, dimensions> loads{};
                double left = 0;
                for (int item = 0; item < size; ++item) {
                    const auto taken = static_cast<double>(packed[item]);
                    left += (1 - taken) * profits[item];
                    for (int dimension = 0; dimension < dimensions; ++dimension) {
                        loads[dimension] += taken * weights[item * dimensions + dimension];
                    }
                }
                double excess = 0;
                for (const double load : loads) {
                    excess += std::max(load - capacity, 0.0);
                }
                return {left, excess / 500};
            },
            1, true};
}

// Generalised assignment, in which an agent's cheap jobs are its heavy ones.
Function assignment(int size, jm::Random& random) {
    constexpr int agents = 8;
    const std::vector<double> weights = draw_numbers(size * agents, 1, 100, random);
    const std::vector<double> noise = draw_numbers(size * agents, 0, 20, random);
    const double capacity = std::max(100.0, std::round(40.0 * size / agents));
    return {[=](Items agent) -> jm::Value {
                std::array<double, agents> loads{};
                double cost = 0;
                for (std::int64_t job = 0; job < size; ++job) {
                    const std::int64_t pair = job * agents + agent[job];
                    loads[agent[job]] += weights[pair];
                    cost += 101 - weights[pair] + noise[pair];
                }
                double excess = 0;
                for (const double load : loads) {
                    excess += std::max(load - capacity, 0.0);
                }
                return {cost, excess};
            },
            agents - 1, true};
}

// Graph partitioning, with a quadratic cost on imbalance.
Function partition(int size, jm::Random& random) {
    constexpr int parts = 4;
    return {[=, edges = draw_edges(size, 3 * size, 20, random)](Items part) -> jm::Value {
                std::array<double, parts> sizes{};
                for (const std::int64_t chosen : part) {
                    ++sizes[chosen];
                }
                double cost =
                    2 * std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0);
                for (const auto& [from, to, weight] : edges) {
                    cost += part[from] != part[to] ? weight : 0;
                }
                return cost;
            },
            parts - 1};
}

// Coupled squares with a ripple, on a fine grid. Changes shrink by orders of magnitude in a search.
Function valley(int size, jm::Random& random) {
    constexpr int upper = 100'000;
    const double ripple = std::pow(10, random.uniform(0, 5));
    const std::vector<double> centre = draw_numbers(size, 0, upper, random);
    return {[=, weights = draw_numbers(size, 1, 100, random)](Items point) -> jm::Value {
                double cost = 0;
                double last = 0;
                for (int axis = 0; axis < size; ++axis) {
                    const double offset = static_cast<double>(point[axis]) - centre[axis];
                    const double coupled = offset + 0.7 * std::exchange(last, offset);
                    cost += weights[axis] * coupled * coupled / 100 +
                            ripple * std::abs(std::remainder(offset / 500, 2));
                }
                return cost;
            },
            upper};
}

}  // namespace

std::span<const Family> integer_families() {
    static constexpr std::array<Family, 6> families{{{"colouring", colouring},
                                                     {"nk", nk},
                                                     {"knapsacks", knapsacks},
                                                     {"assignment", assignment},
                                                     {"partition", partition},
                                                     {"valley", valley}}};
    return families;
}

}  // namespace synthetic
