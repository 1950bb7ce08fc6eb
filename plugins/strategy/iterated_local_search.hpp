// Iterated local search, as FS-ILS and TS-ILS share it: perturbation, descent, move acceptance.
#pragma once

#include <cstdint>
#include <vector>

#include "journeyman/plugin.hpp"
#include "journeyman/search.hpp"
#include "strategy/acceptance.hpp"

namespace strategy {

// The domain's numbers of the heuristics that an iterated local search uses.
struct HeuristicGroups {
    // Throws jm::BadInput if there is none.
    explicit HeuristicGroups(const jm::Brief& brief);

    std::vector<std::uint32_t> mutations;
    std::vector<std::uint32_t> ruins;  // Reductions too.
    std::vector<std::uint32_t> local_searches;
};

// Roulette-wheel selection with weight (1 + accepted candidates) / time, so that each option gets
// time in proportion to its accepted candidates.
class FairShares {
public:
    explicit FairShares(std::size_t options) : records_(options), weights_(options) {}

    // Untried options go first.
    int draw(const jm::Search& search, jm::Random& random);
    void credit(int option, bool accepted, double duration);

private:
    struct Record {
        double uses = 0;
        double accepted = 0;
        double duration = 0;
    };

    std::vector<Record> records_;
    std::vector<double> weights_;
};

// A current solution, and a candidate that a chain of calls makes of it.
class IteratedLocalSearch {
public:
    enum Stage : std::uint16_t { perturbation, descent };
    struct Decision {
        bool accepted;
        bool run_best;
        double duration;
    };

    // The temperature is in mean improvements.
    IteratedLocalSearch(jm::Search& search, jm::Random& random, double temperature);

    double run_best() const { return run_best_; }
    void restart();

    // Constructs the candidate, instead of perturbing the current solution.
    void construct_candidate();
    // Whether it improved the candidate. Once the budget is spent it does nothing.
    bool apply(std::uint32_t heuristic, double strength, Stage stage);
    Decision conclude();

private:
    void begin_run();
    bool acceptable();

    jm::Search& search_;
    jm::Random& random_;
    double temperature_;
    MeanImprovement mean_improvement_;
    jm::Outcome current_;
    jm::Outcome candidate_;
    double run_best_ = 0;
    double began_ = 0;
    bool constructed_ = false;
    bool called_ = false;
};

jm_parameter temperature_parameter();

}  // namespace strategy
