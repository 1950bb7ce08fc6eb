// Which columns of a front's file are its objectives.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pareto/points.hpp"

namespace journeyman {

// The user's choice of them.
struct ColumnChoice {
    // The place of each among a file's headings, of which those that it lacks are empty.
    std::vector<std::size_t> places(std::string_view file,
                                    const std::vector<std::string>& headings) const;
    // The end of a message that the choice would settle.
    std::string advice() const;

    std::vector<std::string> names;  // Headings, or numbers from 1. Empty for no choice.
    std::string option = "--columns";
};

// What a heading says of its column.
enum class ColumnKind {
    unknown,
    objective,  // Such as f1.
    label,
    set,      // Rows with one value in it make one front, as those of one run.
    doubtful  // Such as a rank, or a plan's number. It may or may not be an objective.
};
ColumnKind column_kind(std::string_view heading);

// An objective, of three or more, whose values seem to count the rows or the sets.
std::optional<std::size_t> counting_objective(const Points& points,
                                              const std::vector<std::string>& headings);

}  // namespace journeyman
