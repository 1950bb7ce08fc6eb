#include "adaphh/adaptive_search.hpp"

#include "adaphh/acceptance.hpp"
#include "adaphh/parameter_adaptation.hpp"
#include "adaphh/relay.hpp"
#include "adaphh/restarts.hpp"
#include "adaphh/selection.hpp"
#include "strategy/nominal_time.hpp"

namespace adaphh {
namespace {

enum : jm::Slot {
    current_slot,
    candidate_slot,
    intermediate_slot,
    run_best_slot,
    archive_slot,
    slot_count
};

class AdaptiveSearch {
public:
    AdaptiveSearch(jm::Search& search, const Options& options)
        : search_(search),
          fixed_strength_(options.fixed_strength),
          random_(search.seed()),
          caller_(search, options.pool, random_, slot_count),
          records_(options.pool.size()),
          set_(options.pool.size()),
          selection_(records_, set_),
          relay_(options.pool.size()),
          levels_(options.pool.size()) {
        begin_run();
    }

    void iterate() {
        ++iteration_;
        const double candidate = random_.chance(relay_.probability(iteration_, set_.phase_length()))
                                     ? run_relay()
                                     : call(selection_.draw(random_), single_call, current_);
        const bool exhausted = judge(candidate);
        if (iteration_ == set_.phase_length()) {
            review();
        }
        follow(restarts_.decide(exhausted, acceptance_.run_best(), now_.progress));
    }

private:
    void begin_run() {
        current_ = search_.construct(current_slot).cost;
        search_.copy(current_slot, run_best_slot);
        caller_.reset_mates(current_slot);
        acceptance_.begin_run(current_);
    }

    // Leaves the result in the candidate's slot, and returns its cost.
    double call(int heuristic, Stage stage, double input_cost) {
        jm::Call request(heuristic, stage == relay_second ? intermediate_slot : current_slot,
                         candidate_slot);
        request.stage = stage;
        request.intensity = fixed_strength_ ? fixed_strength_->intensity : levels_[heuristic];
        request.depth = fixed_strength_ ? fixed_strength_->depth : levels_[heuristic];
        const jm::Outcome outcome = caller_.apply(request);

        now_ = {search_.progress(), strategy::nominal_rate(search_)};
        const CallResult result{input_cost - outcome.cost, outcome.cost < acceptance_.run_best(),
                                outcome.duration};
        observe(records_, heuristic, result, now_);
        selection_.update(heuristic, now_);
        levels_.adapt(heuristic, records_[heuristic].kind, result, acceptance_.stuck(), random_);
        return outcome.cost;
    }

    double run_relay() {
        const int first_heuristic = relay_.draw_first(random_);
        const double intermediate = call(first_heuristic, relay_first, current_);
        if (intermediate < acceptance_.run_best() || search_.done()) {
            return intermediate;
        }
        search_.swap(candidate_slot, intermediate_slot);
        const std::optional<int> drawn = relay_.draw_second(first_heuristic, records_, random_);
        const int second = drawn ? *drawn : selection_.draw(random_);
        const double candidate = call(second, relay_second, intermediate);
        if (candidate < acceptance_.run_best()) {
            relay_.add_follower(first_heuristic, second);
            if (intermediate != current_ || !search_.equal(intermediate_slot, current_slot)) {
                relay_.reward(first_heuristic, records_[second].slowness);
            }
        }
        return candidate;
    }

    // Returns whether the acceptance rule has run out of thresholds.
    bool judge(double candidate) {
        if (candidate < acceptance_.run_best()) {
            search_.copy(candidate_slot, run_best_slot);
            caller_.add_mate(candidate_slot);
            relay_.count_new_best();
        }
        const auto [accepted, exhausted] = acceptance_.judge(candidate, current_, now_.remaining());
        search_.judge(accepted);
        if (accepted) {
            current_ = candidate;
            search_.swap(current_slot, candidate_slot);
        }
        return exhausted;
    }

    void review() {
        set_.review(records_, now_);
        close_phase(records_);
        relay_.close_phase();
        selection_.update_all(now_);
        iteration_ = 0;
        search_.note("active_heuristics", set_.active_count());
    }

    void follow(Restarts::Action action) {
        switch (action) {
            case Restarts::Action::carry_on:
                break;
            case Restarts::Action::archive_and_restart:
                search_.swap(run_best_slot, archive_slot);
                archived_bests_ = acceptance_.bests();
                [[fallthrough]];
            case Restarts::Action::restart:
                begin_run();
                search_.jump("restart", current_);
                break;
            case Restarts::Action::resume_archive:
                search_.swap(archive_slot, current_slot);
                acceptance_.resume(archived_bests_);
                current_ = acceptance_.run_best();
                search_.jump("return_to_archive", current_);
                break;
        }
    }

    jm::Search& search_;
    std::optional<strategy::Strength> fixed_strength_;
    jm::Random random_;
    strategy::HeuristicCaller caller_;

    Records records_;
    HeuristicSet set_;
    Selection selection_;
    Relay relay_;
    ParameterAdaptation levels_;
    Acceptance acceptance_;
    Restarts restarts_;

    Acceptance::Bests archived_bests_{};
    BudgetState now_{};
    double current_ = 0;
    int iteration_ = 0;  // Within the phase, from 1.
};

}  // namespace

void run_search(jm::Search& search, const Options& options) {
    AdaptiveSearch state(search, options);
    while (!search.done()) {
        state.iterate();
    }
}

}  // namespace adaphh
