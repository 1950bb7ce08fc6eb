#pragma once

#include <vector>

#include "routing/search/cluster_removal.hpp"
#include "routing/search/draft.hpp"
#include "routing/search/timed_draft.hpp"

namespace routing {

// Ruin and recreate by "slack induction by string removals" (Christiaens and Vanden Berghe 2020):
// strings leave routes that pass near each other, and their customers return one by one.
template <class Drafting>
class BasicStringRemoval {
public:
    explicit BasicStringRemoval(Workspace& workspace)
        : workspace_(workspace), draft_(workspace), clusters_(workspace) {}

    struct Extent {
        double customers;  // About how many are removed on average.
        double string;     // The longest string.
    };

    // Both return whether the solution changed.
    bool apply(Solution& solution, int seed, const Terms& terms, Extent extent);
    // Spreads one route's customers over the others.
    bool dissolve(Solution& solution, int slot, const Terms& terms);

    std::uint64_t take_work() { return draft_.take_work() + clusters_.take_work(); }

private:
    void ruin(const Solution& solution, int seed, Extent extent);
    void remove_string(const Route& route, const Visit& visit, double longest);
    void remove(const Route& route, int slot, int position, int count);
    void order_removed();
    template <class Key>
    void sort_removed(Key key_of);

    Workspace& workspace_;
    Drafting draft_;
    ClusterRemoval clusters_;
    std::vector<int> removed_;
    std::vector<int> unsorted_;
};

using StringRemoval = BasicStringRemoval<Draft>;
using TimedStringRemoval = BasicStringRemoval<TimedDraft>;

}  // namespace routing
