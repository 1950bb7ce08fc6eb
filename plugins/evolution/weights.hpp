// Weight vectors, which are never negative and sum to one.
#pragma once

#include <cstddef>
#include <vector>

#include "evolution/individual.hpp"
#include "journeyman/random.hpp"

namespace evolution {

// The choices stand in the order of the enumerators.
enum class Scalarisation { weighted_sum, tchebycheff };
inline constexpr const char* scalarisation_choices = "weighted-sum|tchebycheff";

// The smallest lattice of Das and Dennis (1998) with at least `count` vectors: 101 gives 101 for
// two objectives and 105 for three. The corners come first, and every prefix is well spread.
std::vector<Vector> lattice(std::size_t objectives, std::size_t count);

// Uniform over the simplex.
Vector random_weights(std::size_t objectives, jm::Random& random);

// The corners, then random vectors.
std::vector<Vector> scattered(std::size_t objectives, std::size_t count, jm::Random& random);

double squared_distance(const Vector& a, const Vector& b);

}  // namespace evolution
