#include <variant>

#include "apprentice/designs.hpp"
#include "apprentice/paper/searcher.hpp"
#include "apprentice/transfer/searcher.hpp"
#include "journeyman/learner.hpp"
#include "neural/trainer_library.hpp"

namespace apprentice {
namespace {

using Searcher = std::variant<transfer::Searcher, paper::Searcher>;

Searcher searcher_for(const jm::SolverRequest& request) {
    if (design_for_search(request.settings, request.model) == design::paper) {
        return paper::Searcher(request);
    }
    return transfer::Searcher(request);
}

class Apprentice {
public:
    static jm::SolverAbout about() {
        return {.plugin = {learner_name,
                           "Selects heuristics and accepts moves as it has learned from experts",
                           search_parameters()},
                .wanted = JM_FEATURE_DISTANCE "|" JM_FEATURE_POSITION_DISTANCE
                                              "|" JM_FEATURE_COST_SCALE "|" JM_FEATURE_PARTS};
    }

    static jm::Parameters training_parameters() { return apprentice::training_parameters(); }
    static void train(jm::Training& training) { neural::train_in_library(learner_name, training); }

    explicit Apprentice(const jm::SolverRequest& request) : searcher_(searcher_for(request)) {}

    void run(jm::Search& search) const {
        std::visit([&](const auto& searcher) { searcher.run(search); }, searcher_);
    }

private:
    Searcher searcher_;
};

}  // namespace
}  // namespace apprentice

JOURNEYMAN_LEARNER(apprentice::Apprentice)
