#pragma once

#include <cmath>

#include "routing/search/lin_kernighan.hpp"
#include "routing/search/segment_exchange.hpp"

namespace routing {

// The exchanges of arcs that suit an instance. Chains reverse pieces and follow distances alone, so
// under time windows segments are exchanged instead.
class Exchanges {
public:
    explicit Exchanges(Workspace& workspace)
        : random_(workspace.random()),
          windowed_(workspace.instance().windowed()),
          chains_(workspace),
          segments_(workspace) {}

    // Both make the first move at the customer that the evaluator admits. This one overlooks some.
    bool perturb(Solution& solution, int customer, const CostEvaluator& evaluator, double depth) {
        const bool after = random_.chance(0.5);
        if (windowed_) {
            return segments_.apply(solution, customer, after, evaluator,
                                   {.partners = 2 + static_cast<int>(8 * depth), .skip = 0.5});
        }
        const int cuts = 3 + static_cast<int>(std::lround(depth * (k_opt::max_cuts - 3)));
        return chains_.apply(solution, customer, after, evaluator, {.cuts = cuts, .skip = 0.2});
    }
    bool improve(Solution& solution, int customer, bool after, const CostEvaluator& evaluator) {
        return windowed_
                   ? segments_.apply(solution, customer, after, evaluator,
                                     {.partners = Schedule::listed_partners, .skip = 0})
                   : chains_.apply(solution, customer, after, evaluator, {.cuts = 4, .skip = 0});
    }

    // The nodes at the arcs that the latest move cut.
    std::span<const int> touched() const {
        return windowed_ ? segments_.touched() : chains_.touched();
    }
    std::uint64_t take_work() { return chains_.take_work() + segments_.take_work(); }

private:
    jm::Random& random_;
    bool windowed_;
    LinKernighan chains_;
    SegmentExchange segments_;
};

}  // namespace routing
