#pragma once

#include <vector>

#include "routing/search/cluster_removal.hpp"
#include "routing/search/route_editor.hpp"
#include "routing/search/timed_route_editor.hpp"

namespace routing {

// Ruin and recreate by "slack induction by string removals" (Christiaens and Vanden Berghe 2020):
// strings leave routes that pass near each other, and their customers return one by one.
template <class Editor>
class BasicStringRemoval {
public:
    explicit BasicStringRemoval(Workspace& workspace)
        : workspace_(workspace), editor_(workspace), clusters_(workspace) {}

    struct Extent {
        double customers;  // About how many are removed on average.
        double string;     // The longest string.
    };

    // Both return whether the solution changed.
    bool apply(Solution& solution, int seed, const CostEvaluator& evaluator, Extent extent);
    // Spreads one route's customers over the others.
    bool dissolve(Solution& solution, int slot, const CostEvaluator& evaluator);

    std::uint64_t take_work() { return editor_.take_work() + clusters_.take_work(); }

private:
    void ruin(const Solution& solution, int seed, Extent extent);
    void remove_string(const Route& route, const Visit& visit, double longest);
    void remove(const Route& route, int slot, int position, int count);
    void order_removed();
    template <class Key>
    void sort_removed(Key key_of);

    Workspace& workspace_;
    Editor editor_;
    ClusterRemoval clusters_;
    std::vector<int> removed_;
    std::vector<int> unsorted_;
};

using StringRemoval = BasicStringRemoval<RouteEditor>;
using TimedStringRemoval = BasicStringRemoval<TimedRouteEditor>;

}  // namespace routing
