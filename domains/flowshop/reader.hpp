// Instance files of HyFlex, of Taillard and of the OR-Library.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flowshop/problem.hpp"
#include "journeyman/base.hpp"

namespace flowshop {

std::uint32_t recognise_shop(jm::File opening);
std::vector<std::string> shop_labels(jm::File file);
Problem read_shop(jm::File file, std::string_view label, jm::Sink warn);

}  // namespace flowshop
