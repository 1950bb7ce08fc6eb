#pragma once

#include <vector>

#include "routing/search/route_editor.hpp"

namespace routing {

// Ruin and recreate by "slack induction by string removals" (Christiaens and Vanden Berghe 2020):
// strings leave routes that pass near each other, and their customers return one by one. Optional
// ones return only where that pays, and unserved ones nearby may join them.
class StringRemoval {
public:
    explicit StringRemoval(Workspace& workspace)
        : workspace_(workspace), instance_(workspace.instance()), editor_(workspace) {}

    struct Extent {
        double customers;  // About how many are removed on average.
        double string;     // The longest string.
    };

    // All return whether the solution changed. The seed may be unserved.
    bool apply(Solution& solution, int seed, const CostEvaluator& evaluator, Extent extent);
    // Spreads one route's customers over the others.
    bool dissolve(Solution& solution, int slot, const CostEvaluator& evaluator);
    // Moves these customers, which are served, each to where it costs least.
    bool reinsert(Solution& solution, std::span<const int> customers,
                  const CostEvaluator& evaluator);
    // Gives an unserved customer a further route, which others nearby join where that pays.
    bool open_route(Solution& solution, int seed, const VehicleType& type,
                    const CostEvaluator& evaluator);

    std::uint64_t take_work() { return editor_.take_work(); }

private:
    void ruin(const Solution& solution, int seed, Extent extent);
    void remove_string(const Route& route, const Visit& visit, double longest);
    void remove(const Route& route, int position, int count);
    void recall_near(const Solution& solution, int centre, int count, bool skips);
    double limit_for(int customer, const CostEvaluator& evaluator) const;
    double left_of(double allowance) const;
    bool insert_anywhere(Solution& solution, const CostEvaluator& evaluator);
    bool recreate(const CostEvaluator& evaluator);
    bool recreate_optional(const CostEvaluator& evaluator, double optimism);
    void order_removed();
    template <class Key>
    void sort_removed(Key key_of);

    Workspace& workspace_;
    const Instance& instance_;
    RouteEditor editor_;
    std::vector<int> removed_;
    std::vector<int> unsorted_;
    std::vector<int> doubtful_;  // Inserted for more than their penalties.
};

}  // namespace routing
