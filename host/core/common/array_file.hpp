// Arrays travel as files in NumPy's format, so that they are hashed, stored and sent to workers
// like any other input.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/files.hpp"

namespace journeyman {

// The bytes that numpy.save gives for such an array of doubles.
InputFile array_file(std::string name, const jm_matrix& matrix);

// Nothing unless `content` is a whole array of real numbers or truth values, in one or two
// dimensions. The result points into it, or into `converted` if it has no row-major doubles.
std::optional<jm_matrix> read_array(std::string_view content, std::vector<double>& converted);

}  // namespace journeyman
