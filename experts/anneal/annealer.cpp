#include "anneal/annealer.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "anneal/calibration.hpp"
#include "anneal/metropolis.hpp"
#include "journeyman/search_tables.hpp"

namespace anneal {
namespace {

// Temperatures and penalty weights are in units of the cost scale, a typical small move's cost.
// Amounts of work are in steps per element.
constexpr double max_temperature = 2;
constexpr double final_temperature = 0.06;
constexpr double steps_for_max_temperature = 1000;
// Under constraints, the structure of a larger solution freezes at a higher temperature.
constexpr double large_size = 1500;
constexpr double most_growth = 3;
// Beyond `saturation` * size steps per element, a second cooling gains more than a slower one.
constexpr double saturation = 80;
// Under tight constraints a cooling's result varies more, so more coolings pay.
constexpr double tight_saturation = 8;

// With two cost scales, this share of each cycle goes to coolings from the coarse one.
constexpr double coarse_share = 0.65;
constexpr double coarse_steps = 40;  // Per cooling; their number is rounded.
constexpr double most_coarse_coolings = 6;
// In temperatures, subtracted from each credited gain. Without it the many small moves, which only
// undo each other, would get all the time.
constexpr double coarse_discount = 1;
constexpr std::array coarse_temperatures{max_temperature, 0.3 * max_temperature};
// A coarse move adds the violation of many elements at once, so it needs a lower weight.
constexpr double coarse_penalty = 0.1;
constexpr double coarse_penalty_floor = 0.01;  // Multiplies the usual one.

constexpr double warm_up_share = 0.02;
constexpr double warm_up_temperature = 0.05;
constexpr double warm_up_bursts = 10'000;  // A guess: the speed is not yet measured.
constexpr double reduction_share = 0.25;   // Of a cycle.
constexpr double quench_share = 0.06;      // Of a cooling.
constexpr int sync_points = 128;

// The most that the penalty weight's logarithm can change in one cooling. An oscillating weight
// disturbs the solution more than a high temperature: violation is accepted for small gains, and
// removed at great cost.
constexpr double penalty_range = 30;
// After this share of a cooling without a feasible solution, the penalty weight is raised.
constexpr double infeasible_share = 0.005;
constexpr double least_infeasible_bursts = 100;
constexpr double penalty_increase = 1.5;

// Strategic oscillation, under tight constraints. A cooling starts by tolerating this violation per
// element. The tolerance is 0 from `oscillation_share` on, and feasibility must be restored by
// `restoration_share`. Coolings use the values in turn, since the largest may lead far from any
// feasible solution.
constexpr std::array violation_tolerances{0.015, 0.015 / 4, 0.015 / 16};
constexpr double oscillation_share = 0.6;
constexpr double restoration_share = 0.8;
constexpr double oscillation_penalty = 10;
constexpr double restoration_speedup = 10;  // Multiplies the penalty's step size.

// A repair's temperature is proportional to the penalty weight, within these multiples of the
// initial temperature.
constexpr double repair_penalty = 1;
constexpr double repair_temperature_per_penalty = 0.03;
constexpr double least_repair_temperature = 0.12;
constexpr double most_repair_temperature = 3;

// Geometric cooling over an interval of the budget.
struct CoolingSchedule {
    double begin;
    double end;
    double hot;
    double cold;
    double bursts;  // The expected number in a cooling and its quench.
    double first_tolerance = 0;

    double step_size() const { return penalty_range / std::max(bursts, 1.0); }
    double infeasible_burst_limit() const {
        return std::max(infeasible_share * bursts, least_infeasible_bursts);
    }
    double share(double progress) const {
        return end > begin ? std::clamp((progress - begin) / (end - begin), 0.0, 1.0) : 1;
    }
    double temperature(double progress) const {
        return hot > cold ? hot * std::pow(cold / hot, share(progress)) : hot;
    }
    double tolerance(double progress) const {
        const double left = std::max(1 - share(progress) / oscillation_share, 0.0);
        return first_tolerance * left * left;
    }
};

// With several threads, each decision to synchronise must depend only on values that all share.
class Annealer {
public:
    Annealer(jm::Search& search, const Options& options, const Calibration& calibration)
        : search_(search),
          options_(options),
          size_(calibration.size),
          coarse_elements_(calibration.coarse_elements),
          fine_(calibration.fine_share),
          chain_(search, calibration.scale) {
        if (coarse_elements_) {
            chain_.penalty().lower_floor(coarse_penalty_floor);
        }
    }

    void run() {
        const double steps = warm_up();
        const double begin = team_mean(search_.progress());
        // A cycle must be able to end, and find a new best, before patience stops the search.
        const double fewest = search_.patience() < 1 ? std::ceil(1.25 / search_.patience()) : 1;
        const double steps_per_element = team_mean(steps / size_);
        const double cycles = common_count(options_.cycles.value_or(
            std::max(std::floor(steps_per_element / (saturation * size_)), fewest)));
        const bool unsaturated =
            common_count(steps_per_element / cycles < saturation * size_ ? 1 : 0) == 1;
        divides_ = parts_ && team_.count() > 1 && unsaturated;
        const double cycle_steps = steps_per_element / cycles * (divides_ ? team_.count() : 1);
        hot_ = fine_ * options_.hot.value_or(initial_temperature(cycle_steps));
        search_.note("cycles", cycles);
        search_.note("hot", hot_ / fine_);

        const double length = (1 - begin) / cycles;
        const double bursts = steps_per_element * size_ / cycles / MetropolisChain::burst;
        for (std::int64_t cycle = 1; cycle <= cycles && !search_.done(); ++cycle) {
            const double end = cycle < cycles ? begin + cycle * length : 1;
            search_.copy(best_slot, feasible_slot);
            reduce(length, end - (1 - reduction_share) * length);
            const double coarse_cycle_steps =
                coarse_elements_ && !options_.hot ? cycle_steps / *coarse_elements_ : 0;
            const double left = cool_from_coarse_scale(end, coarse_cycle_steps, bursts);
            const double from = team_mean(search_.progress());
            const double coolings = common_count(
                tightly_constrained_ && !options_.cycles
                    ? std::max(std::floor(cycle_steps / (tight_saturation * size_)), 1.0)
                    : 1);
            for (std::int64_t made = 0; made < coolings && !search_.done(); ++made) {
                if (made > 0) {
                    search_.copy(best_slot, feasible_slot);
                }
                cool_and_quench(std::lerp(from, end, made / coolings),
                                std::lerp(from, end, (made + 1) / coolings),
                                left * bursts / coolings);
            }
        }
    }

private:
    bool before(double progress) const { return search_.progress() < progress && !search_.done(); }

    double initial_temperature(double steps_per_element) const {
        const double affordable = std::sqrt(steps_per_element / steps_for_max_temperature);
        const bool constrained = !search_.brief().of_kind(JM_REDUCTION).empty();
        const double growth = constrained ? std::clamp(size_ / large_size, 1.0, most_growth) : 1;
        return max_temperature * std::min(growth * growth * affordable, growth);
    }

    // Finds a good feasible solution early. Returns the steps that the rest of the budget will
    // allow.
    double warm_up() {
        const double begin = search_.progress();
        const auto steps = static_cast<double>(search_.steps());
        anneal_until(
            begin + warm_up_share * search_.patience(),
            {0, 1, warm_up_temperature * fine_, warm_up_temperature * fine_, warm_up_bursts});
        const double rate = (static_cast<double>(search_.steps()) - steps) /
                            std::max(search_.progress() - begin, 1e-9);
        hot_ = max_temperature;
        for (share_best(); !chain_.best().feasible() && !search_.done(); share_best()) {
            tightly_constrained_ = true;
            repair(search_.progress() + search_.patience() / sync_points);
        }
        return rate * (1 - search_.progress());
    }

    // Applies reductions, such as removing a route, for as long as their violation can be repaired.
    void reduce(double cycle_length, double end) {
        chain_.move_to(feasible_slot);
        int reductions = 0;
        for (bool possible = true; possible;) {
            const double sync_point =
                std::min(search_.progress() + cycle_length / sync_points, end);
            while (possible && before(sync_point)) {
                if (chain_.current().feasible()) {
                    chain_.penalty().set(repair_penalty);
                    possible = chain_.reduce();
                }
                if (possible && repair(sync_point)) {
                    search_.copy(current_slot, feasible_slot);
                    ++reductions;
                }
            }
            adopt_highest_score(reductions);
            possible = team_mean(possible && before(end) ? 1 : 0) == 1;
        }
        tightly_constrained_ = tightly_constrained_ || reductions > 0;
    }

    // The penalty weight rises while the solution is infeasible, and the temperature with it, so
    // that violation can move to where there is slack. Returns whether the solution is feasible.
    bool repair(double end) {
        while (!chain_.current().feasible() && before(end)) {
            if (chain_.penalty().at_maximum()) {
                chain_.penalty().set(repair_penalty);
            }
            chain_.advance(
                std::clamp(repair_temperature_per_penalty * chain_.penalty().weight(),
                           least_repair_temperature * hot_, most_repair_temperature * hot_),
                PenaltyManager::max_step_size);
        }
        return chain_.current().feasible();
    }

    // The coarse structure is fixed early in a cooling and largely at random, so several short
    // coolings from its temperature beat one long one. Leaves the best in `feasible_slot`, and
    // returns the share of the cycle that is left.
    double cool_from_coarse_scale(double end, double steps_per_element, double bursts) {
        const int coolings = static_cast<int>(common_count(std::min(
            std::round(coarse_share * steps_per_element / coarse_steps), most_coarse_coolings)));
        const double from = team_mean(search_.progress());
        const double until = std::lerp(from, end, coarse_share);
        const double fine_hot = hot_;
        chain_.discount_gains(coarse_discount);
        for (int made = 0; made < coolings && !search_.done(); ++made) {
            hot_ = std::max(fine_hot, coarse_temperatures[made % coarse_temperatures.size()]);
            cool_and_quench(std::lerp(from, until, static_cast<double>(made) / coolings),
                            std::lerp(from, until, (made + 1.0) / coolings),
                            bursts * coarse_share / coolings);
            search_.copy(best_slot, feasible_slot);
        }
        hot_ = fine_hot;
        chain_.discount_gains(0);
        return coolings > 0 ? 1 - coarse_share : 1;
    }

    // Cools from `feasible_slot`, then quenches: a colder search from the best solution.
    void cool_and_quench(double begin, double end, double bursts) {
        const double tolerance_per_element =
            violation_tolerances[coolings_made_++ % violation_tolerances.size()];
        const double quench_begin = std::lerp(end, begin, quench_share);
        const double cold = std::min(final_temperature * fine_, hot_ / 4);
        const double tolerance = tightly_constrained_ ? tolerance_per_element * size_ *
                                                            std::min(hot_ / max_temperature, 1.0)
                                                      : 0;
        chain_.penalty().set(tightly_constrained_ ? oscillation_penalty
                             : coarse_elements_   ? coarse_penalty
                                                  : PenaltyManager::initial_weight);
        cool({begin, quench_begin, hot_, cold, bursts, tolerance});
        share_best();
        search_.copy(best_slot, feasible_slot);
        cool({quench_begin, end, cold, cold / 4, bursts});
        share_best();
    }

    // Starts from `feasible_slot`.
    void cool(const CoolingSchedule& cooling) {
        chain_.move_to(feasible_slot);
        bool oscillation_over = cooling.first_tolerance == 0;
        for (int sync_point = 1; sync_point <= sync_points && !search_.done(); ++sync_point) {
            const double share = static_cast<double>(sync_point) / sync_points;
            const double end = std::lerp(cooling.begin, cooling.end, share);
            if (oscillation_over) {
                in_parts(feasible_slot, [&] { anneal_until(end, cooling); });
            } else if (share <= oscillation_share) {
                in_parts(current_slot, [&] { oscillate(end, cooling); });
            } else {
                oscillation_over = restore_feasibility(end, cooling) || share >= restoration_share;
                if (oscillation_over) {
                    chain_.move_to(feasible_slot);
                }
            }
        }
    }

    // Returns to the latest feasible solution after too many infeasible bursts, since a forced
    // repair would undo what the cooling has gained.
    void anneal_until(double end, const CoolingSchedule& cooling) {
        while (before(end)) {
            chain_.advance(cooling.temperature(search_.progress()), cooling.step_size());
            if (chain_.current().feasible()) {
                search_.copy(current_slot, feasible_slot);
                infeasible_bursts_ = 0;
            } else if (++infeasible_bursts_ > cooling.infeasible_burst_limit()) {
                chain_.move_to(feasible_slot);
                chain_.penalty().set(penalty_increase * chain_.penalty().weight());
                infeasible_bursts_ = 0;
            }
        }
    }

    // Strategic oscillation: the feasible solutions of a tightly constrained problem lie far apart,
    // so the search passes through infeasible ones.
    void oscillate(double end, const CoolingSchedule& cooling) {
        while (before(end)) {
            chain_.advance(cooling.temperature(search_.progress()), cooling.step_size(),
                           cooling.tolerance(search_.progress()));
        }
    }

    // Returns whether it has reached a feasible solution, which is then in `feasible_slot`.
    bool restore_feasibility(double end, const CoolingSchedule& cooling) {
        while (!chain_.current().feasible() && before(end)) {
            if (chain_.penalty().at_maximum()) {
                chain_.penalty().set(repair_penalty);
            }
            chain_.advance(cooling.temperature(search_.progress()),
                           restoration_speedup * cooling.step_size());
        }
        int reached = chain_.current().feasible() ? 1 : 0;
        if (reached == 1) {
            search_.copy(current_slot, feasible_slot);
        }
        if (divides_) {
            adopt_highest_score(reached);
        }
        return reached == 1;
    }

    // Decomposition: each thread searches one part of the solution in `shared`, and the parts that
    // this slot holds afterwards are combined.
    template <class Work>
    void in_parts(jm::Slot shared, Work work) {
        divides_ = divides_ && parts_.divide(shared, team_.member(), team_.count(), divisions_++);
        if (!divides_) {
            work();
            return;
        }
        chain_.set_subproblem(true);
        chain_.move_to(shared);
        work();
        team_.exchange(shared, first_team_slot);
        parts_.combine(first_team_slot, team_.count(), shared);
        chain_.set_subproblem(false);
        chain_.move_to(shared);
    }

    // A thread that is done synchronises no more, and its leaving ends the others' waits.
    bool synchronises() const { return team_ && !search_.done(); }

    // The mean of every thread's value.
    double team_mean(double value) {
        if (!synchronises()) {
            return value;
        }
        const std::vector<double> values = team_.gather({&value, 1});
        return std::accumulate(values.begin(), values.end(), 0.0) / team_.count();
    }

    // Threads calibrate separately, so a count that follows from a calibration may differ.
    double common_count(double count) { return std::floor(team_mean(count)); }

    // Leaves every thread with the same best, even where several are equally good.
    void share_best() {
        if (synchronises()) {
            team_.exchange(best_slot, first_team_slot);
            jm::Slot leader = first_team_slot;
            for (jm::Slot slot = leader; slot < first_team_slot + team_.count(); ++slot) {
                chain_.consider(slot);
                if (Fitness::of(search_.inspect(slot)) < Fitness::of(search_.inspect(leader))) {
                    leader = slot;
                }
            }
            search_.copy(leader, best_slot);
        }
    }

    // Gives every thread the feasible solution, and the score, of the one with the highest score.
    void adopt_highest_score(int& score) {
        if (!synchronises()) {
            return;
        }
        const double own = score;
        const std::vector<double> scores = team_.gather({&own, 1});
        const auto most = std::ranges::max_element(scores);
        team_.exchange(feasible_slot, first_team_slot);
        search_.copy(first_team_slot + static_cast<jm::Slot>(most - scores.begin()), feasible_slot);
        if (own < *most) {
            score = static_cast<int>(*most);
            chain_.move_to(feasible_slot);
        }
    }

    jm::Search& search_;
    const Options& options_;
    const jm::Team team_{search_};
    const jm::Parts parts_{search_};
    double size_;
    std::optional<double> coarse_elements_;
    double fine_;  // The fine scale, as a share of the coarse one.
    MetropolisChain chain_;
    double hot_ = 0;
    bool tightly_constrained_ = false;  // A repair or a reduction has been made.
    double infeasible_bursts_ = 0;      // Since the last feasible solution.
    bool divides_ = false;
    std::uint64_t divisions_ = 0;
    std::uint64_t coolings_made_ = 0;
};

}  // namespace

void check(const jm::Brief& brief) {
    if (brief.of_kind(JM_REDUCTION).size() == brief.heuristics().size()) {
        throw jm::BadInput("the domain has no heuristic to anneal with");
    }
}

void run(jm::Search& search, const Options& options) {
    search.reserve(first_team_slot + jm::Team(search).count());
    search.copy(current_slot, feasible_slot);
    Annealer(search, options, calibrate(search)).run();
}

}  // namespace anneal
