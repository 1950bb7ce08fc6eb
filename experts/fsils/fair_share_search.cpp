#include "fsils/fair_share_search.hpp"

#include <utility>

#include "fsils/restart_rule.hpp"

namespace fsils {
namespace {

using strategy::FairShares;
using strategy::IteratedLocalSearch;

constexpr double strength = 0.2;

// Variable neighbourhood descent in random order. The local searches that have failed since the
// last improvement are moved to the end.
void descend(IteratedLocalSearch& ils, std::vector<std::uint32_t>& searches, jm::Random& random) {
    for (std::size_t untried = searches.size(); untried > 0;) {
        std::uint32_t& drawn = searches[random.below(untried)];
        if (ils.apply(drawn, strength, IteratedLocalSearch::descent)) {
            untried = searches.size();
        } else {
            std::swap(drawn, searches[--untried]);
        }
    }
}

}  // namespace

void run_search(jm::Search& search, const Options& options) {
    std::vector<std::uint32_t> perturbations = options.groups.mutations;
    perturbations.insert(perturbations.end(), options.groups.ruins.begin(),
                         options.groups.ruins.end());
    std::vector<std::uint32_t> searches = options.groups.local_searches;
    // The last option is to construct.
    const std::size_t option_count = perturbations.size() + 1;

    jm::Random random(search.seed());
    IteratedLocalSearch ils(search, random, options.temperature);
    FairShares shares(option_count);
    RestartRule restart_rule;
    while (!search.done()) {
        const int option = shares.draw(search, random);
        if (option < std::ssize(perturbations)) {
            ils.apply(perturbations[option], strength, IteratedLocalSearch::perturbation);
        } else {
            ils.construct_candidate();
        }
        descend(ils, searches, random);
        const IteratedLocalSearch::Decision decision = ils.conclude();
        shares.credit(option, decision.accepted, decision.duration);
        restart_rule.observe(decision.run_best, ils.run_best(), search.progress());
        if (options.restarts && !search.done() && restart_rule.exhausted(search.progress())) {
            restart_rule.begin_run(search.progress());
            ils.restart();
            shares = FairShares(option_count);
        }
    }
}

}  // namespace fsils
