// TS-ILS, by Adubi, Oladipupo and Olugbara (2021). docs/experts.md lists the departures from it.
#include "journeyman/solver.hpp"
#include "tsils/thompson_search.hpp"

namespace {

class Tsils {
public:
    static jm::SolverAbout about() {
        return {{"tsils",
                 "TS-ILS: iterated local search that learns how to perturb by Thompson sampling",
                 {strategy::temperature_parameter(),
                  jm::parameter::integer("window", "200000", 1, 1e8,
                                         "How many iterations Thompson sampling remembers")}}};
    }

    explicit Tsils(const jm::SolverRequest& request)
        : options_{strategy::HeuristicGroups(request.brief), request.settings.real("temperature"),
                   static_cast<std::size_t>(request.settings.integer("window"))} {}

    void run(jm::Search& search) const { tsils::run_search(search, options_); }

private:
    tsils::Options options_;
};

}  // namespace

JOURNEYMAN_EXPERT(Tsils)
