// Comparisons as text. With `instances`, the results on each instance are included.
#pragma once

#include <span>
#include <string>

#include "comparison/comparison.hpp"

namespace journeyman {

// For the terminal: the title, the verdict and the leading standings. These two leave the warnings
// to the caller, since they belong on standard error.
std::string summary_of(const Comparison& comparison);
std::string to_plain_text(std::span<const Comparison> comparisons, bool instances);

std::string to_markdown(std::span<const Comparison> comparisons, bool instances);

// Tables to \input into a document that uses booktabs. Verdicts and warnings are comments.
std::string to_latex(std::span<const Comparison> comparisons, bool instances);

// At full precision: a row for each solver in each group, or else on each instance.
std::string to_csv(std::span<const Comparison> comparisons, bool instances);

}  // namespace journeyman
