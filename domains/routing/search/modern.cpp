#include "routing/search/modern.hpp"

#include <cmath>
#include <vector>

#include "routing/search/construction.hpp"
#include "routing/search/ejection_chain.hpp"
#include "routing/search/exchanges.hpp"
#include "routing/search/ruin_recreate.hpp"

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
// This share of the ruins draw any customer, and start there if it is unserved.
constexpr double unserved_seed_share = 0.9;
// The shares of blended steps that are exchanges, with and without windows.
constexpr double blended_segments = 0.7;
constexpr double blended_chains = 0.3;
// Where the tables outgrow the caches, runs of moves start along one route.
constexpr int cached_customers = 1000;
constexpr int run_length = 24;

// With a fleet's side constraints, exchanges gain mostly by undoing each other, and a solver that
// shares its time by gains would starve the ruins. So there a fixed share of the ruins' calls are
// exchanges, and the mutation makes several without a cutoff.
bool blends(const Problem& problem) {
    const bool bars = std::ranges::any_of(problem.fleet, [](const VehicleKind& kind) {
        return std::ranges::find(kind.barred, true) != kind.barred.end();
    });
    return fleet_feature(problem) != nullptr &&
           (!problem.windows.empty() || problem.times || problem.loads.size() > 1 || bars);
}

// A set's heuristics, by their numbers.
std::vector<Heuristic> heuristics_for(const Problem& problem) {
    if (problem.windows.empty() && !blends(problem)) {
        return {string_removal, exchange_chain, transfer_chain, descent, route_elimination};
    }
    return {string_removal, exchange_chain, descent, route_elimination};
}

class Modern final : public Heuristics {
public:
    explicit Modern(Workspace& workspace)
        : workspace_(workspace),
          instance_(workspace.instance()),
          numbers_(heuristics_for(workspace.problem())),
          blended_share_(!blends(workspace.problem()) ? 0
                         : instance_.windowed()       ? blended_segments
                                                      : blended_chains),
          removal_(workspace),
          chain_(workspace),
          transfer_(workspace) {}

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
        const Heuristic heuristic = numbers_[move.heuristic()];
        const bool routeless = solution.size() == solution.subproblem().fixed;
        if (blended_share_ > 0 && heuristic == string_removal && !routeless &&
            workspace_.random().chance(blended_share_)) {
            return exchange(solution, evaluator, move.depth());
        }
        if (instance_.has_optional() && heuristic == string_removal &&
            (routeless || workspace_.random().chance(unserved_seed_share))) {
            const int seed = 1 + workspace_.random().below(instance_.customers());
            if (workspace_.is_unserved(solution, seed)) {
                return ruin(move, solution, seed, evaluator);
            }
        }
        if (routeless) {
            return false;
        }
        switch (heuristic) {
            case string_removal:
                return ruin(move, solution, pick_customer(solution), evaluator);
            case exchange_chain:
                return blended_share_ > 0 ? perturb(move, solution, evaluator)
                                          : exchange(solution, evaluator, move.depth());
            case transfer_chain:
                return transfer(solution, evaluator, move.depth());
            case descent:
                return descend(solution, evaluator, move.depth());
            default:
                return eliminate_route(solution, evaluator);
        }
    }

    bool ruin(const jm::Move& move, Solution& solution, int seed, const CostEvaluator& evaluator) {
        return removal_.apply(
            solution, seed, evaluator,
            {.customers = 4 + 30 * move.intensity(), .string = 4 + 30 * move.depth()});
    }

    // Favours routes that break a limit.
    int pick_customer(const Solution& solution, double focus = focus_on_violation) {
        jm::Random& random = workspace_.random();
        if (workspace_.totals(solution).violation > 0 && random.chance(focus)) {
            if (const int customer = workspace_.customer_in_violation(solution);
                customer != depot) {
                return customer;
            }
        }
        if (instance_.customers() > cached_customers && ++picks_ % run_length != 0) {
            const Visit& visit = workspace_.index(solution)[picked_];
            if (visit.slot != nowhere) {
                return picked_ =
                           instance_.is_customer(visit.next) ? visit.next : solution[visit.slot][0];
            }
        }
        return picked_ = workspace_.random_customer(solution);
    }

    bool exchange(Solution& solution, const CostEvaluator& evaluator, double depth) {
        return chain_.perturb(solution, pick_customer(solution), evaluator, depth);
    }

    // Several exchanges, whatever they cost.
    bool perturb(const jm::Move& move, Solution& solution, const CostEvaluator& evaluator) {
        bool changed = false;
        for (int made = 0; made < 4 + static_cast<int>(12 * move.intensity()); ++made) {
            changed = exchange(solution, evaluator, move.depth()) || changed;
        }
        return changed;
    }

    bool transfer(Solution& solution, const CostEvaluator& evaluator, double depth) {
        const int customer = pick_customer(solution, transfer_focus);
        return transfer_.apply(solution, workspace_.index(solution)[customer].slot, evaluator,
                               1 + static_cast<int>(40 * depth));
    }

    // Makes improving chains from some customers, and again wherever a chain has cut an arc.
    bool descend(Solution& solution, CostEvaluator evaluator, double depth) {
        pending_.clear();
        const int starts = 4 + static_cast<int>(60 * depth);
        for (int start = 0; start < starts; ++start) {
            pending_.push_back(pick_customer(solution));
        }
        // A budget of steps has no deadline to end the call. Under side constraints, many moves
        // would take so long that a solver misjudged its speed.
        const int most_moves =
            instance_.has_side_constraints() ? starts : 4 * instance_.customers();
        int moves = 0;
        while (!pending_.empty() && moves < most_moves &&
               !(moves > 0 && workspace_.host().expired())) {
            const int customer = pending_.back();
            pending_.pop_back();
            // Gains within the rounding errors could go round in circles.
            const Totals& totals = workspace_.totals(solution);
            evaluator.allowance =
                -1e-12 * (totals.cost + evaluator.penalty_weight * totals.violation) -
                1e-9 * instance_.cost_scale();
            if (chain_.improve(solution, customer, false, evaluator) ||
                chain_.improve(solution, customer, true, evaluator)) {
                std::ranges::copy_if(chain_.touched(), std::back_inserter(pending_),
                                     [&](int node) { return instance_.is_customer(node); });
                ++moves;
            }
        }
        return moves > 0;
    }

    bool eliminate_route(Solution& solution, CostEvaluator evaluator) {
        const int fixed = solution.subproblem().fixed;
        const int free = solution.size() - fixed;
        if (free == 1 || solution.size() <= instance_.min_vehicles() ||
            (!instance_.minimises_fleet() && solution.size() <= instance_.max_vehicles())) {
            return false;
        }
        // Mostly the smallest route, but not always, or each attempt would fail like the last.
        int smallest = nowhere;
        for (int draw = 0; draw <= 2 * free; ++draw) {
            const int slot = fixed + workspace_.random().below(free);
            if ((smallest == nowhere || solution[slot].size() < solution[smallest].size()) &&
                is_dispensable(solution, slot)) {
                smallest = slot;
            }
        }
        if (smallest == nowhere) {
            return false;
        }
        evaluator.new_routes = evaluator.leaves_out = false;
        evaluator.max_added_violation_for_vehicle = jm::infinity;
        return removal_.strings().dissolve(solution, smallest, evaluator);
    }

    // Whether the other routes have the capacity and the skills, where their types differ or
    // customers are optional. Elsewhere the instance's bound on the fleet says so.
    bool is_dispensable(const Solution& solution, int slot) const {
        if (!instance_.mixed() && !instance_.has_optional()) {
            return true;
        }
        std::vector<int> stranded(solution[slot].customers().begin(),
                                  solution[slot].customers().end());
        double room = -static_cast<double>(solution[slot].load());
        for (int other = 0; other < solution.size(); ++other) {
            if (other != slot) {
                const VehicleType& type = solution[other].type();
                room += static_cast<double>(type.capacity - solution[other].load());
                std::erase_if(stranded,
                              [&](int customer) { return type.rules.may_serve(customer); });
            }
        }
        return room >= 0 && stranded.empty();
    }

    Workspace& workspace_;
    const Instance& instance_;
    std::vector<Heuristic> numbers_;
    double blended_share_;
    RuinRecreate removal_;
    Exchanges chain_;
    EjectionChain transfer_;
    std::vector<int> pending_;
    int picked_ = depot;
    std::uint64_t picks_ = 0;
};

}  // namespace

HeuristicSet modern_set(const Problem& problem) {
    constexpr std::uint32_t priced = JM_USES_VIOLATION_PRICE;
    constexpr std::uint32_t bounded = JM_USES_CUTOFF | priced;
    const std::vector<jm::Heuristic> all{
        {"string_removal", JM_RUIN_RECREATE, bounded | JM_USES_INTENSITY | JM_USES_DEPTH},
        {problem.windows.empty() ? "exchange_chain" : "segment_exchange", JM_MUTATION,
         (blends(problem) ? priced | JM_USES_INTENSITY : bounded) | JM_USES_DEPTH},
        {"transfer_chain", JM_MUTATION, bounded | JM_USES_DEPTH},
        {"descent", JM_LOCAL_SEARCH, priced | JM_USES_DEPTH},
        {"route_elimination", JM_REDUCTION, bounded}};
    HeuristicSet set{"modern",
                     {},
                     [](Workspace& workspace) { return std::make_unique<Modern>(workspace); },
                     true};
    for (const Heuristic number : heuristics_for(problem)) {
        set.heuristics.push_back(all[number]);
    }
    return set;
}

}  // namespace routing
