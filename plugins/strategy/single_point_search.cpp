#include "strategy/single_point_search.hpp"

#include <memory>
#include <span>

#include "strategy/nominal_time.hpp"

namespace strategy {
namespace {

enum : jm::Slot { current_slot, candidate_slot, rival_slot, slot_count };

std::unique_ptr<Selection> selection_for(const SinglePointOptions& options, jm::Random& random) {
    if (const auto* rule = std::get_if<SelectionRule>(&options.selection)) {
        return make_selection(*rule, options.pool.size(), random);
    }
    return make_selection(std::get<Shares>(options.selection), random);
}

class SinglePointSearch {
public:
    SinglePointSearch(jm::Search& search, const SinglePointOptions& options)
        : search_(search),
          options_(options),
          random_(search.seed()),
          caller_(search, options.pool, random_, slot_count),
          selection_(selection_for(options, random_)) {
        const jm::Outcome start = search.construct(current_slot);
        current_ = best_ = start.cost;
        caller_.reset_mates(current_slot);
        renew_acceptance(start.feasible());
    }

    void step() {
        const auto [cost, feasible] = propose(selection_->choose());
        const bool accepted = acceptance_->accept({cost, current_, best_, search_.progress()});
        search_.judge(accepted);
        if (cost < best_) {
            best_ = cost;
            caller_.add_mate(candidate_slot);
        }
        if (accepted) {
            current_ = cost;
            search_.swap(current_slot, candidate_slot);
            if (feasible && !was_feasible_) {
                renew_acceptance(true);
            }
        }
    }

private:
    struct Candidate {
        double cost;
        bool feasible;
    };

    // Estimates from the penalised costs of infeasible solutions would make a rule accept every
    // move.
    void renew_acceptance(bool feasible) {
        acceptance_ = make_acceptance(options_.acceptance, options_.acceptance_options, random_);
        was_feasible_ = feasible;
    }

    Candidate propose(std::span<const int> heuristics) {
        const std::uint16_t flags = heuristics.size() > 1 ? JM_CALL_SURVEY : 0;
        Candidate candidate = call(heuristics.front(), candidate_slot, flags);
        for (const int heuristic : heuristics.subspan(1)) {
            const Candidate rival = call(heuristic, rival_slot, flags);
            if (rival.cost < candidate.cost) {
                candidate = rival;
                search_.swap(candidate_slot, rival_slot);
            }
        }
        return candidate;
    }

    Candidate call(int heuristic, jm::Slot target, std::uint16_t flags) {
        jm::Call call(heuristic, current_slot, target);
        call.flags = flags;
        call.intensity = options_.strength.intensity;
        call.depth = options_.strength.depth;
        const jm::Outcome outcome = caller_.apply(call);
        selection_->learn(
            {heuristic, current_ - outcome.cost, outcome.duration * nominal_rate(search_)});
        return {outcome.cost, outcome.feasible()};
    }

    jm::Search& search_;
    const SinglePointOptions& options_;
    jm::Random random_;
    HeuristicCaller caller_;
    std::unique_ptr<Selection> selection_;
    std::unique_ptr<Acceptance> acceptance_;
    double current_ = 0;
    double best_ = 0;
    bool was_feasible_ = false;
};

}  // namespace

void run_search(jm::Search& search, const SinglePointOptions& options) {
    SinglePointSearch state(search, options);
    while (!search.done()) {
        state.step();
    }
}

}  // namespace strategy
