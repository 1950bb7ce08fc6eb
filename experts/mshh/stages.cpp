#include "mshh/stages.hpp"

#include <algorithm>
#include <string_view>

#include "mshh/burst.hpp"
#include "strategy/nominal_time.hpp"

namespace mshh {
namespace {

class Stages {
public:
    Stages(jm::Search& search, const Options& options)
        : search_(search),
          options_(options),
          random_(search.seed()),
          threshold_(options.log_base),
          bursts_(search, options, random_, state_, threshold_),
          scores_(options.pool.size()),
          operators_(all_operators(options.pool.size())) {
        state_.current.cost = search.construct(state_.current.slot).cost;
        copy(state_.current, state_.stage_best);
        surveyed_cost_ = state_.current.cost;
        refresh_threshold();
    }

    void run() {
        search_until_stalled();
        while (!search_.done()) {
            change_stage();
            jump_to(state_.stage_best, "stage_one");
            search_until_stalled();
        }
    }

private:
    void search_until_stalled() {
        state_.improved_at = search_.elapsed();
        double returned_at = state_.improved_at;
        do {
            if (since(std::max(state_.improved_at, returned_at)) > options_.return_stall) {
                jump_to(state_.stage_best, "return_to_stage_best");
                refresh_threshold();
                returned_at = search_.elapsed();
            }
            bursts_.run(scores_.draw(random_), stage_one);
        } while (!search_.done() && since(state_.improved_at) < options_.stage_stall);
    }

    void change_stage() {
        if (offset_index_ + 1 == Threshold::offsets.size()) {
            copy(state_.current, state_.stage_best);
            offset_index_ = 0;
            search_.note("stage_best_replaced", state_.stage_best.cost);
        }
        if (random_.chance(options_.survey_probability)) {
            offset_index_ = state_.stage_best.cost < surveyed_cost_ ? 0 : offset_index_ + 1;
            survey();
        } else {
            scores_.reset();
            refresh_threshold();
        }
    }

    void survey() {
        refresh_threshold();
        if (!threshold_.has_margin()) {
            threshold_.refresh(state_.stage_best.cost,
                               Threshold::offsets[random_.below(Threshold::offsets.size())]);
        }
        copy(state_.stage_best, state_.survey_input);
        std::vector<SurveyStep> steps(options_.survey_steps);
        for (SurveyStep& step : steps) {
            try_every_operator(step);
        }
        surveyed_cost_ = state_.survey_input.cost;
        scores_.set_by_dominance(steps);
        search_.note("score_points", static_cast<double>(scores_.points().size()));
    }

    void try_every_operator(SurveyStep& step) {
        copy(state_.survey_input, state_.stage_best);
        state_.survey_output.cost = jm::infinity;
        for (const Operator& tried : operators_) {
            jump_to(state_.survey_input, "survey");
            const double cost = bursts_.run(tried, stage_two);
            if (cost < step.cost) {
                step = {cost, {tried}};
            } else if (cost == step.cost && cost < jm::infinity) {
                step.winners.push_back(tried);
            }
        }
        if (!step.winners.empty()) {
            copy(state_.survey_output, state_.survey_input);
        }
    }

    double since(double moment) const { return strategy::nominal_since(search_, moment); }
    void refresh_threshold() {
        threshold_.refresh(state_.stage_best.cost, Threshold::offsets[offset_index_]);
    }
    void copy(const StoredSolution& from, StoredSolution& to) {
        search_.copy(from.slot, to.slot);
        to.cost = from.cost;
    }
    void jump_to(const StoredSolution& target, std::string_view reason) {
        copy(target, state_.current);
        search_.jump(reason, target.cost);
    }

    jm::Search& search_;
    const Options& options_;
    jm::Random random_;
    SearchState state_;
    Threshold threshold_;
    Bursts bursts_;
    Scores scores_;
    std::vector<Operator> operators_;
    std::size_t offset_index_ = 0;
    double surveyed_cost_ = 0;  // Where stage two last ended.
};

}  // namespace

void alternate_stages(jm::Search& search, const Options& options) { Stages(search, options).run(); }

}  // namespace mshh
