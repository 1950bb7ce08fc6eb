#include "anneal/annealer.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "anneal/survey.hpp"
#include "anneal/walk.hpp"
#include "journeyman/search_tables.hpp"

namespace anneal {
namespace {

// Temperatures and prices are in typical small moves. Effort is in steps per element.
constexpr double hottest = 2;
constexpr double coldest = 0.06;
constexpr double effort_for_hottest = 1000;
// Beyond this effort for each element, a second cooling gains more than a slower one.
constexpr double saturation = 80;
// Where resources are scarce, the end of a cooling owes more to luck.
constexpr double scarce_saturation = 8;

// With two scales of cost, a share of each cycle goes to coolings from the coarse one.
constexpr double coarse_share = 0.65;
constexpr double coarse_effort = 40;  // For each of them, to the nearest whole number.
constexpr double most_coarse_coolings = 6;
// Otherwise the many small moves, which only undo each other, would get all the time.
constexpr double coarse_discount = 1;
constexpr std::array coarse_temperatures{hottest, 0.3 * hottest};
// A coarse move violates by many elements at once, so each must cost less.
constexpr double coarse_price = 0.1;
constexpr double coarse_price_floor = 0.01;  // Multiplies the usual one.

constexpr double opening_share = 0.02;
constexpr double opening_temperature = 0.05;
constexpr double opening_bursts = 10'000;  // A guess, since the opening measures the speed.
constexpr double reduction_share = 0.25;   // Of a cycle.
constexpr double closing_share = 0.06;     // Of a cooling.
constexpr int meetings = 128;

// A price that swings stirs the solution more than any heat: violation is taken on for small gains,
// and shed at great cost. So this is how far the price's logarithm can move in a whole cooling.
constexpr double price_range = 30;
// A walk that stays infeasible for this share of a cooling had too low a price.
constexpr double straying_share = 0.005;
constexpr double least_straying_bursts = 100;
constexpr double rise_after_straying = 1.5;

// Where resources are scarce, a cooling starts with this much violation for each element. It roams
// for one share of its time, and must be feasible again by another. Coolings take the values in
// turn, since the largest may lead where nothing feasible is near.
constexpr std::array leniencies{0.015, 0.015 / 4, 0.015 / 16};
constexpr double roaming_share = 0.6;
constexpr double settling_share = 0.8;
constexpr double roaming_price = 10;
constexpr double settling_haste = 10;  // Multiplies the price's pace.

// A repair's temperature follows its price, within these multiples of the first temperature.
constexpr double repair_price = 1;
constexpr double repair_heat_per_price = 0.03;
constexpr double least_repair_heat = 0.12;
constexpr double most_repair_heat = 3;

// A stretch of the budget, over which the temperature falls geometrically.
struct Cooling {
    double begin;
    double end;
    double hot;
    double cold;
    double bursts;  // About how many the walk makes in a cooling and its closing.
    double first_tolerance = 0;

    double pace() const { return price_range / std::max(bursts, 1.0); }
    double longest_straying() const {
        return std::max(straying_share * bursts, least_straying_bursts);
    }
    double share(double progress) const {
        return end > begin ? std::clamp((progress - begin) / (end - begin), 0.0, 1.0) : 1;
    }
    double temperature(double progress) const {
        return hot > cold ? hot * std::pow(cold / hot, share(progress)) : hot;
    }
    double tolerance(double progress) const {
        const double left = std::max(1 - share(progress) / roaming_share, 0.0);
        return first_tolerance * left * left;
    }
};

// In a team, whatever decides on a meeting must be agreed, or follow from what was agreed.
class Annealer {
public:
    Annealer(jm::Search& search, const Options& options, const Survey& survey)
        : search_(search),
          options_(options),
          size_(survey.size),
          coarse_elements_(survey.coarse_elements),
          fine_(survey.fine_share),
          walk_(search, survey.scale) {
        if (coarse_elements_) {
            walk_.price().lower_floor(coarse_price_floor);
        }
    }

    void run() {
        const double steps = open();
        const double begin = agreed(search_.progress());
        // A cycle must be able to end, and find a new best, before patience does.
        const double fewest = search_.patience() < 1 ? std::ceil(1.25 / search_.patience()) : 1;
        const double effort = agreed(steps / size_);
        const double cycles =
            options_.cycles.value_or(std::max(std::floor(effort / (saturation * size_)), fewest));
        divides_ = parts_ && team_.count() > 1 && effort / cycles < saturation * size_;
        const double cycle_effort = effort / cycles * (divides_ ? team_.count() : 1);
        hot_ = fine_ * options_.hot.value_or(
                           hottest * std::min(std::sqrt(cycle_effort / effort_for_hottest), 1.0));
        search_.note("cycles", cycles);
        search_.note("hot", hot_ / fine_);

        const double length = (1 - begin) / cycles;
        const double bursts = effort * size_ / cycles / Walk::burst;
        for (std::int64_t cycle = 1; cycle <= cycles && !search_.done(); ++cycle) {
            const double end = cycle < cycles ? begin + cycle * length : 1;
            search_.copy(best_slot, feasible_slot);
            reduce(length, end - (1 - reduction_share) * length);
            const double left =
                coarse_elements_ && !options_.hot
                    ? cool_from_coarse_scale(end, cycle_effort / *coarse_elements_, bursts)
                    : 1;
            const double from = agreed(search_.progress());
            const double coolings =
                scarce_ && !options_.cycles
                    ? std::max(std::floor(cycle_effort / (scarce_saturation * size_)), 1.0)
                    : 1;
            for (std::int64_t made = 0; made < coolings && !search_.done(); ++made) {
                if (made > 0) {
                    search_.copy(best_slot, feasible_slot);
                }
                cool_and_close(std::lerp(from, end, made / coolings),
                               std::lerp(from, end, (made + 1) / coolings),
                               left * bursts / coolings);
            }
        }
    }

private:
    bool before(double progress) const { return search_.progress() < progress && !search_.done(); }

    // Finds a fair, feasible solution early. Returns the steps that the whole budget will allow.
    double open() {
        const double begin = search_.progress();
        const auto steps = static_cast<double>(search_.steps());
        walk_until(
            begin + opening_share * search_.patience(),
            {0, 1, opening_temperature * fine_, opening_temperature * fine_, opening_bursts});
        const double rate = (static_cast<double>(search_.steps()) - steps) /
                            std::max(search_.progress() - begin, 1e-9);
        hot_ = hottest;
        for (share_best(); !walk_.best().feasible() && !search_.done(); share_best()) {
            scarce_ = true;
            repair(search_.progress() + search_.patience() / meetings);
        }
        return rate * (1 - search_.progress());
    }

    // Gives up resources for as long as the violation that this leaves can be repaired.
    void reduce(double cycle_length, double end) {
        walk_.move_to(feasible_slot);
        int reductions = 0;
        for (bool possible = true; possible;) {
            const double meeting = std::min(search_.progress() + cycle_length / meetings, end);
            while (possible && before(meeting)) {
                if (walk_.current().feasible()) {
                    walk_.price().set(repair_price);
                    possible = walk_.reduce();
                }
                if (possible && repair(meeting)) {
                    search_.copy(current_slot, feasible_slot);
                    ++reductions;
                }
            }
            follow_leader(reductions);
            possible = agreed(possible && before(end) ? 1 : 0) == 1;
        }
        scarce_ = scarce_ || reductions > 0;
    }

    // The price climbs while the walk is infeasible, and the temperature with it, so that violation
    // can travel to where there is room. Returns whether the walk is feasible.
    bool repair(double end) {
        while (!walk_.current().feasible() && before(end)) {
            if (walk_.price().exhausted()) {
                walk_.price().set(repair_price);
            }
            walk_.advance(std::clamp(repair_heat_per_price * walk_.price().level(),
                                     least_repair_heat * hot_, most_repair_heat * hot_),
                          Price::quickest_pace);
        }
        return walk_.current().feasible();
    }

    // The coarse structure freezes early and largely by luck, so several short coolings from its
    // temperature find it better than one long one. Leaves the best in `feasible_slot`, and returns
    // the share of the cycle that is left.
    double cool_from_coarse_scale(double end, double effort, double bursts) {
        const int coolings = static_cast<int>(
            std::min(std::round(coarse_share * effort / coarse_effort), most_coarse_coolings));
        const double from = agreed(search_.progress());
        const double until = std::lerp(from, end, coarse_share);
        const double fine_hot = hot_;
        walk_.discount_gains(coarse_discount);
        for (int made = 0; made < coolings && !search_.done(); ++made) {
            hot_ = std::max(fine_hot, coarse_temperatures[made % coarse_temperatures.size()]);
            cool_and_close(std::lerp(from, until, static_cast<double>(made) / coolings),
                           std::lerp(from, until, (made + 1.0) / coolings),
                           bursts * coarse_share / coolings);
            search_.copy(best_slot, feasible_slot);
        }
        hot_ = fine_hot;
        walk_.discount_gains(0);
        return coolings > 0 ? 1 - coarse_share : 1;
    }

    // Cools from `feasible_slot`, and then goes colder still from the best solution.
    void cool_and_close(double begin, double end, double bursts) {
        const double leniency = leniencies[coolings_made_++ % leniencies.size()];
        const double closing = std::lerp(end, begin, closing_share);
        const double cold = std::min(coldest * fine_, hot_ / 4);
        const double tolerance = scarce_ ? leniency * size_ * hot_ / hottest : 0;
        walk_.price().set(scarce_ ? roaming_price : coarse_elements_ ? coarse_price : Price::first);
        cool({begin, closing, hot_, cold, bursts, tolerance});
        share_best();
        search_.copy(best_slot, feasible_slot);
        cool({closing, end, cold, cold / 4, bursts});
        share_best();
    }

    // Starts from `feasible_slot`.
    void cool(const Cooling& cooling) {
        walk_.move_to(feasible_slot);
        bool settled = cooling.first_tolerance == 0;
        for (int meeting = 1; meeting <= meetings && !search_.done(); ++meeting) {
            const double share = static_cast<double>(meeting) / meetings;
            const double end = std::lerp(cooling.begin, cooling.end, share);
            if (settled) {
                in_parts(feasible_slot, [&] { walk_until(end, cooling); });
            } else if (share <= roaming_share) {
                in_parts(current_slot, [&] { roam(end, cooling); });
            } else {
                settled = settle(end, cooling) || share >= settling_share;
                if (settled) {
                    walk_.move_to(feasible_slot);
                }
            }
        }
    }

    // Stays near feasibility, and returns to the latest feasible solution when it has lost its way,
    // since a forced repair would undo what the cooling has gained.
    void walk_until(double end, const Cooling& cooling) {
        while (before(end)) {
            walk_.advance(cooling.temperature(search_.progress()), cooling.pace());
            if (walk_.current().feasible()) {
                search_.copy(current_slot, feasible_slot);
                straying_ = 0;
            } else if (++straying_ > cooling.longest_straying()) {
                walk_.move_to(feasible_slot);
                walk_.price().set(rise_after_straying * walk_.price().level());
                straying_ = 0;
            }
        }
    }

    // Feasible solutions of a tight problem lie far apart, so the broad shape is found among
    // others.
    void roam(double end, const Cooling& cooling) {
        while (before(end)) {
            walk_.advance(cooling.temperature(search_.progress()), cooling.pace(),
                          cooling.tolerance(search_.progress()));
        }
    }

    // Returns whether the walk has reached a feasible solution, which is then in `feasible_slot`.
    bool settle(double end, const Cooling& cooling) {
        while (!walk_.current().feasible() && before(end)) {
            if (walk_.price().exhausted()) {
                walk_.price().set(repair_price);
            }
            walk_.advance(cooling.temperature(search_.progress()), settling_haste * cooling.pace());
        }
        int reached = walk_.current().feasible() ? 1 : 0;
        if (reached == 1) {
            search_.copy(current_slot, feasible_slot);
        }
        if (divides_) {
            follow_leader(reached);
        }
        return reached == 1;
    }

    // Where threads divide the work, each walks on a part of the solution in `shared`, and
    // contributes what that slot holds afterwards.
    template <class Walking>
    void in_parts(jm::Slot shared, Walking walk) {
        divides_ = divides_ && parts_.divide(shared, team_.member(), team_.count(), divisions_++);
        if (!divides_) {
            walk();
            return;
        }
        walk_.confine(true);
        walk_.move_to(shared);
        walk();
        team_.exchange(shared, first_team_slot);
        parts_.combine(first_team_slot, team_.count(), shared);
        walk_.confine(false);
        walk_.move_to(shared);
    }

    // A thread that is done goes to no further meeting, and its leaving ends the others'.
    bool meets() const { return team_ && !search_.done(); }

    // The mean of every thread's value.
    double agreed(double value) {
        if (!meets()) {
            return value;
        }
        const std::vector<double> values = team_.gather({&value, 1});
        return std::accumulate(values.begin(), values.end(), 0.0) / team_.count();
    }

    // Leaves every thread with the same best, even where several are equally good.
    void share_best() {
        if (meets()) {
            team_.exchange(best_slot, first_team_slot);
            jm::Slot leader = first_team_slot;
            for (jm::Slot slot = leader; slot < first_team_slot + team_.count(); ++slot) {
                walk_.consider(slot);
                if (Standing::of(search_.inspect(slot)) < Standing::of(search_.inspect(leader))) {
                    leader = slot;
                }
            }
            search_.copy(leader, best_slot);
        }
    }

    // Gives every thread the feasible solution, and the score, of the one with the highest score.
    void follow_leader(int& score) {
        if (!meets()) {
            return;
        }
        const double own = score;
        const std::vector<double> scores = team_.gather({&own, 1});
        const auto most = std::ranges::max_element(scores);
        team_.exchange(feasible_slot, first_team_slot);
        search_.copy(first_team_slot + static_cast<jm::Slot>(most - scores.begin()), feasible_slot);
        if (own < *most) {
            score = static_cast<int>(*most);
            walk_.move_to(feasible_slot);
        }
    }

    jm::Search& search_;
    const Options& options_;
    const jm::Team team_{search_};
    const jm::Parts parts_{search_};
    double size_;
    std::optional<double> coarse_elements_;
    double fine_;  // The fine scale, as a share of the coarse one.
    Walk walk_;
    double hot_ = 0;
    bool scarce_ = false;  // Feasibility has had to be fought for.
    double straying_ = 0;  // Bursts since the walk was last feasible.
    bool divides_ = false;
    std::uint64_t divisions_ = 0;
    std::uint64_t coolings_made_ = 0;
};

}  // namespace

void run(jm::Search& search, const Options& options) {
    search.reserve(first_team_slot + jm::Team(search).count());
    search.construct(current_slot);
    search.copy(current_slot, feasible_slot);
    Annealer(search, options, survey(search)).run();
}

}  // namespace anneal
