#pragma once

#include <vector>

#include "front.hpp"
#include "operators.hpp"

namespace pls {

// Pareto local search (Paquete, Chiarandini and Stützle 2004). Each neighbourhood of each entry is
// explored once, and neighbourhoods get time by the points that they recently added per second.
class ParetoLocalSearch {
public:
    // It does nothing while the front has `most_points`.
    ParetoLocalSearch(jm::Search& search, const HeuristicGroups& groups, Front& front,
                      jm::Random& random, std::size_t most_points);

    // Works until the search's clock reads `deadline`, or nothing is left. The front must have been
    // refreshed since the last call.
    void work(double deadline);

private:
    struct Neighbourhood {
        std::uint32_t heuristic;
        double depth;
        std::vector<std::uint32_t> waiting{};  // Entries of the front,
        std::vector<std::uint32_t> picked{};   // and those of them that come next.
        double cells = 16;                     // Along each objective, for `pick`.
    };

    bool is_full(std::size_t count) const;
    void queue_new_entries();
    void pick(Neighbourhood& neighbourhood);
    bool explore(std::size_t neighbourhood, std::uint32_t entry);

    jm::Search& search_;
    Front& front_;
    jm::Random& random_;
    std::size_t most_points_;
    std::size_t largest_count_ = 0;
    int turns_at_largest_ = 0;
    std::vector<Neighbourhood> neighbourhoods_;
    strategy::AdaptiveOperatorSelection<std::size_t> selection_{credit_rule};
    std::size_t queued_ = 0;
    std::vector<std::uint32_t> best_in_cell_;
};

}  // namespace pls
