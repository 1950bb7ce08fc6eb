#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "apprentice/transfer/arm_statistics.hpp"
#include "journeyman/search.hpp"

namespace apprentice::transfer {

// The discrete intensities and depths. They are dense near zero, since on a large instance a small
// share of the solution is already a large move.
inline constexpr std::array levels{0.0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.6, 1.0};

// In place of a follower's heuristic: variable neighbourhood descent over all local searches.
inline constexpr std::uint32_t whole_descent = UINT32_MAX;

struct HeuristicCall {
    std::uint32_t heuristic = 0;
    double intensity = 0.2;
    double depth = 0.2;
};

struct Pick {
    ArmStatistics* arms;
    std::size_t arm;
};

// One decision: the calls of each of its trials, and the arms that were chosen for it.
struct Action {
    HeuristicCall opener;
    std::optional<HeuristicCall> follower;
    std::array<Pick, 6> picks{};
    std::size_t pick_count = 0;
};

// The factored action space over a domain's low-level heuristics. A move is one heuristic, or a
// perturbation with a follower (relay hybridisation): a ruin, a local search or the whole descent.
// Crossovers are left out.
class ActionSpace {
public:
    // Throws jm::BadInput if there is no action.
    explicit ActionSpace(const jm::Brief& brief);
    ActionSpace(const ActionSpace&) = delete;
    ActionSpace& operator=(const ActionSpace&) = delete;

    // Their heuristic numbers, and their arms among the moves.
    const std::vector<std::uint32_t>& local_searches() const { return local_searches_; }
    const std::vector<std::size_t>& local_search_moves() const { return local_search_moves_; }

    // `choose(arms)` returns the index of an arm.
    Action compose(auto choose) {
        Action action;
        const auto pick = [&](ArmStatistics& arms) {
            action.picks[action.pick_count] = {&arms, choose(arms)};
            return action.picks[action.pick_count++].arm;
        };
        const auto tune = [&](ParameterArms& parameters) {
            HeuristicCall heuristic_call{parameters.heuristic};
            heuristic_call.intensity = parameters.intensity ? levels[pick(*parameters.intensity)]
                                                            : heuristic_call.intensity;
            heuristic_call.depth =
                parameters.depth ? levels[pick(*parameters.depth)] : heuristic_call.depth;
            return heuristic_call;
        };
        Move& move = moves_[pick(move_arms_)];
        action.opener = tune(move.parameters);
        if (move.followers) {
            guess_durations(*move.followers);
            action.follower = tune(followers_[pick(*move.followers)]);
        }
        return action;
    }

    // The action nearest to a teacher's calls. There is none for a crossover.
    std::optional<Action> recognise(const HeuristicCall& opener,
                                    const std::optional<HeuristicCall>& follower);

    void credit(const Action& action, const TrialStatistics& statistics, RecencyWeight now);

private:
    struct ParameterArms {
        ParameterArms(std::uint32_t number, const jm_heuristic& described);

        std::uint32_t heuristic;
        std::optional<ArmStatistics> intensity;
        std::optional<ArmStatistics> depth;
    };
    struct Move {
        ParameterArms parameters;
        std::optional<ArmStatistics> followers;
    };

    void add_follower(std::uint32_t number, const jm_heuristic& described);
    std::size_t follower_place(std::uint32_t heuristic) const;
    void guess_durations(ArmStatistics& followers) const;

    ArmStatistics move_arms_{Role::move};
    std::vector<Move> moves_;
    ArmStatistics follower_arms_{Role::follower};  // Pooled over the moves, as their prior.
    std::vector<ParameterArms> followers_;
    std::vector<std::uint32_t> local_searches_;
    std::vector<std::size_t> local_search_moves_;
    std::vector<float> longest_trials_;  // By follower, of those that it ended or made alone.
    float shortest_duration_ = 0;
};

}  // namespace apprentice::transfer
