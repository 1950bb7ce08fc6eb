// NSGA-III: Deb and Jain, IEEE Transactions on Evolutionary Computation 18(4), 2014, with the
// handling of constraints from its second part.
#include "evolution/generations.hpp"
#include "evolution/niching.hpp"

namespace {

using namespace evolution;

class Nsga3 {
public:
    static jm::SolverAbout about() {
        const auto references = jm::parameter::integer(
            "references", "101", 2, 10'000,
            "The reference points, rounded up to a full lattice. The population is the next "
            "multiple of four.");
        return {{"nsga3",
                 "NSGA-III: a genetic algorithm that ranks by dominance, then by reference points.",
                 VariationOptions::parameters({references}, "1", "0")},
                JM_MULTI_OBJECTIVE};
    }

    explicit Nsga3(const jm::SolverRequest& request)
        : options_(request),
          references_(
              lattice(request.brief.objective_count(), request.settings.integer("references"))) {}

    void run(jm::Search& search) const {
        Variation variation(search, options_);
        Niching selection(variation.objectives(), references_, variation.random());
        run_generations(search, variation, (references_.size() + 3) / 4 * 4, selection);
    }

private:
    VariationOptions options_;
    std::vector<Vector> references_;
};

}  // namespace

JOURNEYMAN_EXPERT(Nsga3)
