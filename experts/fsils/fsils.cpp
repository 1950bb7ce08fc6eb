// FS-ILS, by Adriaensen, Brys and Nowé (2014). docs/experts.md lists the departures from it.
#include "fsils/fair_share_search.hpp"
#include "journeyman/solver.hpp"

namespace {

class Fsils {
public:
    static jm::SolverAbout about() {
        return {{"fsils",
                 "FS-ILS: iterated local search that gives time to the perturbations that pass",
                 {strategy::temperature_parameter(),
                  jm::parameter::boolean("restarts", true,
                                         "Whether to begin again after a long wait for a best")}}};
    }

    explicit Fsils(const jm::SolverRequest& request)
        : options_{strategy::HeuristicGroups(request.brief), request.settings.real("temperature"),
                   request.settings.boolean("restarts")} {}

    void run(jm::Search& search) const { fsils::run_search(search, options_); }

private:
    fsils::Options options_;
};

}  // namespace

JOURNEYMAN_EXPERT(Fsils)
