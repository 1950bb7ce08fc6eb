// Runs a solver of one objective once for each of a lattice of weight vectors. The corners come
// first and give the objectives' ranges. The rest follow from coarse to fine, so that a search
// which is cut short still spans the front, each starting from the solution that suits it best so
// far.
#include <algorithm>

#include "evolution/preference.hpp"
#include "evolution/weights.hpp"
#include "journeyman/solver.hpp"

namespace {

using namespace evolution;

// A corner has no warm start, so it gets this many times the budget of another preference.
constexpr double corner_budget = 4;
// The corners' values only estimate the ideal point, and Tchebycheff needs it below the front.
constexpr double ideal_margin = 0.05;

constexpr std::string_view named_solver;

struct Options {
    std::vector<Vector> weights;
    Scalarisation scalarisation;
    bool scaled;
};

// One thread's part: all corners, and its share of the other preferences.
class Sweep {
public:
    Sweep(jm::Search& search, const Options& options)
        : search_(search),
          options_(options),
          team_(search),
          objectives_(search.brief().objective_count()),
          scales_(objectives_) {
        for (std::size_t index = objectives_ + team_.member(); index < options.weights.size();
             index += team_.count()) {
            assigned_.push_back(index);
        }
        budget_left_ = corner_budget * objectives_ + assigned_.size();
        search.reserve(2 * objectives_ + assigned_.size());
    }

    void run() {
        within_budget([&] { solve_corners(); });
        if (team_) {
            agree_on_scales();
        }
        if (!options_.scaled) {
            scales_.equalise();
        }
        for (std::size_t corner = team_.member(); corner < objectives_; corner += team_.count()) {
            answer(corner);
        }
        std::size_t solved = 0;
        within_budget([&] {
            for (; solved < assigned_.size() && !search_.done(); ++solved) {
                solve(preference(assigned_[solved]), 1);
            }
        });
        std::for_each_n(assigned_.begin(), solved, [&](std::size_t index) { answer(index); });
    }

private:
    Preference preference(std::size_t index) const {
        return scales_.prefer(
            options_.weights[index],
            index < objectives_ ? Scalarisation::weighted_sum : options_.scalarisation,
            ideal_margin);
    }

    jm::Slot best_for(const Preference& preference) const {
        return std::ranges::min(found_, {}, [&](const auto& one) { return preference.rate(one); })
            .slot;
    }

    void answer(std::size_t index) const {
        if (!found_.empty()) {
            jm::Archive(search_).answer(options_.weights[index].data(),
                                        best_for(preference(index)));
        }
    }

    void solve(const Preference& preference, double budget) {
        const double share = (1 - search_.progress()) * budget / budget_left_;
        budget_left_ -= budget;
        const jm::Slot slot = found_.size();
        const jm::Outcome outcome = jm::Children(search_).run(named_solver, preference.view(),
                                                              share, best_for(preference), slot);
        found_.push_back(Individual::of(slot, outcome, objectives_));
    }

    void solve_corners() {
        for (jm::Slot corner = 0; corner < objectives_; ++corner) {
            const Preference own = preference(corner);
            const jm_preference view = own.view();
            found_.push_back(Individual::of(corner, search_.construct(corner, &view), objectives_));
        }
        scales_.fit(found_);
        for (std::size_t corner = 0; corner < objectives_ && !search_.done(); ++corner) {
            solve(preference(corner), corner_budget);
        }
        scales_.fit(corners());
    }

    std::span<const Individual> corners() const {
        return std::span(found_).last(std::min(objectives_, found_.size()));
    }

    // A weight vector must mean the same on every thread.
    void agree_on_scales() {
        std::vector<double> own(objectives_ * objectives_, 0);
        for (std::size_t corner = 0; corner < corners().size(); ++corner) {
            std::copy_n(corners()[corner].objectives.begin(), objectives_,
                        &own[corner * objectives_]);
        }
        const std::vector<double> gathered = team_.gather(own);
        Population all(gathered.size() / objectives_);
        for (std::size_t row = 0; row < all.size(); ++row) {
            std::copy_n(&gathered[row * objectives_], objectives_, all[row].objectives.begin());
        }
        scales_ = Scales(objectives_);
        scales_.fit(all);
    }

    jm::Search& search_;
    const Options& options_;
    jm::Team team_;
    std::size_t objectives_;
    Scales scales_;
    std::vector<std::size_t> assigned_;
    double budget_left_;
    Population found_;
};

class Decompose {
public:
    static jm::SolverAbout about() {
        using namespace jm::parameter;
        return {{"decompose",
                 "Builds a front from many searches by a solver of one objective. Naming that "
                 "solver is enough.",
                 {integer("preferences", "101", 2, 10'000,
                          "The weight vectors, rounded up to a full lattice."),
                  scalarisation_parameter("weighted-sum"),
                  boolean("scaled", true,
                          "Whether weights apply after giving all objectives the same range.")}},
                JM_MULTI_OBJECTIVE | JM_DECOMPOSES};
    }

    explicit Decompose(const jm::SolverRequest& request)
        : options_{
              lattice(request.brief.objective_count(), request.settings.integer("preferences")),
              request.settings.choice<Scalarisation>("scalarisation"),
              request.settings.boolean("scaled")} {}

    void run(jm::Search& search) const { Sweep(search, options_).run(); }

private:
    Options options_;
};

}  // namespace

JOURNEYMAN_EXPERT(Decompose)
