// Any standard selection rule with any standard acceptance rule.
#include <algorithm>
#include <string>
#include <vector>

#include "journeyman/solver.hpp"
#include "strategy/single_point_search.hpp"

namespace {

using namespace strategy;

void refuse_if_unused(const jm::Settings& settings, const std::string& key,
                      const std::string& users) {
    const std::string rule(settings.string("acceptance"));
    const std::vector<std::string> rules = jm::split(users);
    if (settings.given(key) && std::ranges::find(rules, rule) == rules.end()) {
        throw jm::BadInput(key + " has no effect with acceptance=" + rule +
                           "; it needs acceptance=" + users);
    }
}

AcceptanceOptions acceptance_options(const jm::Settings& settings) {
    refuse_if_unused(settings, "probability", "naive");
    refuse_if_unused(settings, "history", "late-acceptance");
    refuse_if_unused(settings, "range", "annealing|great-deluge|record-to-record");
    AcceptanceOptions options;
    options.probability = settings.real("probability");
    if (settings.has("history")) {
        options.history = settings.integer("history");
    }
    if (settings.has("range")) {
        options.range = settings.real("range");
    }
    return options;
}

class Simple {
public:
    static jm::SolverAbout about() {
        using namespace jm::parameter;
        return {
            {"simple",
             "A standard selection rule with a standard acceptance rule",
             {choice("selection", "random", selection_names, "How to choose a heuristic"),
              choice("acceptance", "improving-or-equal", acceptance_names,
                     "When a candidate replaces the current solution"),
              crossover_parameter(false), real("intensity", "0.2", 0, 1, "Intensity of mutation"),
              real("depth", "0.2", 0, 1, "Depth of local search"),
              real("probability", "0.5", 0, 1,
                   "The chance that naive accepts a candidate that is no better"),
              integer("history", "", 1, 1e8,
                      "How many decisions late-acceptance looks back; by default as many as "
                      "the first 1% of the budget makes"),
              real("range", "", 0, 1e300,
                   "In units of cost: the first temperature of annealing, or the margin over "
                   "the best of great-deluge and record-to-record; by default measured")}}};
    }

    explicit Simple(const jm::SolverRequest& request)
        : options_{HeuristicPool(request.brief, request.settings.boolean("crossover")),
                   {request.settings.real("intensity"), request.settings.real("depth")},
                   request.settings.choice<SelectionRule>("selection"),
                   request.settings.choice<AcceptanceRule>("acceptance"),
                   acceptance_options(request.settings)} {}

    void run(jm::Search& search) const { run_search(search, options_); }

private:
    SinglePointOptions options_;
};

}  // namespace

JOURNEYMAN_EXPERT(Simple)
