// Instance files of HyFlex, of Taillard and of the OR-Library.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flowshop/problem.hpp"
#include "journeyman/base.hpp"

namespace flowshop {

// What a row of times stands for, as the user says.
enum class RowKind { unstated, machines, jobs };
// A file that begins with this says so itself.
inline constexpr std::string_view rows_are_machines =
    "# Jobs and machines, then each machine's times";

std::uint32_t recognise_shop(jm::File opening);
std::vector<std::string> shop_labels(jm::File file);
Problem read_shop(jm::File file, std::string_view label, RowKind rows, jm::Sink warn);

}  // namespace flowshop
