#include "routing/search/modern.hpp"

#include <cmath>
#include <vector>

#include "routing/search/construction.hpp"
#include "routing/search/ejection_chain.hpp"
#include "routing/search/lin_kernighan.hpp"
#include "routing/search/segment_exchange.hpp"
#include "routing/search/string_removal.hpp"

namespace routing {
namespace {

enum Heuristic : std::uint32_t {
    string_removal,
    exchange_chain,
    transfer_chain,
    descent,
    route_elimination
};

// The shares of moves that start on a route that breaks a limit, where there is one.
constexpr double focus_on_violation = 0.25;
constexpr double transfer_focus = 0.9;
// Where the tables outgrow the caches, runs of moves start along one route.
constexpr int cached_customers = 1000;
constexpr int run_length = 24;

// The moves that know nothing of time windows.
struct Untimed {
    using Removal = StringRemoval;
    using Exchange = LinKernighan;

    static constexpr std::array numbers{string_removal, exchange_chain, transfer_chain, descent,
                                        route_elimination};
    static constexpr Exchange::Reach descending{.cuts = 4, .skip = 0};
    static Exchange::Reach perturbing(double depth) {
        return {.cuts = 3 + static_cast<int>(std::lround(depth * (KOptMove::max_cuts - 3))),
                .skip = 0.2};
    }
};

struct Timed {
    using Removal = TimedStringRemoval;
    using Exchange = SegmentExchange;

    static constexpr std::array numbers{string_removal, exchange_chain, descent, route_elimination};
    static constexpr Exchange::Reach descending{.partners = Schedule::listed_partners, .skip = 0};
    static Exchange::Reach perturbing(double depth) {
        return {.partners = 2 + static_cast<int>(8 * depth), .skip = 0.5};
    }
};

template <class Moves>
class Modern final : public Heuristics {
public:
    explicit Modern(Workspace& workspace)
        : workspace_(workspace), removal_(workspace), chain_(workspace), transfer_(workspace) {}

    void construct(Solution& solution, const jm_preference* /*preference*/) override {
        construct_by_savings(workspace_, solution);
    }

    void apply(jm::Move& move, Solution& solution, const Solution* /*mate*/) override {
        const bool changed = change(move, solution, CostEvaluator::of(workspace_, solution, move));
        move.add_work(removal_.take_work() + chain_.take_work() + transfer_.take_work());
        if (!changed && move.cutoff() != jm::infinity) {
            move.abandon();
        }
    }

private:
    bool change(const jm::Move& move, Solution& solution, const CostEvaluator& evaluator) {
        switch (Moves::numbers[move.heuristic()]) {
            case string_removal:
                return removal_.apply(
                    solution, pick_customer(solution), evaluator,
                    {.customers = 4 + 30 * move.intensity(), .string = 4 + 30 * move.depth()});
            case exchange_chain:
                return exchange(solution, evaluator, move.depth());
            case transfer_chain:
                return transfer(solution, evaluator, move.depth());
            case descent:
                return descend(solution, evaluator, move.depth());
            default:
                return eliminate_route(solution, evaluator);
        }
    }

    // Favours routes that break a limit.
    int pick_customer(const Solution& solution, double focus = focus_on_violation) {
        jm::Random& random = workspace_.random();
        if (workspace_.totals(solution).violation > 0 && random.chance(focus)) {
            const int fixed = solution.subproblem().fixed;
            const int free = solution.size() - fixed;
            for (int tried = 0, slot = random.below(free); tried < free; ++tried) {
                const Route& route = solution[fixed + slot];
                if (route.violation() > 0) {
                    return route[random.below(route.size())];
                }
                slot = slot + 1 < free ? slot + 1 : 0;
            }
        }
        if (workspace_.instance().customers() > cached_customers && ++picks_ % run_length != 0) {
            const Visit& visit = workspace_.index(solution)[picked_];
            if (visit.slot != nowhere) {
                return picked_ = visit.next != depot ? visit.next : solution[visit.slot][0];
            }
        }
        return picked_ = workspace_.random_customer(solution);
    }

    bool exchange(Solution& solution, const CostEvaluator& evaluator, double depth) {
        const int customer = pick_customer(solution);
        return chain_.apply(solution, customer, workspace_.random().chance(0.5), evaluator,
                            Moves::perturbing(depth));
    }

    bool transfer(Solution& solution, const CostEvaluator& evaluator, double depth) {
        const int customer = pick_customer(solution, transfer_focus);
        return transfer_.apply(solution, workspace_.index(solution)[customer].slot, evaluator,
                               1 + static_cast<int>(40 * depth));
    }

    // Makes improving chains from some customers, and again wherever a chain has cut an arc.
    bool descend(Solution& solution, CostEvaluator evaluator, double depth) {
        constexpr auto reach = Moves::descending;
        pending_.clear();
        for (int start = 0; start < 4 + static_cast<int>(60 * depth); ++start) {
            pending_.push_back(pick_customer(solution));
        }
        // A budget of steps has no deadline to end the call.
        const int most_moves = 4 * workspace_.instance().customers();
        int moves = 0;
        while (!pending_.empty() && moves < most_moves &&
               !(moves > 0 && workspace_.host().expired())) {
            const int customer = pending_.back();
            pending_.pop_back();
            // Gains within the rounding errors could go round in circles.
            const Totals& totals = workspace_.totals(solution);
            evaluator.allowance =
                -1e-12 * (totals.cost + evaluator.penalty_weight * totals.violation) -
                1e-9 * workspace_.instance().cost_scale();
            if (chain_.apply(solution, customer, false, evaluator, reach) ||
                chain_.apply(solution, customer, true, evaluator, reach)) {
                std::ranges::copy_if(chain_.touched(), std::back_inserter(pending_),
                                     [](int node) { return node != depot; });
                ++moves;
            }
        }
        return moves > 0;
    }

    bool eliminate_route(Solution& solution, CostEvaluator evaluator) {
        const int fixed = solution.subproblem().fixed;
        const int free = solution.size() - fixed;
        if (free == 1 || solution.size() <= workspace_.instance().min_vehicles() ||
            (evaluator.vehicle_cost == 0 && solution.size() <= workspace_.problem().max_vehicles)) {
            return false;
        }
        // Mostly the smallest route, but not always, or each attempt would fail like the last.
        int smallest = fixed + workspace_.random().below(free);
        for (int draw = 0; draw < 2 * free; ++draw) {
            const int slot = fixed + workspace_.random().below(free);
            smallest = solution[slot].size() < solution[smallest].size() ? slot : smallest;
        }
        evaluator.new_routes = false;
        evaluator.max_added_violation_for_vehicle = jm::infinity;
        return removal_.dissolve(solution, smallest, evaluator);
    }

    Workspace& workspace_;
    Moves::Removal removal_;
    Moves::Exchange chain_;
    EjectionChain transfer_;
    std::vector<int> pending_;
    int picked_ = depot;
    std::uint64_t picks_ = 0;
};

template <class Moves>
HeuristicSet set_of(const char* exchange_name) {
    constexpr std::uint32_t priced = JM_USES_VIOLATION_PRICE;
    constexpr std::uint32_t bounded = JM_USES_CUTOFF | priced;
    const std::vector<jm::Heuristic> all{
        {"string_removal", JM_RUIN_RECREATE, bounded | JM_USES_INTENSITY | JM_USES_DEPTH},
        {exchange_name, JM_MUTATION, bounded | JM_USES_DEPTH},
        {"transfer_chain", JM_MUTATION, bounded | JM_USES_DEPTH},
        {"descent", JM_LOCAL_SEARCH, priced | JM_USES_DEPTH},
        {"route_elimination", JM_REDUCTION, bounded}};
    HeuristicSet set{
        "modern",
        {},
        [](Workspace& workspace) { return std::make_unique<Modern<Moves>>(workspace); },
        true};
    for (const Heuristic number : Moves::numbers) {
        set.heuristics.push_back(all[number]);
    }
    return set;
}

}  // namespace

HeuristicSet modern_set() { return set_of<Untimed>("exchange_chain"); }

HeuristicSet timed_modern_set() { return set_of<Timed>("segment_exchange"); }

}  // namespace routing
