// Solution files. They number nodes from 1; everything here numbers them from 0.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "journeyman/base.hpp"
#include "tours/search/tour.hpp"

namespace tour {

// The nodes as a .tour or .sol file, a table with a node column, or the output of `solve --json`
// lists them. They need not form a tour of the instance, which has these labels and distances.
std::vector<int> read_visits(jm::File file, const std::vector<std::string>& labels,
                             const geometry::Metric& metric, jm::Sink warn);

// How a list of visits falls short of a tour of `size` nodes.
struct Faults {
    Faults(std::span<const int> visits, int size);

    std::size_t count() const { return unknown.size() + repeated.size() + missing.size(); }
    // A sentence for each kind of fault.
    std::vector<std::string> messages() const;

    std::vector<int> unknown;
    std::vector<int> repeated;
    std::vector<int> missing;
    Order repaired;  // The first visit to each known node, and then the missing nodes.
};

std::string write_tour(const Order& order, std::string_view name, std::span<const double> lengths);

// The nodes from 1, separated by `separator`.
std::string numbered(std::span<const int> nodes, std::string_view separator);

}  // namespace tour
