#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "apprentice/transfer/arm_statistics.hpp"
#include "apprentice/transfer/prior_layout.hpp"
#include "journeyman/search.hpp"

namespace apprentice::transfer {

// Each is the winner of a tournament among members.
enum class Mate : std::size_t { random, best, near };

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
    int calls = 1;  // Of the opener.
    std::optional<HeuristicCall> follower;
    std::optional<Mate> mate;  // For a crossover.
    std::array<Pick, 7> picks{};
    std::size_t pick_count = 0;
};

// The factored action space over a domain's low-level heuristics. A move is one heuristic, or a
// perturbation or crossover with a follower (relay hybridisation): a mutation, a ruin, a local
// search or the whole descent.
class ActionSpace {
public:
    // Throws jm::BadInput if there is no action. `counts_calls` says that all calls cost the same.
    explicit ActionSpace(const jm::Brief& brief, std::span<const float> priors = {},
                         bool counts_calls = false);
    ActionSpace(const ActionSpace&) = delete;
    ActionSpace& operator=(const ActionSpace&) = delete;

    // Their heuristic numbers, and their arms among the moves.
    const std::vector<std::uint32_t>& local_searches() const { return local_searches_; }
    const std::vector<std::size_t>& local_search_moves() const { return local_search_moves_; }
    // The moves from this one on are crossovers.
    std::size_t first_crossover() const { return first_crossover_; }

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
        if (action.picks[0].arm >= first_crossover_) {
            action.mate = static_cast<Mate>(pick(mate_arms_));
        }
        if (move.repetitions) {
            action.calls = repetitions[pick(*move.repetitions)];
        }
        if (move.followers) {
            guess_durations(*move.followers);
            action.follower = tune(followers_[pick(*move.followers)]);
        }
        return action;
    }

    // The action nearest to a teacher's calls.
    std::optional<Action> recognise(const HeuristicCall& opener, int calls,
                                    const std::optional<HeuristicCall>& follower);

    void credit(const Action& action, const TrialStatistics& statistics, RecencyWeight now);

private:
    struct ParameterArms {
        std::uint32_t heuristic;
        std::optional<ArmStatistics> intensity{};
        std::optional<ArmStatistics> depth{};
    };
    struct Move {
        ParameterArms parameters;
        std::optional<ArmStatistics> followers{};
        std::optional<ArmStatistics> repetitions{};
    };

    ParameterArms parameter_arms(std::uint32_t number, const jm_heuristic& described,
                                 bool following) const;
    void add_follower(std::uint32_t number, const jm_heuristic& described);
    void add_move(std::uint32_t number, const jm_heuristic& described, bool followed);
    std::size_t follower_place(std::uint32_t heuristic) const;
    void guess_durations(ArmStatistics& followers) const;

    PriorLayout layout_;
    std::span<const float> priors_;
    float level_growth_;
    ArmStatistics move_arms_{Role::move};
    ArmStatistics mate_arms_{Role::mate};
    std::size_t first_crossover_ = 0;
    std::vector<Move> moves_;
    ArmStatistics follower_arms_{Role::follower};  // Pooled over the moves, as their prior.
    std::vector<ParameterArms> followers_;
    std::vector<std::uint32_t> local_searches_;
    std::vector<std::size_t> local_search_moves_;
    std::vector<float> longest_trials_;  // By follower, of those that it ended or made alone.
    float shortest_duration_ = 0;
};

}  // namespace apprentice::transfer
