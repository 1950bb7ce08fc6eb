// DIMACS CNF files, WCNF files of equal weights, and solutions as SAT solvers print them.
#pragma once

#include <span>
#include <string>

#include "hyflex/permutation_check.hpp"
#include "maxsat/formula.hpp"

namespace maxsat {

inline constexpr std::uint8_t unassigned = 2;

bool looks_like_cnf(jm::File file);
Formula read_cnf(jm::File file);
std::string write_cnf(std::string_view comment, int variables, std::span<const int> clauses);

// Each variable's number from 1, negated where it is false.
std::vector<int> signed_numbers(const Values& values);
std::string write_values(const Values& values, int cost);
Values read_values(jm::File file, int variables, hyflex::PermutationCheck& check);

}  // namespace maxsat
