// Instances in the .flp form of HyFlex's extension, and in QAPLIB's .dat form.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "journeyman/base.hpp"
#include "qap/instance.hpp"

namespace qap {

std::uint32_t recognise_instance(jm::File file);
Instance read_instance(jm::File file);
std::string write_instance(std::string_view name, const Matrix& flow, const Matrix& distance);

}  // namespace qap
