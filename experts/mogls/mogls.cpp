// Multi-objective genetic local search: Jaszkiewicz, European Journal of Operational Research
// 137(1), 2002. The number of first solutions is a parameter here, and a tenth of the children
// come from a mutation, so that the search goes on once the temporary populations agree.
#include "evolution/current_set.hpp"
#include "evolution/variation.hpp"
#include "evolution/weights.hpp"

namespace {

using namespace evolution;

class Mogls {
public:
    static jm::SolverAbout about() {
        using jm::parameter::integer;
        return {
            {"mogls", "MOGLS: crossover and local search under weights drawn at random.",
             VariationOptions::parameters(
                 {integer("population", "100", 2, 1000,
                          "The first solutions. The set grows to `elite` times as many."),
                  integer("elite", "20", 2, 200,
                          "The best solutions under an iteration's weights, two of which mate."),
                  scalarisation_parameter("weighted-sum")},
                 "0", "1")},
            JM_MULTI_OBJECTIVE};
    }

    explicit Mogls(const jm::SolverRequest& request)
        : options_(request),
          population_(request.settings.integer("population")),
          elite_(request.settings.integer("elite")),
          scalarisation_(request.settings.choice<Scalarisation>("scalarisation")) {}

    void run(jm::Search& search) const {
        search.reserve(population_ * elite_ + 1);
        Variation variation(search, options_);
        Population first;
        variation.populate(scattered(variation.objectives(), population_, variation.random()),
                           first);
        CurrentSet set(first, population_ * elite_);
        for (std::size_t iteration = 1; !search.done(); ++iteration) {
            const Preference preference = variation.scales().prefer(
                random_weights(variation.objectives(), variation.random()), scalarisation_);
            const Population elite = set.elite(preference, elite_);
            const auto [a, b] = draw_pair(elite.size(), variation.random());
            const Individual child =
                variation.make_offspring(elite[a].slot, elite[b].slot, set.vacancy(), preference);
            search.judge(set.offer(child, elite, elite_, preference));
            if (iteration % population_ == 0) {
                variation.scales().fit(set.extremes(variation.scales(), variation.objectives()));
            }
        }
    }

private:
    VariationOptions options_;
    std::size_t population_;
    std::size_t elite_;
    Scalarisation scalarisation_;
};

}  // namespace

JOURNEYMAN_EXPERT(Mogls)
