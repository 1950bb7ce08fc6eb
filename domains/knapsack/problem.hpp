#pragma once

#include <cstdint>
#include <vector>

#include "hyflex/subset.hpp"

namespace knapsack {

inline constexpr int most_items = 1'000'000;

struct Item {
    std::int64_t profit = 0;
    std::int64_t weight = 0;
};

struct Problem {
    Problem(std::int64_t its_capacity, std::vector<Item> its_items);

    int size() const { return static_cast<int>(items.size()); }
    Item total(const hyflex::Subset& packed) const;

    std::int64_t capacity;
    std::vector<Item> items;
    // The items' places, sorted. Ties keep the file's order.
    std::vector<int> lightest_first;
    std::vector<int> heaviest_first;
    std::vector<int> cheapest_first;
    std::vector<int> most_valuable_first;
    std::vector<int> most_efficient_first;  // By profit per weight.
};

// Whether it is in HyFlex's layout.
bool names_its_count(jm::File file);
Problem read_problem(jm::File file);

}  // namespace knapsack
