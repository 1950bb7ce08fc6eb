// An instance in the network's terms.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cnh/model.hpp"
#include "evolution/individual.hpp"
#include "journeyman/random.hpp"

namespace cnh {

using evolution::Vector;
// Nodes in the order of their visits. With loads, 0 stands between routes and at neither end.
using Sequence = std::vector<std::int32_t>;

Vector summing_to_one(Vector weights, std::size_t objectives);

// Each coordinate pair lies in the unit square. With loads, node 0 is the depot.
struct Task {
    Problem problem;
    std::size_t nodes = 0;
    std::vector<float> features;  // A row for each node: its pairs, then its demand.
    std::vector<double> demands;  // As shares of the capacity.

    std::size_t first_customer() const { return problem.capacitated ? 1 : 0; }
    std::size_t customers() const { return nodes - first_customer(); }
    const float* row(std::size_t node) const { return &features[node * problem.features()]; }
    float distance(std::size_t from, std::size_t to, std::size_t pair = 0) const;
    // A lower bound on the longest route: out to the farthest customer, and back.
    float longest_trip() const;
    // Of a sequence, which at worst has a route for each customer.
    std::size_t most_steps() const { return problem.capacitated ? 2 * customers() - 1 : nodes; }

    // Instance augmentation: each pair takes one of the square's eight symmetries, so there are 8,
    // 64 or 512. Number 0 is the identity.
    std::size_t symmetries() const { return std::size_t{1} << (3 * problem.pairs()); }
    Task augmented(std::size_t symmetry) const;
};

// Uniform in the unit square, with the paper's demands and capacities.
Task random_task(const Problem& problem, std::size_t customers, jm::Random& random);

// Whether the sequence visits each customer once and keeps to the capacity, with no empty route.
bool solves(const Task& task, const Sequence& sequence);

// The objectives of a sequence in the unit square.
Vector objectives_of(const Task& task, const Sequence& sequence);

// The weights must outlive it.
jm_preference preference_of(const Vector& weights, Scalarisation scalarisation);

struct Score {
    double violation = 0;
    double cost = 0;  // Under the weights.
    Vector objectives{};

    bool operator<(const Score& other) const {
        return std::pair(violation, cost) < std::pair(other.violation, other.cost);
    }
};

}  // namespace cnh
