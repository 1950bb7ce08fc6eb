#include "routing/balance/balance.hpp"

#include <algorithm>
#include <cmath>

#include "routing/balance/epsilon_constraint.hpp"
#include "routing/balance/route_exchange.hpp"
#include "routing/balance/segment_neighbours.hpp"
#include "routing/search/construction.hpp"
#include "routing/search/exchanges.hpp"

namespace routing {
namespace {

enum Heuristic : std::uint32_t {
    string_removal,
    exchange_chain,
    descent,
    route_exchange,
    segment_neighbours,
    shorter_longest_route,
    shorter_total
};

constexpr double focus_on_longest = 0.3;
constexpr double focus_on_violation = 0.25;

class Balance final : public Heuristics {
public:
    explicit Balance(Workspace& workspace)
        : workspace_(workspace),
          random_(workspace.random()),
          floor_(longest_single_trip(workspace.instance())),
          removal_(workspace),
          chain_(workspace),
          editor_(workspace),
          neighbours_(workspace),
          walk_(workspace) {}

    void construct(Solution& solution, const jm_preference* preference) override {
        construct_by_savings(workspace_, solution);
        descend(solution, Scalarisation(workspace_.instance(), preference, jm::infinity), 0);
        removal_.take_work();
        chain_.take_work();
    }

    void apply(jm::Move& move, Solution& solution, const Solution* mate) override {
        if (move.heuristic() >= segment_neighbours) {
            move.add_work(explore(move, solution));
            return;
        }
        const Scalarisation scalarisation(workspace_.instance(), move.preference(),
                                          move.violation_price());
        if (move.heuristic() == descent) {
            descend(solution, scalarisation, move.depth());
        } else if (!perturb(move, solution, mate, scalarisation) && move.cutoff() != jm::infinity) {
            move.abandon();
        }
        move.add_work(removal_.take_work() + chain_.take_work());
    }

private:
    // Where a move starts, which may be unserved, and the ceiling that it works under.
    struct Start {
        int customer;
        double ceiling;
    };

    // The longest route gains from each unit that it sheds, down to the next longest.
    Start pick_start(const Solution& solution, const Scalarisation& scalarisation) {
        const Totals& totals = workspace_.totals(solution);
        const auto customer_of = [&](int slot) {
            return solution[slot][random_.below(solution[slot].size())];
        };
        if (totals.violation > 0 && random_.chance(focus_on_violation)) {
            if (const int customer = workspace_.customer_in_violation(solution);
                customer != depot) {
                return {customer, totals.longest};
            }
        }
        if (scalarisation.minds_longest(totals) && totals.longest > floor_ &&
            random_.chance(focus_on_longest)) {
            const Longest longest(solution);
            // A ceiling far below every route would penalise them all alike, and so split none.
            const double even = totals.longest * random_.uniform(0.5, 1);
            return {customer_of(longest.slots[0]), std::max({longest.lengths[1], floor_, even})};
        }
        return {1 + random_.below(workspace_.instance().customers()), totals.longest};
    }

    bool is_served(const Solution& solution, int customer) {
        return !workspace_.is_unserved(solution, customer);
    }

    // The evaluator only estimates the preference, so the result is checked, and undone if need be.
    template <class CostDelta, class Verdict>
    bool attempt(Solution& solution, CostDelta change, Verdict keep) {
        const Totals before = workspace_.totals(solution);
        backup_ = solution;
        if (!change()) {
            return false;
        }
        if (keep(before, workspace_.totals(solution))) {
            return true;
        }
        solution = backup_;
        return false;
    }

    bool perturb(jm::Move& move, Solution& solution, const Solution* mate,
                 const Scalarisation& scalarisation) {
        const auto change = [&] {
            const Start start = pick_start(solution, scalarisation);
            const CostEvaluator evaluator =
                scalarisation.evaluator(workspace_.totals(solution), start.ceiling, move.cutoff());
            if (move.heuristic() == string_removal) {
                return removal_.apply(
                    solution, start.customer, evaluator,
                    {.customers = 4 + 30 * move.intensity(), .string = 4 + 30 * move.depth()});
            }
            if (move.heuristic() == exchange_chain) {
                return is_served(solution, start.customer) &&
                       chain_.perturb(solution, start.customer, evaluator, move.depth());
            }
            const int count = random_.between(1, 2 + static_cast<int>(8 * move.intensity()));
            move.add_work(exchange_routes(workspace_, editor_, solution, *mate, count, evaluator));
            return true;
        };
        return attempt(solution, change, [&](const Totals& before, const Totals& after) {
            return scalarisation.admits(before, after, move.cutoff());
        });
    }

    // Makes improving moves of both kinds until several in a row have failed. Cost breaks ties.
    void descend(Solution& solution, const Scalarisation& scalarisation, double depth) {
        const int patience = 8 + static_cast<int>(depth * 16);
        const double noise = 1e-9 * workspace_.instance().cost_scale();
        const auto change = [&] {
            const Start start = pick_start(solution, scalarisation);
            const Totals& totals = workspace_.totals(solution);
            CostEvaluator evaluator =
                scalarisation.evaluator(totals, start.ceiling, scalarisation.cost(totals));
            evaluator.allowance -= noise;
            return random_.chance(0.5) ? removal_.apply(solution, start.customer, evaluator,
                                                        {.customers = 8, .string = 8})
                                       : is_served(solution, start.customer) &&
                                             chain_.improve(solution, start.customer,
                                                            random_.chance(0.5), evaluator);
        };
        const auto improves = [&](const Totals& before, const Totals& after) {
            return scalarisation.admits(before, after, scalarisation.cost(before)) &&
                   (scalarisation.cost(after) < scalarisation.cost(before) ||
                    after.cost < before.cost - noise);
        };
        for (int failures = 0; failures < patience && !workspace_.host().expired();) {
            failures = attempt(solution, change, improves) ? 0 : failures + 1;
        }
    }

    std::uint64_t explore(const jm::Move& move, const Solution& solution) {
        if (move.heuristic() == segment_neighbours) {
            return neighbours_.offer(solution, 4 + static_cast<std::size_t>(16 * move.depth()));
        }
        // Mostly a small step along the front, and sometimes a leap.
        const double longest = workspace_.totals(solution).longest;
        const double leap = std::pow(1e-3, random_.uniform());
        const double ceiling = move.heuristic() == shorter_longest_route
                                   ? longest - leap * std::max(longest - floor_, 0.0)
                                   : longest * (random_.chance(0.5) ? 1 : 1 + leap);
        return walk_.offer(solution, ceiling, move.depth());
    }

    Workspace& workspace_;
    jm::Random& random_;
    double floor_;
    RuinRecreate removal_;
    Exchanges chain_;
    RouteEditor editor_;
    SegmentNeighbours neighbours_;
    EpsilonConstraintSearch walk_;
    Solution backup_;
};

}  // namespace

HeuristicSet balance_set() {
    constexpr std::uint32_t bounded = JM_USES_CUTOFF | JM_USES_VIOLATION_PRICE;
    return {"modern",
            {{"string_removal", JM_RUIN_RECREATE, bounded | JM_USES_INTENSITY | JM_USES_DEPTH},
             {"exchange_chain", JM_MUTATION, bounded | JM_USES_DEPTH},
             {"descent", JM_LOCAL_SEARCH, JM_USES_VIOLATION_PRICE | JM_USES_DEPTH},
             {"route_exchange", JM_CROSSOVER, bounded | JM_USES_INTENSITY},
             {"segment_neighbours", JM_EXPLORATION, JM_USES_DEPTH},
             {"shorter_longest_route", JM_EXPLORATION, JM_USES_DEPTH},
             {"shorter_total", JM_EXPLORATION, JM_USES_DEPTH}},
            [](Workspace& workspace) { return std::make_unique<Balance>(workspace); }};
}

}  // namespace routing
