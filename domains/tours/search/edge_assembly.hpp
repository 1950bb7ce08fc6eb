#pragma once

#include "tours/search/ab_cycles.hpp"
#include "tours/search/edge_frequencies.hpp"
#include "tours/search/offspring.hpp"

namespace tour {

// Edge assembly crossover (Nagata and Kobayashi 2013). Along cycles that alternate between the
// parents' edges, the current tour trades its own for the mate's; the subtours are then merged.
class EdgeAssembly {
public:
    explicit EdgeAssembly(Workspace& space) : space_(space) {}

    // Trades along this many random cycles.
    void cross(const Tour& mate, int cycles);
    // Tries each cycle, and keeps those that gain more than the edge entropy that they lose. The
    // higher the intensity, the less the entropy weighs. Only for one objective.
    void cross_selectively(const Tour& mate, double intensity);

private:
    struct Cycle {
        std::size_t first;  // In `ends_`.
        std::size_t size;
        double cost;  // Before any merging.
    };

    bool compare(const Tour& mate);
    std::span<const int> ends(const Cycle& cycle) const {
        return std::span(ends_).subspan(cycle.first, cycle.size);
    }
    double cost(std::span<const int> cycle) const;
    bool trade(std::span<const Cycle> set);
    void grow_set(const Cycle& centre);
    bool try_set(std::span<const Cycle> set);
    bool pays() const;

    Workspace& space_;
    Order mate_order_;
    AbCycles ab_cycles_{space_};
    Offspring offspring_{space_};
    EdgeFrequencies frequencies_{space_.problem};
    double entropy_weight_ = 0;
    std::vector<int> starts_;
    std::vector<int> ends_;
    std::vector<Cycle> left_;  // Those that were not kept alone.
    std::vector<Cycle> set_;   // An E-set: cycles that are traded together.
};

}  // namespace tour
