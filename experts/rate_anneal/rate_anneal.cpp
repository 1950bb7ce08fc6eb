// Simulated annealing whose schedule is one of acceptance rates. Feedback finds the temperature, so
// it needs no scale of costs, and follows one that shrinks by orders of magnitude.
#include <algorithm>
#include <cmath>

#include "journeyman/random.hpp"
#include "journeyman/solver.hpp"
#include "strategy/heuristic_pool.hpp"

namespace rate_anneal {
namespace {

constexpr double temperature_step = 0.02;
constexpr double quench_share = 0.05;

enum : jm::Slot { current_slot, candidate_slot, best_slot, slots };

struct Options {
    std::vector<std::uint32_t> moves;
    std::vector<std::uint32_t> quench_moves;
    double first_rate;
    double last_rate;
};

// A weight on violation, under which about half the steps end feasible.
class PenaltyWeight {
public:
    double price() const { return weight_ > 0 ? weight_ : jm::infinity; }

    // The first change in violation gives the weight its scale.
    double rise(const jm::Outcome& from, const jm::Outcome& to) {
        const double cost = to.objective - from.objective;
        const double violation = to.violation - from.violation;
        if (weight_ == 0 && violation != 0) {
            weight_ = first_ = cost != 0 ? 10 * std::abs(cost / violation) : 1;
        }
        return cost + weight_ * violation;
    }

    void adapt(bool feasible) {
        ever_feasible_ = ever_feasible_ || feasible;
        const double factor = feasible ? 1 / 1.001 : ever_feasible_ ? 1.001 : 1.01;
        weight_ = std::clamp(weight_ * factor, 1e-6 * first_, 1e6 * first_);
    }

private:
    double first_ = 0;
    double weight_ = 0;
    bool ever_feasible_ = false;
};

class Annealer {
public:
    Annealer(jm::Search& search, const Options& options)
        : search_(search), options_(options), random_(search.seed()) {}

    void run() {
        search_.reserve(slots);
        current_ = best_ = search_.construct(current_slot);
        search_.copy(current_slot, best_slot);
        while (search_.progress() < 1 - quench_share) {
            anneal();
        }
        search_.copy(best_slot, current_slot);
        search_.jump("return_to_best", (current_ = best_).cost);
        while (!search_.done()) {
            const jm::Outcome candidate = search_.apply(call_among(options_.quench_moves));
            settle(candidate, rank(candidate) <= rank(current_));
        }
    }

private:
    static std::pair<double, double> rank(const jm::Outcome& outcome) {
        return {outcome.violation, outcome.objective};
    }

    jm::Call call_among(const std::vector<std::uint32_t>& heuristics) {
        jm::Call call(heuristics[random_.below(heuristics.size())], current_slot, candidate_slot);
        call.intensity = 0;
        return call;
    }

    void anneal() {
        jm::Call call = call_among(options_.moves);
        call.violation_price = penalty_.price();
        const jm::Outcome candidate = search_.apply(call);
        const double rise = penalty_.rise(current_, candidate);
        settle(candidate, rise <= 0 || accepts(rise));
        penalty_.adapt(current_.feasible());
    }

    bool accepts(double rise) {
        temperature_ = temperature_ > 0 ? temperature_ : rise / 100;
        const bool accepted = random_.chance(std::exp(-rise / temperature_));
        const double rate = options_.first_rate *
                            std::pow(options_.last_rate / options_.first_rate, search_.progress());
        temperature_ *= 1 + temperature_step * (rate - (accepted ? 1 : 0));
        return accepted;
    }

    void settle(const jm::Outcome& candidate, bool accepted) {
        search_.judge(accepted);
        if (accepted) {
            search_.swap(current_slot, candidate_slot);
            current_ = candidate;
        }
        if (rank(candidate) < rank(best_)) {
            search_.copy(accepted ? current_slot : candidate_slot, best_slot);
            best_ = candidate;
        }
    }

    jm::Search& search_;
    const Options& options_;
    jm::Random random_;
    PenaltyWeight penalty_;
    double temperature_ = 0;
    jm::Outcome current_;
    jm::Outcome best_;
};

class RateAnneal {
public:
    static jm::SolverAbout about() {
        return {
            {"rate_anneal",
             "Simulated annealing by the smallest mutations, on a schedule of acceptance rates.",
             {jm::parameter::real("first_rate", "0.1", 1e-6, 0.9,
                                  "The share of worsening moves to accept at the start."),
              jm::parameter::real("last_rate", "0.002", 1e-6, 0.9, "The same at the end.")}}};
    }

    explicit RateAnneal(const jm::SolverRequest& request)
        : options_{request.brief.of_kind(JM_MUTATION),
                   {},
                   request.settings.real("first_rate"),
                   request.settings.real("last_rate")} {
        const strategy::HeuristicPool pool(request.brief, false);
        options_.quench_moves.reserve(pool.size());
        for (int choice = 0; choice < pool.size(); ++choice) {
            options_.quench_moves.push_back(pool[choice].heuristic);
        }
        if (options_.moves.empty()) {
            options_.moves = options_.quench_moves;
        }
    }

    void run(jm::Search& search) const { Annealer(search, options_).run(); }

private:
    Options options_;
};

}  // namespace
}  // namespace rate_anneal

JOURNEYMAN_EXPERT(rate_anneal::RateAnneal)
