// NSGA-II: Deb, Pratap, Agarwal and Meyarivan, IEEE Transactions on Evolutionary Computation 6(2),
// 2002, with its constrained domination.
#include "evolution/generations.hpp"
#include "evolution/ranking.hpp"

namespace {

using namespace evolution;

class Nsga2 {
public:
    static jm::SolverAbout about() {
        const auto population = jm::parameter::integer("population", "100", 2, 10'000,
                                                       "The individuals in a generation.");
        return {{"nsga2", "NSGA-II: a genetic algorithm that ranks by dominance, then by crowding.",
                 VariationOptions::parameters({population}, "1", "0")},
                JM_MULTI_OBJECTIVE};
    }

    explicit Nsga2(const jm::SolverRequest& request)
        : options_(request), population_(request.settings.integer("population")) {}

    void run(jm::Search& search) const {
        Variation variation(search, options_);
        Crowding selection(variation.objectives());
        run_generations(search, variation, population_, selection);
    }

private:
    VariationOptions options_;
    std::size_t population_;
};

}  // namespace

JOURNEYMAN_EXPERT(Nsga2)
