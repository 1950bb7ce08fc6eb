// AdapHH, by Mısır, Verbeeck, De Causmaecker and Vanden Berghe: "An adaptive hyper-heuristic for
// CHeSC 2011". docs/experts.md lists the departures from it.
#include "adaphh/adaptive_search.hpp"
#include "journeyman/solver.hpp"

namespace {

class AdapHH {
public:
    static jm::SolverAbout about() {
        return {{"adaphh",
                 "AdapHH: adaptive heuristic sets, relays and list-based threshold accepting",
                 strategy::with_adaptation_parameters({strategy::crossover_parameter(true)})}};
    }

    explicit AdapHH(const jm::SolverRequest& request)
        : options_{strategy::HeuristicPool(request.brief, request.settings.boolean("crossover")),
                   strategy::fixed_strength(request.settings)} {}

    void run(jm::Search& search) const { adaphh::run_search(search, options_); }

private:
    adaphh::Options options_;
};

}  // namespace

JOURNEYMAN_EXPERT(AdapHH)
