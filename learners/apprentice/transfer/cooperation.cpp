#include "apprentice/transfer/cooperation.hpp"

#include <algorithm>
#include <cmath>

namespace apprentice::transfer {
namespace {

// Shares of the budget between meetings.
constexpr double selection_period = 1.0 / 1024;
constexpr double division_period = 1.0 / 128;
constexpr double migration_period = 1.0 / 128;
// Threads wait for the slowest, which costs about one action a meeting.
constexpr double least_actions = 4;
constexpr double last_meeting = 0.995;

enum Report : std::size_t { progress, action_share, log_scale, members, unready, reducing, count };

}  // namespace

Cooperation::Cooperation(jm::Search& search, Policy& policy, MetropolisChain& chain,
                         Population& population)
    : search_(search),
      policy_(policy),
      chain_(chain),
      population_(population),
      next_(team_.count() > 1 ? division_period : jm::infinity) {}

void Cooperation::meet(double wanted_members, bool is_reducing) {
    const double scale = policy_.extractor().cost_scale();
    const bool ready = policy_.warm() && chain_.best().feasible();
    const auto actions =
        static_cast<double>(chain_.decisions() - std::exchange(decisions_, chain_.decisions()));
    const std::array<double, count> own{
        search_.progress(),          (search_.progress() - last_) / std::max(actions, 1.0),
        ready ? std::log(scale) : 0, wanted_members,
        ready ? 0.0 : 1.0,           is_reducing ? 1.0 : 0.0};
    const std::vector<double> gathered = team_.gather(own);
    std::array<double, count> mean{};
    std::array<double, count> most{};
    for (std::size_t index = 0; index < gathered.size(); ++index) {
        mean[index % count] += gathered[index] / team_.count();
        most[index % count] = std::max(most[index % count], gathered[index]);
    }
    if (most[unready] == 0) {
        policy_.extractor().rescale(std::exp(mean[log_scale] - own[log_scale]));
    }

    const bool islands = mean[members] >= team_.count() && most[unready] == 0;
    if (std::exchange(divided_, false)) {
        chain_.restore_feasibility();
        team_.exchange(current_slot, first_team_slot);
        parts_.combine(first_team_slot, team_.count(), current_slot);
        chain_.set_subproblem(false);
        chain_.resume("combine");
        chain_.keep_if_best();
    } else if (most[reducing] > 0) {
        // Each repairs on its own, and the first to succeed leads.
        team_.exchange(best_slot, first_team_slot);
        adopt_best(chain_.best());
    } else {
        chain_.restore_feasibility();
        team_.exchange(current_slot, first_team_slot);
        islands ? migrate() : adopt_best(std::nullopt);
    }

    last_ = search_.progress();
    const double shortest = least_actions * most[action_share];
    const bool divides = parts_ && !islands && most[reducing] == 0 && most[unready] == 0 &&
                         most[progress] + std::max(division_period, shortest) < last_meeting;
    divided_ = divides && parts_.divide(current_slot, team_.member(), team_.count(), meetings_++);
    if (divided_) {
        chain_.set_subproblem(true);
        chain_.resume("divide");
    }
    const double period = divided_                        ? division_period
                          : islands || most[reducing] > 0 ? migration_period
                                                          : selection_period;
    next_ = most[progress] + std::max(period, shortest);
    next_ = next_ < last_meeting ? next_ : jm::infinity;
}

// Every thread picks the same one, even where several are equally good.
void Cooperation::adopt_best(const std::optional<jm::Outcome>& rival) {
    jm::Slot leader = first_team_slot;
    for (jm::Slot slot = leader + 1; slot < first_team_slot + team_.count(); ++slot) {
        leader = rank_of(search_.inspect(slot)) < rank_of(search_.inspect(leader)) ? slot : leader;
    }
    if (rival && rank_of(*rival) <= rank_of(search_.inspect(leader))) {
        return;
    }
    population_.clear();
    search_.swap(leader, current_slot);
    chain_.resume("adopt");
    chain_.keep_if_best();
}

// Around a ring. The immigrant stays only if it is better than a member, or than its twin.
void Cooperation::migrate() {
    population_.add(first_team_slot + (team_.member() + 1) % team_.count());
    population_.cull(std::max<std::size_t>(population_.size() - 1, 1));
}

}  // namespace apprentice::transfer
