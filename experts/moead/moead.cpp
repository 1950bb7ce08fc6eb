// MOEA/D: Zhang and Li, IEEE Transactions on Evolutionary Computation 11(6), 2007. Objectives are
// normalised by the population's ranges, and the host's archive is the external population.
#include "evolution/subproblems.hpp"
#include "evolution/variation.hpp"
#include "evolution/weights.hpp"

namespace {

using namespace evolution;

class Moead {
public:
    static jm::SolverAbout about() {
        using jm::parameter::integer;
        return {{"moead", "MOEA/D: a genetic algorithm with one individual per weight vector.",
                 VariationOptions::parameters(
                     {integer("preferences", "101", 2, 10'000,
                              "The weight vectors, rounded up to a full lattice."),
                      integer("neighbours", "20", 2, 1000,
                              "The nearest subproblems, which mate and share their children."),
                      scalarisation_parameter("tchebycheff")},
                     "1", "0")},
                JM_MULTI_OBJECTIVE};
    }

    explicit Moead(const jm::SolverRequest& request)
        : options_(request),
          subproblems_(
              lattice(request.brief.objective_count(), request.settings.integer("preferences")),
              request.settings.integer("neighbours"),
              request.settings.choice<Scalarisation>("scalarisation")) {}

    void run(jm::Search& search) const {
        const std::vector<Vector>& weights = subproblems_.weights();
        search.reserve(weights.size() + 1);
        Variation variation(search, options_);
        Population members;
        within_budget([&] {
            variation.populate(weights, members);
            for (double generation = 1; !search.done(); ++generation) {
                for (std::size_t index = 0; index < members.size(); ++index) {
                    improve(search, variation, members, index);
                }
                variation.scales().fit(members);
                search.note("generation", generation);
            }
        });
        // Further threads search by themselves, and add to the front only.
        if (jm::Team(search).member() == 0) {
            for (const Individual& member : members) {
                jm::Archive(search).answer(weights[member.slot].data(), member.slot);
            }
        }
    }

private:
    // A subproblem's member stays in the slot of the same number.
    void improve(jm::Search& search, Variation& variation, Population& members,
                 std::size_t index) const {
        const auto& neighbours = subproblems_.neighbours(index);
        const auto [first, second] = draw_pair(neighbours.size(), variation.random());
        const Individual child =
            variation.make_offspring(neighbours[first], neighbours[second], members.size(),
                                     subproblems_.preference(index, variation.scales()));
        const auto won = subproblems_.won_by(child, index, members, variation.scales());
        search.judge(!won.empty());
        for (const jm::Slot slot : won) {
            search.copy(child.slot, slot);
            members[slot] = {child.objectives, child.violation, slot};
        }
    }

    VariationOptions options_;
    Subproblems subproblems_;
};

}  // namespace

JOURNEYMAN_EXPERT(Moead)
