#pragma once

#include <vector>

#include "tours/search/ab_cycles.hpp"

namespace tour {

// Edge assembly crossover (Nagata and Kobayashi 1997). Along cycles that alternate between the
// parents' edges, the current tour trades its own for the mate's; the loops that result are merged.
class EdgeAssembly {
public:
    explicit EdgeAssembly(Workspace& space) : space_(space) {}

    void cross(const Tour& mate, int cycles);

private:
    struct Loop {
        int size;
        int node;  // One of its nodes, which also labels it.
    };

    void trade(std::span<const int> ends);
    void find_loops();
    void merge(int label);

    Workspace& space_;
    Order mate_order_;
    Links child_;
    AbCycles ab_cycles_{space_};
    std::vector<int> walk_;
    std::vector<int> labels_;
    std::vector<Loop> loops_;
};

}  // namespace tour
