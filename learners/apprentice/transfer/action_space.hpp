#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "apprentice/transfer/arm_statistics.hpp"
#include "journeyman/search.hpp"

namespace apprentice::transfer {

// The intensities and depths on offer. They crowd near zero, where a size that is a share of the
// solution is still small on a large instance.
inline constexpr std::array levels{0.0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.6, 1.0};

// In place of a follower's heuristic: all local searches in turn, until none of them gains.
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

// One decision: what each of its trials calls, and the options that were picked on the way.
struct Action {
    HeuristicCall opener;
    std::optional<HeuristicCall> follower;
    std::array<Pick, 6> picks{};
    std::size_t pick_count = 0;
};

// All that can be played with a domain's heuristics, as menus. A move is a heuristic alone, or a
// perturbation with a follower, which is a ruin, a local search or the whole descent. Crossovers
// are left out.
class ActionSpace {
public:
    // Throws jm::BadInput if there is nothing to play.
    explicit ActionSpace(const jm::Brief& brief);
    ActionSpace(const ActionSpace&) = delete;
    ActionSpace& operator=(const ActionSpace&) = delete;

    // Their numbers, and their options in the menu of moves.
    const std::vector<std::uint32_t>& local_searches() const { return local_searches_; }
    const std::vector<std::size_t>& local_search_moves() const { return local_search_moves_; }

    // `choose(menu)` returns an option.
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

    // The play that comes nearest to a teacher's calls. There is none for a crossover.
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
    ArmStatistics follower_arms_{
        Role::follower};  // Over all moves, each of which has its special case.
    std::vector<ParameterArms> followers_;
    std::vector<std::uint32_t> local_searches_;
    std::vector<std::size_t> local_search_moves_;
    std::vector<float> longest_trials_;  // By follower, of those that it ended or made alone.
    float shortest_duration_ = 0;
};

}  // namespace apprentice::transfer
