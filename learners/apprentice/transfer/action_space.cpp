#include "apprentice/transfer/action_space.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace apprentice::transfer {
namespace {

// An untried level is assumed to be this much slower than the one below it, since a call cannot be
// interrupted.
constexpr float assumed_growth = 2.5;

bool is_ruin(const jm_heuristic& heuristic) {
    return heuristic.kind == JM_RUIN_RECREATE || heuristic.kind == JM_REDUCTION;
}

bool is_local_search(const jm_heuristic& heuristic) { return heuristic.kind == JM_LOCAL_SEARCH; }

ArmStatistics level_arms(Role role, std::size_t static_feature) {
    ArmStatistics arms(role);
    float duration = 1;
    for (std::size_t level = 0; level < levels.size(); ++level, duration *= assumed_growth) {
        arms.guess_duration(arms.add({{static_feature, static_cast<float>(level) / 2 - 2}}),
                            duration);
    }
    return arms;
}

// Sorted by kind and parameters, so that a heuristic's number matters only among equals.
std::vector<std::uint32_t> by_description(jm::Span<const jm_heuristic> heuristics) {
    std::vector<std::uint32_t> numbers(heuristics.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    std::ranges::stable_sort(numbers, {}, [&](std::uint32_t number) {
        return std::pair(heuristics[number].kind, heuristics[number].uses);
    });
    return numbers;
}

std::size_t nearest_level(double strength) {
    return std::ranges::min_element(levels, {},
                                    [&](double level) { return std::abs(level - strength); }) -
           levels.begin();
}

}  // namespace

ActionSpace::ParameterArms::ParameterArms(std::uint32_t number, const jm_heuristic& described)
    : heuristic(number) {
    if ((described.uses & JM_USES_INTENSITY) != 0) {
        intensity = level_arms(Role::intensity, action_feature::intensity);
    }
    if ((described.uses & JM_USES_DEPTH) != 0) {
        depth = level_arms(Role::depth, action_feature::depth);
    }
}

ActionSpace::ActionSpace(const jm::Brief& brief) {
    const jm::Span<const jm_heuristic> heuristics = brief.heuristics();
    const std::vector<std::uint32_t> numbers = by_description(heuristics);
    jm_heuristic descent{};
    for (const std::uint32_t number : numbers) {
        if (is_local_search(heuristics[number])) {
            local_searches_.push_back(number);
            descent.uses |= heuristics[number].uses;
        }
        if (is_ruin(heuristics[number]) || is_local_search(heuristics[number])) {
            add_follower(number, heuristics[number]);
        }
    }
    if (local_searches_.size() > 1) {
        add_follower(whole_descent, descent);
    }
    for (const std::uint32_t number : numbers) {
        const jm_heuristic& heuristic = heuristics[number];
        if (heuristic.kind == JM_CROSSOVER || heuristic.kind == JM_EXPLORATION) {
            continue;
        }
        // With nothing but a second ruin to follow, the pair would only skip a move acceptance.
        const bool stands_alone = is_local_search(heuristic) || followers_.empty() ||
                                  (is_ruin(heuristic) && local_searches_.empty());
        for (const bool followed : {false, true}) {
            if (followed && stands_alone) {
                continue;
            }
            if (is_local_search(heuristic)) {
                local_search_moves_.push_back(moves_.size());
            }
            moves_.push_back(
                {ParameterArms(number, heuristic),
                 followed ? std::optional(follower_arms_.conditional_copy()) : std::nullopt});
            move_arms_.add({{action_feature::opens_with_ruin, is_ruin(heuristic)},
                            {action_feature::opens_with_local_search, is_local_search(heuristic)},
                            {action_feature::has_follower, followed}});
        }
    }
    if (moves_.empty()) {
        throw jm::BadInput(
            "the domain has no heuristic but crossovers, which the apprentice leaves out");
    }
}

void ActionSpace::add_follower(std::uint32_t number, const jm_heuristic& described) {
    followers_.emplace_back(number, described);
    longest_trials_.push_back(0);
    follower_arms_.add(
        {{action_feature::follows_with_ruin, number != whole_descent && is_ruin(described)},
         {action_feature::follows_with_descent, number == whole_descent}});
}

// The number of followers, if it is not one.
std::size_t ActionSpace::follower_place(std::uint32_t heuristic) const {
    return std::ranges::find(followers_, heuristic, &ParameterArms::heuristic) - followers_.begin();
}

void ActionSpace::guess_durations(ArmStatistics& followers) const {
    for (std::size_t arm = 0; arm < followers_.size(); ++arm) {
        const float longest = followers_[arm].heuristic == whole_descent
                                  ? std::ranges::max(longest_trials_)
                                  : longest_trials_[arm];
        followers.guess_duration(arm, std::max(longest, shortest_duration_));
    }
}

std::optional<Action> ActionSpace::recognise(const HeuristicCall& opener,
                                             const std::optional<HeuristicCall>& follower) {
    const std::size_t place = follower ? follower_place(follower->heuristic) : followers_.size();
    std::optional<std::size_t> move;
    for (std::size_t arm = 0; arm < moves_.size(); ++arm) {
        if (moves_[arm].parameters.heuristic == opener.heuristic &&
            (!moves_[arm].followers || place < followers_.size())) {
            move = arm;
        }
    }
    if (!move) {
        return std::nullopt;
    }
    HeuristicCall heuristic_call = opener;
    return compose([&](const ArmStatistics& arms) -> std::size_t {
        switch (arms.role()) {
            case Role::move:
                return *move;
            case Role::follower:
                heuristic_call = follower.value_or(opener);
                return place;
            case Role::intensity:
                return nearest_level(heuristic_call.intensity);
            default:
                return nearest_level(heuristic_call.depth);
        }
    });
}

void ActionSpace::credit(const Action& action, const TrialStatistics& statistics,
                         RecencyWeight now) {
    const float trial_time = statistics.time / statistics.trials;
    const std::size_t place = follower_place(action.follower.value_or(action.opener).heuristic);
    if (place < followers_.size()) {
        longest_trials_[place] = std::max(longest_trials_[place], trial_time);
    }
    if (action.follower) {
        follower_arms_.credit(place, statistics, now);
    }
    if (statistics.time > 0 && (shortest_duration_ == 0 || statistics.time < shortest_duration_)) {
        shortest_duration_ = statistics.time;
        for (std::size_t arm = 0; arm < moves_.size(); ++arm) {
            move_arms_.guess_duration(arm, shortest_duration_ * (moves_[arm].followers ? 4 : 1));
        }
    }
    for (std::size_t index = 0; index < action.pick_count; ++index) {
        const auto [arms, arm] = action.picks[index];
        arms->credit(arm, statistics, now);
        if (arms->role() == Role::intensity || arms->role() == Role::depth) {
            float assumed = trial_time;
            for (std::size_t level = 0; level < levels.size(); ++level) {
                assumed *= level > arm ? assumed_growth : 1;
                arms->guess_duration(level, std::max(assumed, statistics.time));
            }
        }
    }
}

}  // namespace apprentice::transfer
