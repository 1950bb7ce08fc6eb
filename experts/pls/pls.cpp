// Two-phase Pareto local search (Lust and Teghem 2010): weighted sums seed the archive, and
// neighbourhoods fill it in. After that, both go on in rounds with perturbations of its entries.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "evolution/weights.hpp"
#include "pareto_local_search.hpp"
#include "perturbation_phase.hpp"
#include "weighted_sum_phase.hpp"

namespace pls {
namespace {

constexpr int directions = 129;
constexpr double local_search_share = 0.8;  // The most of a round that neighbourhoods get,
constexpr double perturbation_share = 0.3;  // and the share of the rest that perturbations do.

struct Options {
    HeuristicGroups groups;
    std::vector<Vector> directions;
    double seeding;
    std::size_t most_points;
};

constexpr const char* feasibility_solver = "anneal";

// One thread's search.
class Rounds {
public:
    Rounds(jm::Search& search, const Options& options)
        : search_(search),
          options_(options),
          team_(search),
          together_(team_),
          random_(search.seed()),
          front_(search, options.directions),
          weighted_sums_(search, options.groups, front_, random_),
          local_search_(search, options.groups, front_, random_, options.most_points),
          perturbation_(search, options.groups, front_, random_) {}

    void run() {
        search_.reserve(slots);
        weighted_sums_.find_corners();
        double feasibility_share = 0.01;
        while (!search_.done()) {
            const double length = synchronise();
            const double deadline = search_.elapsed() + length;
            if (front_.size() == 0) {
                find_feasible(feasibility_share);
                feasibility_share = std::min(2 * feasibility_share, 1.0);
                continue;
            }
            if (search_.progress() >= options_.seeding || weighted_sums_.stalled()) {
                local_search_.work(search_.elapsed() + local_search_share * length);
                perturbation_.work(std::lerp(search_.elapsed(), deadline, perturbation_share));
            }
            weighted_sums_.work(deadline);
        }
    }

private:
    // Returns the length of the next round, long enough to amortise a refresh and a
    // synchronisation.
    double synchronise() {
        const double step = search_.elapsed() / std::max<double>(1, search_.steps());
        double length = step * (500 + static_cast<double>(front_.size()) / 4);
        length = std::min(length, search_.budget() / 50);
        if (together_) {
            // A thread that has spent its share of the steps synchronises no more.
            together_ = false;
            evolution::within_budget([&] {
                team_.pool_archives();
                const std::vector<double> lengths = team_.gather({&length, 1});
                length = std::reduce(lengths.begin(), lengths.end()) / team_.count();
                together_ = true;
            });
            if (!together_) {
                front_.work_alone();
            }
        }
        front_.refresh();
        return length;
    }

    // No feasible solution is known yet, so a solver with an adaptive penalty looks for one.
    void find_feasible(double share) {
        Vector weights{};
        weights[0] = 1;
        jm::Children(search_).run(feasibility_solver, jm::weighted_sum(weights.data()), share,
                                  current_slot, trial_slot);
        search_.swap(current_slot, trial_slot);
    }

    jm::Search& search_;
    const Options& options_;
    jm::Team team_;
    bool together_;
    jm::Random random_;
    Front front_;
    WeightedSumPhase weighted_sums_;
    ParetoLocalSearch local_search_;
    PerturbationPhase perturbation_;
};

class Pls {
public:
    static jm::SolverAbout about() {
        return {{"pls",
                 "Weighted-sum searches, then Pareto local search, perturbed and repeated.",
                 {jm::parameter::real("seeding", "0.3", 0, 1,
                                      "The most of the budget that weighted sums get before Pareto "
                                      "local search begins."),
                  jm::parameter::integer("points", "200000", 1, 1e9,
                                         "While the front has this many points, time goes to "
                                         "improving it and not to filling it in.")}},
                JM_MULTI_OBJECTIVE,
                "",
                JM_FEATURE_COST_SCALE,
                feasibility_solver};
    }

    explicit Pls(const jm::SolverRequest& request)
        : options_{HeuristicGroups(request.brief),
                   evolution::lattice(request.brief.objective_count(), directions),
                   request.settings.real("seeding"),
                   static_cast<std::size_t>(request.settings.integer("points"))} {
        if (options_.groups.perturbations.empty()) {
            throw jm::BadInput("pls needs a mutation, a ruin or a crossover; the domain has none");
        }
    }

    void run(jm::Search& search) const { Rounds(search, options_).run(); }

private:
    Options options_;
};

}  // namespace
}  // namespace pls

JOURNEYMAN_EXPERT(pls::Pls)
