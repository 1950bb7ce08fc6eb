// Comparisons as text.
#pragma once

#include <span>
#include <string>

#include "comparison/tables.hpp"

namespace journeyman {

// For the terminal: the title, the verdict and the leading standings. These two leave the warnings
// to the caller, since they belong on standard error.
std::string summary_of(const Comparison& comparison);
std::string to_plain_text(std::span<const Comparison> comparisons, const TableChoice& choice);

std::string to_markdown(std::span<const Comparison> comparisons, const TableChoice& choice);

// Tables to \input into a document that uses booktabs. Verdicts and warnings are comments.
std::string to_latex(std::span<const Comparison> comparisons, const TableChoice& choice);

// At full precision: a row for each solver in each group, on each instance, or of the one table.
std::string to_csv(std::span<const Comparison> comparisons, const TableChoice& choice);

}  // namespace journeyman
