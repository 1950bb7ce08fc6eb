// VRPLIB's solutions: lines such as "Route #1: 3 1 2", and one with the cost.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/metric.hpp"
#include "journeyman/base.hpp"

namespace formats {

// A view of the file, which must outlive it.
struct RouteLines {
    explicit RouteLines(jm::File file);

    std::vector<std::vector<int>> routes;  // The depot is 0, and is left out.
    std::vector<std::string_view> labels;  // Of each route: what stands before the colon.
    std::optional<std::string_view> cost;
    std::vector<std::string_view> comments;
};

// Warns if the cost that a file states is these routes' length under another rounding only.
// They start at node 0, and return to it unless they are open.
void warn_of_other_rounding(std::string_view file_name, std::string_view cost,
                            const std::vector<std::vector<int>>& routes, bool open,
                            const geometry::Metric& metric, jm::Sink warn);

}  // namespace formats
