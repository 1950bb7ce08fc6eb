// Solutions in QAPLIB's .sln form: the size and the cost, then each facility's location from 1.
#pragma once

#include <string>
#include <string_view>

#include "journeyman/base.hpp"
#include "qap/instance.hpp"

namespace qap {

std::string list_locations(const Solution& solution, std::string_view separator);
std::string write_solution(const Solution& solution);
// Also reads the locations alone.
Solution read_solution(const Instance& instance, jm::File file, jm::Sink warn);

}  // namespace qap
