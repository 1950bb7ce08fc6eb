// MSHH, by Kheiri and Özcan (2016): "An iterated multi-stage selection hyper-heuristic".
// docs/experts.md lists the departures from it.
#include "journeyman/solver.hpp"
#include "mshh/stages.hpp"

namespace {

class Mshh {
public:
    static jm::SolverAbout about() {
        using namespace jm::parameter;
        return {{"mshh",
                 "MSHH: bursts of heuristics and pairs, scored by surveys in a second stage",
                 strategy::with_adaptation_parameters(
                     {real("burst", "0.015", 0, 600,
                           "How long an operator is repeated, in 600ths of the budget"),
                      real("return_stall", "9", 0, 600,
                           "The stall before a return to the stage best, in 600ths of the budget"),
                      real("stage_stall", "20", 0, 600,
                           "The stall that ends stage one, in 600ths of the budget"),
                      integer("survey_steps", "5", 1, 1000, "The steps of stage two"),
                      real("survey_probability", "0.3", 0, 1,
                           "The chance that stage two follows stage one"),
                      real("log_base", "10", 1.001, 1e9,
                           "The base of the logarithm in the acceptance threshold")})}};
    }

    explicit Mshh(const jm::SolverRequest& request)
        : options_{strategy::HeuristicPool(request.brief, false),
                   strategy::fixed_strength(request.settings),
                   request.settings.real("burst"),
                   request.settings.real("return_stall"),
                   request.settings.real("stage_stall"),
                   static_cast<int>(request.settings.integer("survey_steps")),
                   request.settings.real("survey_probability"),
                   request.settings.real("log_base")} {}

    void run(jm::Search& search) const { mshh::alternate_stages(search, options_); }

private:
    mshh::Options options_;
};

}  // namespace

JOURNEYMAN_EXPERT(Mshh)
