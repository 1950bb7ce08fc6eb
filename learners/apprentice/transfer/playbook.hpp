#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "apprentice/transfer/menu.hpp"
#include "journeyman/search.hpp"

namespace apprentice::transfer {

// The intensities and depths on offer. They crowd near zero, where a size that is a share of the
// solution is still small on a large instance.
inline constexpr std::array levels{0.0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.6, 1.0};

// In place of a follower's heuristic: all local searches in turn, until none of them gains.
inline constexpr std::uint32_t whole_descent = UINT32_MAX;

struct Stroke {
    std::uint32_t heuristic = 0;
    double intensity = 0.2;
    double depth = 0.2;
};

struct Pick {
    Menu* menu;
    std::size_t option;
};

// One decision: what each of its trials calls, and the options that were picked on the way.
struct Play {
    Stroke opener;
    std::optional<Stroke> follower;
    std::array<Pick, 6> picks{};
    std::size_t pick_count = 0;
};

// All that can be played with a domain's heuristics, as menus. A move is a heuristic alone, or a
// perturbation with a follower, which is a ruin, a local search or the whole descent. Crossovers
// are left out.
class Playbook {
public:
    // Throws jm::BadInput if there is nothing to play.
    explicit Playbook(const jm::Brief& brief);
    Playbook(const Playbook&) = delete;
    Playbook& operator=(const Playbook&) = delete;

    // Their numbers, and their options in the menu of moves.
    const std::vector<std::uint32_t>& local_searches() const { return local_searches_; }
    const std::vector<std::size_t>& local_search_moves() const { return local_search_moves_; }

    // `choose(menu)` returns an option.
    Play compose(auto choose) {
        Play play;
        const auto pick = [&](Menu& menu) {
            play.picks[play.pick_count] = {&menu, choose(menu)};
            return play.picks[play.pick_count++].option;
        };
        const auto tune = [&](Dials& dials) {
            Stroke stroke{dials.heuristic};
            stroke.intensity = dials.intensity ? levels[pick(*dials.intensity)] : stroke.intensity;
            stroke.depth = dials.depth ? levels[pick(*dials.depth)] : stroke.depth;
            return stroke;
        };
        Move& move = moves_[pick(move_menu_)];
        play.opener = tune(move.dials);
        if (move.followers) {
            guess_spans(*move.followers);
            play.follower = tune(followers_[pick(*move.followers)]);
        }
        return play;
    }

    // The play that comes nearest to a teacher's calls. There is none for a crossover.
    std::optional<Play> recognise(const Stroke& opener, const std::optional<Stroke>& follower);

    void credit(const Play& play, const Tally& tally, Moment now);

private:
    struct Dials {
        Dials(std::uint32_t number, const jm_heuristic& described);

        std::uint32_t heuristic;
        std::optional<Menu> intensity;
        std::optional<Menu> depth;
    };
    struct Move {
        Dials dials;
        std::optional<Menu> followers;
    };

    void add_follower(std::uint32_t number, const jm_heuristic& described);
    std::size_t follower_place(std::uint32_t heuristic) const;
    void guess_spans(Menu& followers) const;

    Menu move_menu_{Role::move};
    std::vector<Move> moves_;
    Menu follower_menu_{Role::follower};  // Over all moves, each of which has its special case.
    std::vector<Dials> followers_;
    std::vector<std::uint32_t> local_searches_;
    std::vector<std::size_t> local_search_moves_;
    std::vector<float> longest_trials_;  // By follower, of those that it ended or made alone.
    float shortest_span_ = 0;
};

}  // namespace apprentice::transfer
