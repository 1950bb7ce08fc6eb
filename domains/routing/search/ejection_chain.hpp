#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "routing/search/route_editor.hpp"

namespace routing {

// Passes load from route to route until it reaches one with room. Each link moves a customer to a
// neighbouring route, or swaps two, each going to its own best position. Where routes are nearly
// full, this finds exact fits that string removal would meet only by luck. It chooses by
// lengths and the first load.
class EjectionChain {
public:
    explicit EjectionChain(Workspace& workspace) : workspace_(workspace), editor_(workspace) {}

    // Searches from one route, cheapest chain first, and extends at most `extensions` chains. Makes
    // the cheapest that it met, if the evaluator admits it.
    bool apply(Solution& solution, int slot, const CostEvaluator& evaluator, int extensions);

    std::uint64_t take_work() { return std::exchange(work_, 0) + editor_.take_work(); }

private:
    // A customer's cheapest position on another route.
    struct Shift {
        int customer;
        int target;
        int previous;
        int next;
        double saving;  // On its own route.
        double detour;
    };
    struct Shifts {
        std::uint64_t search = 0;  // The one for which they were listed.
        int extended = 0;
        std::vector<Shift> list;  // By target.
    };
    // A chain, by its last link. The route that this leads to may still change.
    struct Chain {
        int parent = nowhere;
        int slot = nowhere;
        const Shift* given = nullptr;  // To that route.
        const Shift* taken = nullptr;  // From it, or null.
        Usage usage;                   // Of that route.
        double cost = 0;               // With that route's violation at its former level.
    };

    Shifts& shifts_of(int slot);
    void list_shifts(int slot, std::vector<Shift>& list);
    void extend(int chain);
    void link(int parent, const Shift& given, const Shift* taken);
    double detour_instead(const Shift& shift, const Shift* leaving) const;
    bool disturbs(const Chain& chain, int customer) const;
    bool passes(int chain, int slot) const;
    bool make(Solution& solution, int chain);

    Workspace& workspace_;
    const Instance& instance_ = workspace_.instance();
    RouteEditor editor_;
    std::uint64_t work_ = 0;

    const Solution* solution_ = nullptr;
    const Index* index_ = nullptr;
    CostEvaluator evaluator_;
    double onward_penalty_weight_ = 0;  // A guess at what it costs to pass violation on.
    std::uint64_t search_ = 0;
    std::vector<Shifts> shifts_;
    std::vector<Chain> chains_;
    std::vector<std::pair<double, int>> open_;  // A heap of chains that end in a violation.
    double best_cost_ = 0;
    int best_ = nowhere;
};

}  // namespace routing
