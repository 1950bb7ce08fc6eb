// Simulated annealing over a domain's heuristics, with an adaptive penalty weight on violation.
#include "anneal/annealer.hpp"
#include "journeyman/solver.hpp"

namespace {

class Anneal {
public:
    static jm::SolverAbout about() {
        namespace declare = jm::parameter;
        return {{"anneal",
                 "Simulated annealing that shares time among heuristics and prices violation",
                 {declare::real("hot", "", 0, 1e6,
                                "The first temperature, in typical small moves. By default it "
                                "follows from the steps that the budget allows"),
                  declare::integer("cycles", "", 1, 1e6,
                                   "How often to cool. By default it follows from the steps that "
                                   "the budget allows")}},
                JM_SINGLE_OBJECTIVE,
                "",
                anneal::features};
    }

    explicit Anneal(const jm::SolverRequest& request) {
        anneal::check(request.brief);
        if (request.settings.has("hot")) {
            options_.hot = request.settings.real("hot");
        }
        if (request.settings.has("cycles")) {
            options_.cycles = request.settings.real("cycles");
        }
    }

    void run(jm::Search& search) const {
        search.construct(anneal::current_slot);
        anneal::run(search, options_);
    }

private:
    anneal::Options options_;
};

}  // namespace

JOURNEYMAN_EXPERT(Anneal)
