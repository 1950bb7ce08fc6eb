#pragma once

#include <vector>

#include "routing/search/splice.hpp"
#include "routing/search/string_removal.hpp"

namespace routing {

// Changes which vehicles are used: a route takes another type or trades with another route, two
// merge, one is split, or one is opened for unserved customers. Such a change seldom pays before
// the routes around it have adapted, so a short search follows, and the two are one move.
class VehicleChange {
public:
    VehicleChange(Workspace& workspace, StringRemoval& removal)
        : workspace_(workspace),
          instance_(workspace.instance()),
          random_(workspace.random()),
          removal_(removal) {}

    // The seed may be unserved. Returns whether the solution changed.
    bool apply(Solution& solution, int seed, const CostEvaluator& evaluator);

    std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    bool propose(Solution& solution, int seed);
    bool retype(Solution& solution, int slot);
    bool merge(Solution& solution, int slot, int other);
    bool split(Solution& solution, int slot, int position);
    bool move_barred(Solution& solution);
    bool adapt(Solution& solution, const CostEvaluator& evaluator);

    void set_type(Solution& solution, int slot, const VehicleType& type);
    int slot_nearby(const Solution& solution, int customer);
    int slot_of_type(const Solution& solution, const VehicleType& type, int customer);
    template <class Cost>
    const VehicleType* cheapest_type(const Solution& solution, const VehicleType* own,
                                     Cost cost_of);
    double cost_on(const VehicleType& type, const Piece& piece);
    int pick_seed(const Solution& solution);
    CostDelta change(const Solution& solution, const CostEvaluator& evaluator) const;

    Workspace& workspace_;
    const Instance& instance_;
    jm::Random& random_;
    StringRemoval& removal_;
    std::uint64_t work_ = 0;

    Solution before_;
    CostEvaluator lenient_;     // The call's weights, without its limits.
    std::vector<int> touched_;  // The customers of the routes that were changed.
    std::vector<int> barred_;
};

}  // namespace routing
