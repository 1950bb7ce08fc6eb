#include "memetic/population.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "anneal/slots.hpp"
#include "journeyman/random.hpp"
#include "journeyman/search_tables.hpp"
#include "strategy/operator_selection.hpp"

namespace memetic {
namespace {

constexpr std::size_t fewest_members = 3;
constexpr std::size_t usual_members = 300;
constexpr double construction_share = 0.5;  // Of a population's part of the budget.
constexpr double search_depth = 0.3;
// Under a budget of steps, in which making a member counts for no more than a crossover.
constexpr double generations = 60;
// A population must be able to converge, and find a new best, before patience stops the search.
constexpr double patience_share = 0.8;
constexpr double first_share = 0.08;
constexpr int migrations = 64;

constexpr double mutation_share = 0.3;  // Of the crossovers' time.
constexpr double mutation_intensity = 0.3;
constexpr int burst = 16;
constexpr strategy::CreditRule credit_rule{.period = 16,
                                           .counts_failures = true,
                                           .decay = 0.95,
                                           .untried_quality = 1,
                                           .squares_quality = true,
                                           .least_share = 0.05,
                                           .rescales_waits = true};

constexpr jm::Slot best_slot = anneal::current_slot;
constexpr jm::Slot first_team_slot = best_slot + 1;

// With several threads, each has a population of its own. Every decision to synchronise depends
// only on values that all share.
class Population {
public:
    Population(jm::Search& search, std::optional<std::size_t> most_members)
        : search_(search),
          counts_calls_(search.budget() == jm::infinity),
          // A crossover takes hundreds of times as long as a small move, so a number of steps that
          // was meant for those would last very long.
          most_members_(most_members.value_or(counts_calls_ ? 0 : usual_members)),
          random_(search.seed()),
          local_searches_(search.brief().of_kind(JM_LOCAL_SEARCH)) {
        search.reserve(first_team_slot + team_.count() + most_members_);
        // A budget of steps is better spent on crossovers, each of which does far more.
        for (const std::uint32_t heuristic : search.brief().of_kind(JM_RUIN_RECREATE)) {
            mutations_.add(heuristic);
            has_mutations_ = !counts_calls_;
        }
    }

    bool evolve() {
        if (team_least(try_crossovers() ? 1 : 0) == 0) {
            return false;
        }
        // A small first population gives a good result early, in case the search is cut short.
        const bool has_time = !counts_calls_ && affords(first_share * longest_);
        double length = team_least(has_time ? 1 : 0) == 1 ? first_share * longest_ : longest_;
        for (double begin = 0; !search_.done(); members_.clear(), length = longest_) {
            const double end = populate(begin, std::min(begin + length, 1.0));
            search_.note("population", static_cast<double>(members_.size()));
            converge(end, begin > 0);
            begin = std::max(end, team_least(search_.progress()));
        }
        return true;
    }

private:
    // Whether, at the pace so far, this part of the budget allows the smallest population.
    bool affords(double part) const {
        return search_.progress() * fewest_members <=
               construction_share * part * static_cast<double>(members_.size());
    }

    // Chooses a crossover that improves some of the first few members and worsens none.
    bool try_crossovers() {
        const std::vector<std::uint32_t> crossovers = search_.brief().of_kind(JM_CROSSOVER);
        if (most_members_ == 0 || crossovers.empty() || local_searches_.empty()) {
            search_.construct(best_slot);
            return false;
        }
        while (members_.size() < fewest_members) {
            add_member();
            if (search_.done() || !affords(longest_)) {
                return false;
            }
        }
        if (counts_calls_) {
            const double steps = static_cast<double>(search_.steps()) / search_.progress();
            most_members_ = std::min(most_members_, static_cast<std::size_t>(steps / generations));
        }
        return most_members_ >= fewest_members &&
               std::ranges::any_of(crossovers, [this](std::uint32_t crossover) {
                   crossover_ = crossover;
                   return improves();
               });
    }

    bool improves() {
        bool improved = false;
        for (std::size_t index = 0; index < members_.size(); ++index) {
            jm::Call call = crossing(index, 1);
            call.target = first_team_slot;
            const double before = search_.inspect(call.source).cost;
            const double after = search_.apply(call).cost;
            search_.judge(false);
            if (after > before) {
                return false;
            }
            improved = improved || after < before;
        }
        return improved;
    }

    // Adds members, and returns when their evolution is to end: at `latest`, or earlier if that
    // leaves enough for another population as large.
    double populate(double begin, double latest) {
        while (members_.size() < fewest_members ||
               (members_.size() < most_members_ &&
                search_.progress() < std::lerp(begin, latest, construction_share))) {
            add_member();
        }
        const double needed = counts_calls_
                                  ? generations * static_cast<double>(members_.size()) *
                                        search_.progress() / static_cast<double>(search_.steps())
                                  : (search_.progress() - begin) / construction_share;
        const double populations = team_least(std::floor((latest - begin) / needed));
        return populations > 1 ? begin + (latest - begin) / populations : latest;
    }

    void add_member() {
        const auto slot = static_cast<jm::Slot>(first_team_slot + team_.count() + members_.size());
        jm::Outcome outcome = search_.construct(slot);
        for (auto search = local_searches_.begin();
             search != local_searches_.end() && !search_.done(); ++search) {
            jm::Call call(*search, slot, slot);
            call.depth = search_depth;
            outcome = search_.apply(call);
        }
        search_.judge(true);
        members_.push_back(slot);
        keep_if_best(slot, outcome);
    }

    // In each generation the members form a random ring, and each is replaced by its child with the
    // next. The intensity rises from 0 to 1. Half way, an earlier population's best joins.
    void converge(double end, bool has_predecessor) {
        const double begin = team_least(search_.progress());
        std::size_t index = 0;
        for (int migration = 1; migration <= migrations; ++migration) {
            while (search_.progress() < std::lerp(begin, end, 1.0 * migration / migrations)) {
                if (index == 0) {
                    random_.shuffle(members_);
                }
                const jm::Call call = crossing(index, (search_.progress() - begin) / (end - begin));
                jm::Outcome outcome = search_.apply(call);
                search_.judge(true);
                mutation_time_ += mutation_share * outcome.duration;
                while (mutation_time_ > 0 && has_mutations_) {
                    outcome = mutate(call.target, outcome);
                }
                keep_if_best(call.target, outcome);
                index = (index + 1) % members_.size();
            }
            const jm::Slot replaced = members_[random_.below(members_.size())];
            if (has_predecessor && migration == migrations / 2) {
                search_.copy(best_slot, replaced);
            } else if (team_ && !search_.done()) {
                team_.exchange(replaced, first_team_slot);
                search_.copy(first_team_slot + (team_.member() + 1) % team_.count(), replaced);
            }
        }
    }

    // A burst of calls, of which only improvements are kept. It brings what no member has.
    jm::Outcome mutate(jm::Slot member, jm::Outcome outcome) {
        jm::Call call(mutations_.choose(), member, member);
        call.intensity = mutation_intensity;
        const double cost = outcome.cost;
        const double began = search_.elapsed();
        for (int made = 0; made < burst; ++made) {
            call.cutoff = std::nextafter(outcome.cost, -jm::infinity);
            outcome = search_.apply(call);
            search_.judge(outcome.abandoned == 0);
        }
        // A coarse clock may show no time.
        const double time = std::max(search_.elapsed() - began, 1e-8);
        mutations_.credit(cost - outcome.cost, time);
        mutation_time_ -= time;
        return outcome;
    }

    jm::Call crossing(std::size_t index, double intensity) const {
        jm::Call call(crossover_, members_[index], members_[index]);
        call.mate = members_[(index + 1) % members_.size()];
        call.intensity = intensity;
        return call;
    }

    void keep_if_best(jm::Slot slot, const jm::Outcome& outcome) {
        if (!best_cost_ || outcome.cost < *best_cost_) {
            best_cost_ = outcome.cost;
            search_.copy(slot, best_slot);
        }
    }

    // A thread that is done synchronises no more, and its leaving ends the others' waits.
    double team_least(double value) {
        return team_ && !search_.done() ? std::ranges::min(team_.gather({&value, 1})) : value;
    }

    jm::Search& search_;
    const jm::Team team_{search_};
    bool counts_calls_;
    double longest_ = search_.patience() < 1 ? patience_share * search_.patience() : 1;
    std::size_t most_members_;
    jm::Random random_;
    std::vector<std::uint32_t> local_searches_;
    std::uint32_t crossover_ = 0;
    strategy::AdaptiveOperatorSelection<std::uint32_t> mutations_{credit_rule};
    bool has_mutations_ = false;
    double mutation_time_ = 0;  // That is still due.
    std::vector<jm::Slot> members_;
    std::optional<double> best_cost_;
};

}  // namespace

bool evolve(jm::Search& search, std::optional<std::size_t> most_members) {
    return Population(search, most_members).evolve();
}

}  // namespace memetic
