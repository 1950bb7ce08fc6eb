#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fronts/selection.hpp"
#include "report/drawing.hpp"

namespace journeyman {

// How to get at the solutions of a front's rows.
struct FrontSolutions {
    std::vector<std::string> formats;  // The domain's own first. Empty without solutions.
    std::function<std::string(std::size_t row, const std::string& format)> write;
    std::function<Drawing(std::size_t row)> draw;  // May be null.
};

// A page on which a click on a point shows its solution and saves it.
std::string front_page(const Front& front, const std::vector<MarkedPoint>& marks,
                       const FrontSolutions& solutions, const std::string& prefix);

// The page of one row's solution, with its values in the heading.
std::string solution_page(const Front& front, std::size_t row, Drawing drawing,
                          std::string_view more = "");

}  // namespace journeyman
