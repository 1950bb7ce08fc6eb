#include "apprentice/transfer/searcher.hpp"

#include <algorithm>
#include <cmath>

#include "apprentice/transfer/cooperation.hpp"
#include "apprentice/transfer/model.hpp"

namespace apprentice::transfer {
namespace {

// The share of the budget in which each member has a turn, and after which their number is revised.
constexpr double generation_share = 1.0 / 256;
constexpr double most_members = 128;
constexpr double usual_reduction_share = 0.25;
constexpr double longest_catch_up = 0.05;

FeatureExtractor::Setup setup_of(jm::Search& search) {
    const jm::CostScale cost_scale(search);
    // Before the first step, a budget in steps has no estimate in the units of time.
    return {.counts_calls = search.budget() == jm::infinity,
            .declared_scale = cost_scale ? cost_scale() : 0,
            .threads = static_cast<double>(jm::Team(search).count())};
}

// A population of Metropolis chains at one temperature, which take turns. It may have one member.
class SearchLoop {
public:
    SearchLoop(jm::Search& search, const Weights& weights, const FeatureExtractor::Setup& setup)
        : search_(search),
          threads_(setup.threads),
          policy_(weights, search.brief(), search.seed(), setup),
          population_(search, policy_.random(), first_team_slot + jm::Team(search).count()),
          chain_(search, policy_, population_, setup.declared_scale),
          cooperation_(search, policy_, chain_, population_) {}

    FeatureMoments run() {
        while (!search_.done()) {
            search_until(std::min(search_.progress() + generation_share, cooperation_.next()));
            if (!search_.done() && search_.progress() >= cooperation_.next()) {
                cooperation_.meet(wanted_members(), reducing_);
            }
        }
        search_.note("decisions", static_cast<double>(chain_.decisions()));
        search_.note("yardstick", policy_.extractor().cost_scale());
        return policy_.moments();
    }

private:
    bool ready() const { return policy_.warm() && chain_.best().feasible(); }

    void search_until(double end) {
        if (cooperation_.divided() || !ready()) {
            chain_.search_until(end);
        } else if (reducing_) {
            reduce_until(end);
        } else {
            if (!returned_ && search_.progress() >= policy_.controls()[control::return_to_best]) {
                returned_ = true;
                births_ = 0;
                population_.clear();
                return_to_best();
            } else if (population_.size() == 0 &&
                       policy_.random().chance(policy_.controls().factor(control::elitism) *
                                               (end - search_.progress()))) {
                return_to_best();
            }
            revise_population(end);
            take_turns(end);
        }
    }

    void reduce_until(double end) {
        const double limit =
            usual_reduction_share * policy_.controls().factor(control::reduction_time);
        reducing_ = chain_.reduce_until(end) && search_.progress() < limit;
        if (!reducing_) {
            chain_.restore_feasibility();
        }
    }

    void return_to_best() {
        if (rank_of(chain_.best()) < rank_of(chain_.current())) {
            search_.copy(best_slot, current_slot);
            chain_.resume("return_to_best");
        }
    }

    // Over all threads.
    double wanted_members() const {
        return returned_ ? 1
                         : std::min(policy_.controls().factor(control::population),
                                    most_members * threads_);
    }

    // New members fill the population up, and then replace old ones at the rate of the turnover.
    void revise_population(double end) {
        const double own = std::max(wanted_members() / threads_, 1.0);
        const auto members = static_cast<double>(population_.size() + 1);
        // The margin keeps the size from changing with every wobble of the control.
        const auto wanted = static_cast<std::size_t>(
            std::abs(own - members) < 0.5 + 0.1 * own ? members : std::round(own));
        births_ += returned_ ? 0
                             : policy_.controls().factor(control::turnover) *
                                   (search_.progress() - revised_at_);
        revised_at_ = search_.progress();
        if (wanted != population_.size() + 1 || births_ >= 1) {
            shelve();
            while (!search_.done() && search_.progress() < end &&
                   (population_.size() < wanted || births_ >= 1)) {
                births_ = std::clamp(births_ - 1, 0.0, most_members);
                add_member();
                population_.cull(wanted);
            }
            population_.cull(wanted);
            take_next();
        }
        FeatureExtractor& extractor = policy_.extractor();
        extractor.set(global_feature::members, std::log(population_.size() + 1) / 2);
        extractor.set(global_feature::spread,
                      std::min(std::log1p(population_.spread() / extractor.cost_scale()) / 2, 3.0));
        search_.note("members", static_cast<double>(population_.size() + 1));
    }

    // A restart, a child of two members, or a copy of one. It is searched alone for a while, so
    // that it can compete with older ones.
    void add_member() {
        jm::Random& random = policy_.random();
        const ForwardPass& controls = policy_.controls();
        const double end = search_.progress() + std::min(policy_.extractor().settling_time() *
                                                             controls.factor(control::catch_up),
                                                         longest_catch_up);
        const jm::Slot parent = population_.choose(Mate::best, current_slot).slot;
        const jm::Slot mate = population_.choose(Mate::random, parent).slot;
        if (random.chance(1 / (1 + 1 / controls.factor(control::restart)))) {
            chain_.restart();
        } else if (!crossovers_.empty() && mate != parent) {
            chain_.recombine(crossovers_[random.below(crossovers_.size())], parent, mate);
        } else {
            search_.copy(parent, current_slot);
            chain_.resume("clone");
        }
        chain_.search_until(end);
        shelve();
    }

    void take_turns(double end) {
        const double turn = generation_share / static_cast<double>(population_.size() + 1);
        do {
            chain_.search_until(std::min(search_.progress() + turn, end));
            if (population_.size() > 0) {
                shelve();
                take_next();
            }
        } while (!search_.done() && search_.progress() < end);
    }

    void shelve() {
        chain_.restore_feasibility();
        chain_.keep_if_best();
        population_.add(current_slot);
    }

    void take_next() {
        population_.take_next(current_slot);
        chain_.resume("next_member");
    }

    jm::Search& search_;
    double threads_;
    Policy policy_;
    Population population_;
    MetropolisChain chain_;
    Cooperation cooperation_;
    std::vector<std::uint32_t> crossovers_ = search_.brief().of_kind(JM_CROSSOVER);
    bool reducing_ = !search_.brief().of_kind(JM_REDUCTION).empty();
    bool returned_ = false;
    double births_ = 0;  // That are due.
    double revised_at_ = 0;
};

// Keeps the model's acceptance, bursts and levels, in one chain.
Weights with_uniform_selection(Weights weights) {
    weights.priors.clear();
    for (const std::size_t which :
         {control::sharpness + static_cast<std::size_t>(Role::move),
          control::sharpness + static_cast<std::size_t>(Role::follower),
          std::size_t{control::population}, std::size_t{control::turnover}}) {
        for (std::size_t feature = 0; feature < global_feature::count; ++feature) {
            weights.readout.at(which, feature) = feature == global_feature::one ? -20 : 0;
        }
    }
    return weights;
}

Weights weights_for(const jm::SolverRequest& request) {
    const bool untrained = request.settings.boolean("untrained");
    if (!untrained && !request.model) {
        throw jm::BadInput("the apprentice's shipped model is missing; pass --model FILE");
    }
    const Weights weights = untrained ? untrained_weights() : load_model(*request.model).weights;
    return request.settings.boolean("uniform") ? with_uniform_selection(weights) : weights;
}

}  // namespace

FeatureMoments search_with(const Weights& weights, jm::Search& search) {
    const FeatureExtractor::Setup setup = setup_of(search);
    search.reserve(first_team_slot + jm::Team(search).count());
    search.construct(current_slot);
    return SearchLoop(search, weights, setup).run();
}

Searcher::Searcher(const jm::SolverRequest& request) : weights_(weights_for(request)) {
    const ActionSpace refuses_what_does_not_fit(request.brief, priors_for(weights_, request.brief));
}

}  // namespace apprentice::transfer
