#include "maxcut/heuristics.hpp"

#include <algorithm>

#include "hyflex/conventions.hpp"

namespace maxcut {
namespace {

// Looking at so many vertices or edges takes about as long as the cheapest call.
constexpr int looks_per_work = 200;

// What an edge adds to the gain of each end.
std::int64_t edge_gain(const hyflex::Subset& sides, const Edge& edge) {
    return (1 - 2 * (sides[edge.from] ^ sides[edge.to])) * edge.weight;
}

}  // namespace

Cut::Cut(const Graph& graph, hyflex::Subset its_sides)
    : sides(std::move(its_sides)), gains(graph.size()), weight(graph.cut_weight(sides)) {
    for (const Edge& edge : graph.edges()) {
        gains[edge.from] += edge_gain(sides, edge);
        gains[edge.to] += edge_gain(sides, edge);
    }
}

Heuristics::Heuristics(const Graph& graph, jm::Host host, std::uint64_t seed)
    : graph_(graph),
      host_(host),
      random_(seed),
      connected_(hyflex::numbers_below(graph.size())),
      marked_(graph.size()),
      placement_gains_(graph.size()) {
    std::erase_if(connected_, [&](int vertex) { return graph.arcs(vertex).empty(); });
}

jm::Heuristics<Heuristics, Cut> Heuristics::heuristics() {
    const auto descending = [](bool steepest) {
        return
            [=](Heuristics& self, jm::Move& move, Cut& cut) { self.descend(move, cut, steepest); };
    };
    const auto reinserting = [](int most, bool with_neighbours) {
        return [=](Heuristics& self, jm::Move& move, Cut& cut) {
            self.ruin(hyflex::share_of(most, move.intensity()), with_neighbours);
            self.recreate_greedily(move, cut);
        };
    };
    return {
        {"first_improvement", JM_LOCAL_SEARCH, JM_USES_DEPTH, descending(false)},
        {"best_improvement", JM_LOCAL_SEARCH, JM_USES_DEPTH, descending(true)},
        {"best_pair", JM_LOCAL_SEARCH, &Heuristics::flip_best_pair},
        {"random_flips", JM_MUTATION, JM_USES_INTENSITY, &Heuristics::flip_randomly},
        {"random_pairs", JM_MUTATION, JM_USES_INTENSITY, &Heuristics::flip_pairs_randomly},
        {"reinsert_randomly", JM_RUIN_RECREATE, JM_USES_INTENSITY, &Heuristics::reinsert_randomly},
        {"reinsert_greedily", JM_RUIN_RECREATE, JM_USES_INTENSITY, reinserting(50, false)},
        {"reinsert_neighbours", JM_RUIN_RECREATE, JM_USES_INTENSITY, reinserting(5, true)},
        {"one_point", JM_CROSSOVER, &Heuristics::cross_at_one_point},
        {"grouping", JM_CROSSOVER, &Heuristics::cross_by_groups}};
}

Cut Heuristics::greedy_cut() {
    std::vector<int> order = hyflex::numbers_below(graph_.size());
    random_.shuffle(order);
    std::ranges::fill(marked_, 1);
    hyflex::Subset sides(graph_.size());
    for (const int vertex : order) {
        const auto gains = placement_gains(sides, vertex);
        sides[vertex] = gains[1] > gains[0] ? 1 : 0;
        marked_[vertex] = 0;
    }
    return {graph_, std::move(sides)};
}

void Heuristics::flip(jm::Move& move, Cut& cut, int vertex) const {
    cut.weight += cut.gains[vertex];
    cut.gains[vertex] = -cut.gains[vertex];
    cut.sides[vertex] ^= 1;
    for (const Edge& arc : graph_.arcs(vertex)) {
        cut.gains[arc.to] += 2 * edge_gain(cut.sides, arc);
    }
    move.add_work(graph_.arcs(vertex).size() / looks_per_work);
}

void Heuristics::descend(jm::Move& move, Cut& cut, bool steepest) {
    const auto list_if_improving = [&](int vertex) {
        if (cut.gains[vertex] > 0 && std::exchange(marked_[vertex], 1) == 0) {
            listed_.push_back(vertex);
        }
    };
    const auto gain = [&](int vertex) { return cut.gains[vertex]; };
    for (int vertex = 0; vertex < graph_.size(); ++vertex) {
        list_if_improving(vertex);
    }
    std::size_t looks = graph_.size();
    for (int left = hyflex::share_of(100, move.depth());
         left > 0 && !listed_.empty() && !host_.expired();) {
        int& chosen = steepest ? *std::ranges::max_element(listed_, {}, gain)
                               : listed_[random_.below(listed_.size())];
        const int vertex = std::exchange(chosen, listed_.back());
        listed_.pop_back();
        marked_[vertex] = 0;
        looks += steepest ? listed_.size() : 1;
        if (gain(vertex) > 0) {
            flip(move, cut, vertex);
            std::ranges::for_each(graph_.arcs(vertex), list_if_improving, &Edge::to);
            looks += graph_.arcs(vertex).size();
            --left;
        } else if (steepest) {
            break;
        }
    }
    for (; !listed_.empty(); listed_.pop_back()) {
        marked_[listed_.back()] = 0;
    }
    move.add_work(looks / looks_per_work);
}

void Heuristics::ruin(int count, bool with_neighbours) {
    const auto free = [this](int vertex) {
        if (std::exchange(marked_[vertex], 1) == 0) {
            listed_.push_back(vertex);
        }
    };
    while (count > 0 && std::ssize(listed_) < graph_.size()) {
        if (const int vertex = random_.below(graph_.size()); marked_[vertex] == 0) {
            free(vertex);
            if (with_neighbours) {
                std::ranges::for_each(graph_.arcs(vertex), free, &Edge::to);
            }
            --count;
        }
    }
}

std::array<std::int64_t, 2> Heuristics::placement_gains(const hyflex::Subset& sides,
                                                        int vertex) const {
    std::array<std::int64_t, 2> gains{};
    for (const Edge& arc : graph_.arcs(vertex)) {
        gains[1 - sides[arc.to]] += marked_[arc.to] == 0 ? arc.weight : 0;
    }
    return gains;
}

// Always makes the placement that cuts most. The heap keeps outdated entries, which are skipped.
void Heuristics::recreate_greedily(jm::Move& move, Cut& cut) {
    const auto entry = [this](int vertex) {
        return std::pair(std::ranges::max(placement_gains_[vertex]), -vertex);
    };
    const auto push = [&](int vertex) {
        heap_.push_back(entry(vertex));
        std::ranges::push_heap(heap_);
    };
    for (const int vertex : listed_) {
        placement_gains_[vertex] = placement_gains(cut.sides, vertex);
        push(vertex);
    }
    while (!heap_.empty()) {
        std::ranges::pop_heap(heap_);
        const auto top = heap_.back();
        heap_.pop_back();
        const int vertex = -top.second;
        if (marked_[vertex] == 0 || top != entry(vertex)) {
            continue;
        }
        marked_[vertex] = 0;
        const int side = placement_gains_[vertex][1] > placement_gains_[vertex][0] ? 1 : 0;
        if (side != cut.sides[vertex]) {
            flip(move, cut, vertex);
        }
        for (const Edge& arc : graph_.arcs(vertex)) {
            if (marked_[arc.to] != 0) {
                placement_gains_[arc.to][1 - side] += arc.weight;
                push(arc.to);
            }
        }
    }
    move.add_work(listed_.size() / 4);
    listed_.clear();
}

void Heuristics::flip_best_pair(jm::Move& move, Cut& cut) const {
    const Edge* best = nullptr;
    std::int64_t best_gain = 0;
    for (const Edge& edge : graph_.edges()) {
        const std::int64_t gain =
            cut.gains[edge.from] + cut.gains[edge.to] - 2 * edge_gain(cut.sides, edge);
        if (gain > best_gain) {
            best = &edge;
            best_gain = gain;
        }
    }
    if (best != nullptr) {
        flip(move, cut, best->from);
        flip(move, cut, best->to);
    }
    move.add_work(2 * graph_.edges().size() / looks_per_work);
}

void Heuristics::flip_randomly(jm::Move& move, Cut& cut) {
    for (int left = hyflex::share_of(10, move.intensity()); left > 0; --left) {
        flip(move, cut, random_.below(graph_.size()));
    }
}

void Heuristics::flip_pairs_randomly(jm::Move& move, Cut& cut) {
    for (int left = hyflex::share_of(5, move.intensity()); left > 0 && !connected_.empty();
         --left) {
        const auto arcs = graph_.arcs(connected_[random_.below(connected_.size())]);
        const Edge& arc = arcs[random_.below(arcs.size())];
        flip(move, cut, arc.from);
        flip(move, cut, arc.to);
    }
}

void Heuristics::reinsert_randomly(jm::Move& move, Cut& cut) {
    ruin(hyflex::share_of(50, move.intensity()), false);
    for (; !listed_.empty(); listed_.pop_back()) {
        marked_[listed_.back()] = 0;
        if (random_.chance(0.5)) {
            flip(move, cut, listed_.back());
        }
    }
}

void Heuristics::cross_at_one_point(jm::Move& move, Cut& cut, const Cut& mate) {
    // The mate's mirror image is the same cut, and may be nearer.
    const int mirror = 2 * hyflex::count_differences(cut.sides, mate.sides) > graph_.size() ? 1 : 0;
    for (int vertex = random_.below(graph_.size()); vertex < graph_.size(); ++vertex) {
        if (cut.sides[vertex] != (mate.sides[vertex] ^ mirror)) {
            flip(move, cut, vertex);
        }
    }
    move.add_work(graph_.size() / looks_per_work);
}

// Wu and Hao (2012). The parents' sides meet in four groups. The two largest make the child's
// sides, and the other vertices are placed at random.
void Heuristics::cross_by_groups(jm::Move& move, Cut& cut, const Cut& mate) {
    const auto group_of = [&](int vertex) { return 2 * cut.sides[vertex] + mate.sides[vertex]; };
    std::array<int, 4> sizes{};
    for (int vertex = 0; vertex < graph_.size(); ++vertex) {
        ++sizes[group_of(vertex)];
    }
    const auto first = std::ranges::max_element(sizes) - sizes.begin();
    sizes[first] = -1;
    const auto second = std::ranges::max_element(sizes) - sizes.begin();
    for (int vertex = 0; vertex < graph_.size(); ++vertex) {
        const int group = group_of(vertex);
        const bool with_first = group == first || (group != second && random_.chance(0.5));
        if (with_first != (cut.sides[vertex] == first / 2)) {
            flip(move, cut, vertex);
        }
    }
    move.add_work(4 * graph_.size() / looks_per_work);
}

}  // namespace maxcut
