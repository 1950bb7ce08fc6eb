#include "routing/classic/classic.hpp"

#include "routing/classic/construction.hpp"
#include "routing/classic/crossover.hpp"
#include "routing/classic/geni.hpp"
#include "routing/classic/radial_ruin.hpp"
#include "routing/classic/shift.hpp"
#include "routing/classic/swaps.hpp"
#include "routing/classic/tail_exchange.hpp"

namespace routing {
namespace classic {
namespace {

enum Heuristic : std::uint32_t {
    adjacent_swap,
    pair_swap,
    location_ruin,
    time_ruin,
    shift_search,
    random_combination,
    longest_combination,
    shift_mutation,
    tail_exchange,
    geni
};

const std::vector<jm::Heuristic>& descriptions() {
    static const std::vector<jm::Heuristic> all{
        {"adjacent_swap", JM_MUTATION, JM_USES_INTENSITY},
        {"pair_swap", JM_MUTATION, JM_USES_INTENSITY},
        {"location_ruin", JM_RUIN_RECREATE, JM_USES_INTENSITY},
        {"time_ruin", JM_RUIN_RECREATE, JM_USES_INTENSITY},
        {"shift_search", JM_LOCAL_SEARCH, JM_USES_DEPTH},
        {"random_combination", JM_CROSSOVER, 0},
        {"longest_combination", JM_CROSSOVER, 0},
        {"shift_mutation", JM_MUTATION, JM_USES_INTENSITY},
        {"tail_exchange", JM_LOCAL_SEARCH, JM_USES_DEPTH},
        {"geni", JM_LOCAL_SEARCH, JM_USES_DEPTH}};
    return all;
}

class Classic final : public Heuristics {
public:
    Classic(Workspace& workspace, bool insert_last)
        : scratch_(workspace, insert_last), ruin_(scratch_), crossover_(scratch_) {}

    void construct(Solution& solution, const jm_preference* /*preference*/) override {
        construct_at_random(scratch_, solution);
        scratch_.work_counter.take();
    }

    void apply(jm::Move& move, Solution& solution, const Solution* mate) override {
        constexpr int work_per_call = 40;
        constexpr int work_per_route = 3;
        const Totals before = scratch_.workspace.totals(solution);
        source_ = solution;
        change(move, solution, mate);
        // A new route may exceed the fleet, a removal may lengthen a route where distances break
        // the triangle inequality, and a local search's gain may be lost in rounding.
        const Totals& after = scratch_.workspace.totals(solution);
        const bool searches = descriptions()[move.heuristic()].kind == JM_LOCAL_SEARCH;
        if (after.violation > before.violation ||
            (searches && after.violation == before.violation && after.cost > before.cost)) {
            solution = source_;
        }
        move.add_work(scratch_.work_counter.take() + work_per_call +
                      work_per_route * solution.size());
    }

private:
    void change(const jm::Move& move, Solution& solution, const Solution* mate) {
        switch (static_cast<Heuristic>(move.heuristic())) {
            case adjacent_swap:
                return swap_blocks(scratch_, solution, 1, move.intensity());
            case pair_swap:
                return swap_blocks(scratch_, solution, 2, move.intensity());
            case location_ruin:
                return ruin_.by_location(solution, move.intensity());
            case time_ruin:
                return ruin_.by_time(solution, move.intensity());
            case shift_search:
                return shift_customers(scratch_, solution, move.depth(), Keep::gains);
            case random_combination:
                return crossover_.combine_at_random(solution, *mate);
            case longest_combination:
                return crossover_.combine_longest(solution, *mate);
            case shift_mutation:
                return shift_customers(scratch_, solution, move.intensity(), Keep::every_step);
            case tail_exchange:
                return exchange_tails(scratch_, solution, move.depth());
            case geni:
                return insert_between_nearest(scratch_, solution, move.depth());
        }
    }

    Scratch scratch_;
    RadialRuin ruin_;
    Crossover crossover_;
    Solution source_;
};

}  // namespace
}  // namespace classic

void require_classic(const Problem& problem) {
    if (const char* feature = fleet_feature(problem)) {
        throw jm::BadInput(std::string("HyFlex's classic heuristics cannot plan with ") + feature +
                           "; use heuristics=modern, the default");
    }
}

HeuristicSet classic_set(bool insert_last) {
    return {"classic", classic::descriptions(), [insert_last](Workspace& workspace) {
                return std::make_unique<classic::Classic>(workspace, insert_last);
            }};
}

}  // namespace routing
