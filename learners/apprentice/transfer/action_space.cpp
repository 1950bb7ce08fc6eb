#include "apprentice/transfer/action_space.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace apprentice::transfer {
namespace {

// An untried level is assumed to be this much slower than the one below it, since a call cannot be
// interrupted.
constexpr float assumed_growth = 2.5;

bool is_ruin(const jm_heuristic& heuristic) { return heuristic.kind == JM_RUIN_RECREATE; }
bool is_local_search(const jm_heuristic& heuristic) { return heuristic.kind == JM_LOCAL_SEARCH; }
bool is_crossover(const jm_heuristic& heuristic) { return heuristic.kind == JM_CROSSOVER; }

// Those that can be moves. They are sorted by kind and parameters, so that a heuristic's number
// matters only among equals, with the crossovers last.
std::vector<std::uint32_t> by_description(jm::Span<const jm_heuristic> heuristics) {
    std::vector<std::uint32_t> numbers(heuristics.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    std::erase_if(numbers, [&](std::uint32_t number) {
        return heuristics[number].kind == JM_REDUCTION || heuristics[number].kind == JM_EXPLORATION;
    });
    std::ranges::stable_sort(numbers, {}, [&](std::uint32_t number) {
        return std::tuple(is_crossover(heuristics[number]), heuristics[number].kind,
                          heuristics[number].uses);
    });
    return numbers;
}

std::size_t nearest(const auto& values, double wanted) {
    return std::ranges::min_element(values, {},
                                    [&](double value) { return std::abs(value - wanted); }) -
           values.begin();
}

}  // namespace

ActionSpace::ActionSpace(const jm::Brief& brief, std::span<const float> priors, bool counts_calls)
    : layout_(brief.heuristics().size()),
      priors_(priors),
      level_growth_(counts_calls ? 1 : assumed_growth) {
    const jm::Span<const jm_heuristic> heuristics = brief.heuristics();
    const std::vector<std::uint32_t> numbers = by_description(heuristics);
    jm_heuristic descent{JM_LOCAL_SEARCH, 0};
    for (const std::uint32_t number : numbers) {
        if (is_local_search(heuristics[number])) {
            local_searches_.push_back(number);
            descent.uses |= heuristics[number].uses;
        }
        if (!is_crossover(heuristics[number])) {
            add_follower(number, heuristics[number]);
        }
    }
    if (followers_.empty()) {
        throw jm::BadInput(
            "the apprentice needs a mutation, a ruin or a local search, and the domain has none");
    }
    if (local_searches_.size() > 1) {
        add_follower(whole_descent, descent);
    }
    for (const std::uint32_t number : numbers) {
        const jm_heuristic& heuristic = heuristics[number];
        add_move(number, heuristic, false);
        // With nothing but a second ruin to follow, the pair would only skip a move acceptance.
        if (!is_local_search(heuristic) && !(is_ruin(heuristic) && local_searches_.empty())) {
            add_move(number, heuristic, true);
        }
        first_crossover_ = is_crossover(heuristic) ? first_crossover_ : moves_.size();
    }
    mate_arms_.add({});
    mate_arms_.add({{action_feature::best_mate, 1}});
    mate_arms_.add({{action_feature::near_mate, 1}});
}

ActionSpace::ParameterArms ActionSpace::parameter_arms(std::uint32_t number,
                                                       const jm_heuristic& described,
                                                       bool following) const {
    const auto level_arms = [&](Role role, std::size_t static_feature) {
        ArmStatistics arms(role);
        float duration = 1;
        for (std::size_t level = 0; level < levels.size(); ++level, duration *= level_growth_) {
            const float height = static_cast<float>(level) / 2 - 2;
            arms.add(
                {{static_feature, height}, {action_feature::extreme_level, height * height / 2}});
            arms.guess_duration(level, duration);
            arms.set_prior(level, priors_,
                           layout_.level(number, following, role == Role::depth) + level);
        }
        return arms;
    };
    ParameterArms parameters{number};
    if ((described.uses & JM_USES_INTENSITY) != 0) {
        parameters.intensity = level_arms(Role::intensity, action_feature::intensity);
    }
    if ((described.uses & JM_USES_DEPTH) != 0) {
        parameters.depth = level_arms(Role::depth, action_feature::depth);
    }
    return parameters;
}

void ActionSpace::add_follower(std::uint32_t number, const jm_heuristic& described) {
    followers_.push_back(parameter_arms(number, described, true));
    longest_trials_.push_back(0);
    follower_arms_.add({{action_feature::follows_with_ruin, is_ruin(described)},
                        {action_feature::follows_with_mutation,
                         !is_ruin(described) && !is_local_search(described)},
                        {action_feature::follows_with_descent, number == whole_descent}});
}

void ActionSpace::add_move(std::uint32_t number, const jm_heuristic& described, bool followed) {
    if (is_local_search(described)) {
        local_search_moves_.push_back(moves_.size());
    }
    Move& move = moves_.emplace_back(parameter_arms(number, described, false));
    if (!is_local_search(described) && !is_crossover(described)) {
        ArmStatistics& arms = move.repetitions.emplace(Role::repetition);
        for (std::size_t arm = 0; arm < repetitions.size(); ++arm) {
            arms.add({{action_feature::repeated, arm > 0}, {action_feature::repetitions, arm}});
            arms.guess_duration(arm, static_cast<float>(repetitions[arm]));
            arms.set_prior(arm, priors_, layout_.repetition(number) + arm);
        }
    }
    if (followed) {
        move.followers = follower_arms_.conditional_copy();
        for (std::size_t arm = 0; arm < followers_.size(); ++arm) {
            move.followers->set_prior(arm, priors_,
                                      layout_.pair(number, followers_[arm].heuristic));
        }
    }
    const std::size_t arm = move_arms_.add(
        {{action_feature::opens_with_ruin, is_ruin(described)},
         {action_feature::opens_with_local_search, is_local_search(described)},
         {action_feature::opens_with_crossover, is_crossover(described)},
         {action_feature::uses_cutoff, !followed && (described.uses & JM_USES_CUTOFF) != 0},
         {action_feature::has_follower, followed}});
    move_arms_.set_prior(arm, priors_, layout_.move(number, followed));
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

std::optional<Action> ActionSpace::recognise(const HeuristicCall& opener, int calls,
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
            case Role::repetition:
                return nearest(repetitions, calls);
            case Role::mate:
                return static_cast<std::size_t>(Mate::random);
            case Role::intensity:
                return nearest(levels, heuristic_call.intensity);
            default:
                return nearest(levels, heuristic_call.depth);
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
                assumed *= level > arm ? level_growth_ : 1;
                arms->guess_duration(level, std::max(assumed, statistics.time));
            }
        } else if (arms->role() == Role::repetition) {
            for (std::size_t other = 0; other < repetitions.size(); ++other) {
                const float factor =
                    static_cast<float>(repetitions[other]) / static_cast<float>(repetitions[arm]);
                arms->guess_duration(other, std::max(factor * trial_time, statistics.time));
            }
        }
    }
}

}  // namespace apprentice::transfer
