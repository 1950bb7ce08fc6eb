// The auction algorithm with epsilon-scaling (Bertsekas 1988).
#include "tours/search/assignment.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tour {
namespace {

constexpr int largest_auction = 2000;
constexpr int bids_per_node = 80;
constexpr int nobody = -1;

struct Bid {
    int successor = nobody;
    double least = jm::infinity;
    double second = jm::infinity;
};

Bid bid_of(const Problem& problem, int from, const std::vector<double>& prices) {
    Bid bid;
    for (int to = 0; to < problem.size(); ++to) {
        const double cost = problem.length(0, from, to) + prices[to];
        if (cost < bid.second && to != from) {
            bid = cost < bid.least ? Bid{to, cost, bid.least} : Bid{bid.successor, bid.least, cost};
        }
    }
    return bid;
}

// The median, which forbidden edges do not distort.
double typical_length(const Problem& problem) {
    std::vector<double> lengths(problem.size());
    for (int from = 0; from < problem.size(); ++from) {
        lengths[from] =
            std::abs(problem.length(0, from, (from + problem.size() / 2) % problem.size()));
    }
    const auto middle = lengths.begin() + problem.size() / 2;
    std::ranges::nth_element(lengths, middle);
    return *middle;
}

}  // namespace

AssignmentPotentials assignment_potentials(const Problem& problem) {
    const int size = problem.size();
    if (!problem.directed() || problem.objectives() > 1 || size < 3 || size > largest_auction) {
        return {};
    }
    std::vector<double> prices(size);
    const double typical = typical_length(problem);
    int bids = bids_per_node * size;
    for (int fineness = 16; fineness <= 16 * size && typical > 0; fineness *= 4) {
        std::vector<int> owners(size, nobody);
        for (int first = 0; first < size; ++first) {
            for (int bidder = first; bidder != nobody && bids > 0; --bids) {
                const auto [successor, least, second] = bid_of(problem, bidder, prices);
                prices[successor] += std::min(second - least, typical) + typical / fineness;
                std::swap(bidder, owners[successor]);
            }
        }
    }
    std::vector<double> leaving(size);
    for (int from = 0; from < size; ++from) {
        leaving[from] = -bid_of(problem, from, prices).least;
    }
    return {std::move(leaving), std::move(prices)};
}

}  // namespace tour
