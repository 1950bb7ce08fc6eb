#include "tours/search/heuristics.hpp"

#include <array>
#include <stdexcept>

#include "tours/search/construction.hpp"
#include "tours/search/mutations.hpp"

namespace tour {
namespace {

enum Index : std::uint32_t {
    reversal,
    segment_move,
    bridge,
    reinsertion,
    kick_and_repair,
    or_opt,
    lin_kernighan,
    edge_assembly,
    first_exploration
};

struct Exploration {
    const char* name;
    Neighbourhood neighbourhood;
    double slack;  // In mean edges, at full depth.
};

constexpr std::array explorations{
    Exploration{"recalled neighbours", {Neighbourhood::recalled, false}, 4},
    Exploration{"2-opt neighbours", {2, false}, 2},
    Exploration{"Or-opt and 3-opt neighbours", {3, false}, 1},
    Exploration{"paired recalled neighbours", {Neighbourhood::recalled, true}, 1},
    Exploration{"paired 3-opt neighbours", {3, true}, 1},
    Exploration{"5-opt neighbours", {5, false}, 0.5},
};

// From `least` at 0 to `most` at 1.
int scaled(double parameter, int least, int most) {
    return least + static_cast<int>(parameter * (most - least));
}

Reach chain_reach(double depth) { return {scaled(depth, 5, 9), scaled(depth, 4, 16)}; }

}  // namespace

std::vector<jm::Heuristic> Heuristics::list(const Problem& problem) {
    constexpr std::uint32_t perturbing = JM_USES_INTENSITY | JM_USES_CUTOFF;
    std::vector<jm::Heuristic> heuristics{
        {"reverse segment", JM_MUTATION, perturbing},
        {"move segment", JM_MUTATION, perturbing},
        {"double bridge", JM_MUTATION, perturbing},
        {"reinsert near nodes", JM_RUIN_RECREATE, perturbing},
        {"kick and repair", JM_RUIN_RECREATE, perturbing | JM_USES_DEPTH},
        {"Or-opt and 3-opt", JM_LOCAL_SEARCH, JM_USES_DEPTH},
        {"Lin-Kernighan chains", JM_LOCAL_SEARCH, JM_USES_DEPTH},
        {"edge assembly", JM_CROSSOVER, JM_USES_INTENSITY}};
    if (problem.objectives() > 1) {
        for (const Exploration& exploration : explorations) {
            heuristics.push_back({exploration.name, JM_EXPLORATION, JM_USES_DEPTH});
        }
    }
    return heuristics;
}

Heuristics::Heuristics(const Problem& problem, const EdgePool& pool, jm::Host host,
                       std::uint64_t seed)
    : space_(problem, pool, host, seed) {}

void Heuristics::construct(Tour& tour, const jm_preference* preference) {
    space_.graph.set_preference(preference, nullptr);
    tour = Tour::of(space_.problem, greedy_order(space_));
}

void Heuristics::apply(jm::Move& move, Tour& tour, const Tour* mate) {
    if (space_.problem.size() < 3) {
        return;
    }
    const std::uint64_t work_before = space_.work();
    space_.graph.set_preference(move.preference(), &tour.lengths);
    space_.array.load(tour);
    if (move.heuristic() >= first_exploration) {
        explore(move);
    } else {
        space_.active.clear();
        space_.active.activate(tour.dont_look.active);
        searched_preference_ = tour.dont_look.preference;
        search_level_ = tour.dont_look.search_level;
        local_optimum_ = tour.dont_look.score;
        change(move, mate);
        // Sums of lengths are exact, so no tolerance is needed.
        if (JOURNEYMAN_CHECK_MOVES &&
            space_.problem.measure(space_.array.order()) != space_.array.lengths()) {
            throw std::logic_error("a move predicted other lengths than its tour has");
        }
        if (space_.graph.score(space_.array.lengths()) > move.cutoff()) {
            move.abandon();
        } else {
            store(tour);
        }
    }
    constexpr std::uint64_t work_of_a_call = 20;
    move.add_work(work_of_a_call + space_.work() - work_before);
}

void Heuristics::change(const jm::Move& move, const Tour* mate) {
    const auto repeat = [&](auto mutate) {
        for (int left = scaled(move.intensity(), 1, 5); left > 0; --left) {
            mutate();
        }
    };
    constexpr int walk = 3;
    switch (move.heuristic()) {
        case reversal:
            return repeat([this] { reverse_segment(space_); });
        case segment_move:
            return repeat([this] { move_segment(space_); });
        case bridge:
            return repeat([this] { double_bridge(space_, walk); });
        case reinsertion:
            return reinsertion_.apply(scaled(move.intensity(), 5, 40));
        case kick_and_repair:
            find_long_edges(space_);
            double_bridge(space_, scaled(move.intensity(), 1, 4 * walk));
            descend(chain_reach(move.depth()));
            return space_.long_edge_ends.clear();
        case or_opt:
            return descend({scaled(move.depth(), 4, EdgePool::width), 1});
        case lin_kernighan:
            return descend(chain_reach(move.depth()));
        default:
            // A front needs children between the parents, and one objective needs better ones.
            return space_.problem.objectives() > 1
                       ? assembly_.cross(*mate, scaled(move.intensity(), 1, 5))
                       : assembly_.cross_selectively(*mate, move.intensity());
    }
}

// Looks at all nodes only if no search as thorough has done so under this preference.
void Heuristics::descend(Reach reach) {
    const int search_level = reach.links * EdgePool::width + reach.breadth;
    const std::uint64_t preference = space_.graph.fingerprint();
    if (searched_preference_ == preference && search_level_ >= search_level) {
        lin_kernighan_.descend(reach, local_optimum_);
        return;
    }
    searched_preference_ = preference;
    search_level_ = search_level;
    constexpr int most_turns = 10;
    int turns = 0;
    do {
        space_.active.activate(space_.array.order());
        lin_kernighan_.descend(reach);
    } while (++turns < most_turns && space_.graph.update_weights(space_.array.lengths()));
}

void Heuristics::explore(const jm::Move& move) {
    const Exploration& chosen = explorations[move.heuristic() - first_exploration];
    Neighbourhood neighbourhood = chosen.neighbourhood;
    if (space_.problem.directed() && neighbourhood.edges == 2) {
        // Two edges cannot be exchanged without reversing a segment, but two such pairs can.
        neighbourhood.pairs = true;
    }
    neighbourhoods_.explore(neighbourhood, chosen.slack * move.depth());
}

void Heuristics::store(Tour& tour) {
    // A long list would make the tour costly to copy, and saves little over looking at all nodes.
    const std::size_t most_active = 32 + space_.problem.size() / 8;
    space_.array.store(tour);
    tour.dont_look.preference = searched_preference_;
    if (space_.active.empty()) {
        tour.dont_look.score = space_.graph.score(tour.lengths);
    }
    if (search_level_ == 0 || space_.active.nodes().size() > most_active) {
        tour.dont_look.search_level = 0;
        tour.dont_look.active.clear();
    } else {
        tour.dont_look.search_level = search_level_;
        tour.dont_look.active = space_.active.nodes();
    }
}

}  // namespace tour
