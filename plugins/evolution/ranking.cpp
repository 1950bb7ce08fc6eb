#include "evolution/ranking.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace evolution {
namespace {

template <class Key>
std::vector<std::size_t> order_by(std::size_t count, Key key) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, key);
    return order;
}

}  // namespace

bool dominates(const Individual& a, const Individual& b, std::size_t objectives) {
    if (a.violation > 0 || b.violation > 0) {
        return a.violation < b.violation;
    }
    bool better = false;
    for (std::size_t k = 0; k < objectives; ++k) {
        if (a.objectives[k] > b.objectives[k]) {
            return false;
        }
        better |= a.objectives[k] < b.objectives[k];
    }
    return better;
}

// The fronts are the paper's, but found as in the efficient non-dominated sort of Zhang, Tian,
// Cheng and Jin (2015): in lexicographic order only earlier individuals can dominate a later one.
std::vector<Population> sort_into_fronts(Population population, std::size_t objectives) {
    std::ranges::stable_sort(population, {}, [](const Individual& individual) {
        return std::tie(individual.violation, individual.objectives);
    });
    std::vector<Population> fronts;
    for (const Individual& individual : population) {
        const auto beats = [&](const Individual& member) {
            return dominates(member, individual, objectives);
        };
        const auto home = std::ranges::partition_point(fronts, [&](const Population& front) {
            return objectives == 2 ? beats(front.back())
                                   : std::any_of(front.rbegin(), front.rend(), beats);
        });
        (home == fronts.end() ? fronts.emplace_back() : *home).push_back(individual);
    }
    return fronts;
}

std::vector<double> crowding_distances(std::span<const Individual> front, std::size_t objectives) {
    std::vector<double> distances(front.size(), 0);
    for (std::size_t k = 0; k < objectives; ++k) {
        const auto value = [&](std::size_t member) { return front[member].objectives[k]; };
        const std::vector<std::size_t> order = order_by(front.size(), value);
        const double range = value(order.back()) - value(order.front());
        distances[order.front()] = distances[order.back()] = jm::infinity;
        for (std::size_t rank = 1; range > 0 && rank + 1 < order.size(); ++rank) {
            distances[order[rank]] += (value(order[rank + 1]) - value(order[rank - 1])) / range;
        }
    }
    return distances;
}

void Crowding::select(Population& population, std::size_t count) {
    const std::vector<Population> fronts = sort_into_fronts(population, objectives_);
    population.clear();
    crowded_ranks_.clear();
    for (std::size_t rank = 0; rank < fronts.size(); ++rank) {
        const Population& front = fronts[rank];
        if (population.size() >= count) {
            population.insert(population.end(), front.begin(), front.end());
            continue;
        }
        const std::vector<double> distances = crowding_distances(front, objectives_);
        for (const std::size_t member :
             order_by(front.size(), [&](std::size_t index) { return -distances[index]; })) {
            population.push_back(front[member]);
            crowded_ranks_.emplace_back(rank, -distances[member]);
        }
    }
}

}  // namespace evolution
