#include "tours/search/offspring.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tour {

void Offspring::begin() {
    child_.assign(space_.array.order());
    inside_.resize(space_.array.size());
}

bool Offspring::admits(std::span<const int> cycle) const {
    const bool directed = space_.problem.directed();
    int from = cycle.front();
    for (std::size_t end = cycle.size(); end > 0; end -= 2) {
        if (child_.has(from, cycle[end - 1], directed) ||
            !child_.has(cycle[end - 2], cycle[end - 1], directed)) {
            return false;
        }
        from = cycle[end - 2];
    }
    return true;
}

void Offspring::trade(std::span<const int> cycle) {
    for (std::size_t end = 0; end < cycle.size(); end += 2) {
        change(cycle[end], cycle[end + 1], -1);
    }
    for (std::size_t end = 0; end < cycle.size(); end += 2) {
        change(cycle[end + 2 < cycle.size() ? end + 2 : 0], cycle[end + 1], 1);
    }
}

// A change that reverses an earlier one cancels it.
void Offspring::change(int from, int to, int sign) {
    const bool directed = space_.problem.directed();
    if (sign > 0) {
        child_.add(from, to);
    } else {
        child_.remove(from, to);
    }
    if (space_.array.has(from, to, directed) == (sign < 0)) {
        changes_.push_back({from, to, sign});
        return;
    }
    std::erase_if(changes_, [&](const Change& made) {
        return (made.from == from && made.to == to) ||
               (!directed && made.from == to && made.to == from);
    });
}

void Offspring::undo() {
    for (const auto [from, to, sign] : changes_) {
        if (sign > 0) {
            child_.remove(from, to);
        }
    }
    for (const auto [from, to, sign] : changes_) {
        if (sign < 0) {
            child_.add(from, to);
        }
    }
    changes_.clear();
}

void Offspring::cut() {
    const ArrayTour& array = space_.array;
    cuts_.clear();
    for (const auto [from, to, sign] : changes_) {
        if (sign < 0) {
            cuts_.push_back(array.position(array.next(from) == to ? from : to));
        }
    }
    std::ranges::sort(cuts_);
    space_.edges_considered += 2 * changes_.size();
}

int Offspring::segment(int node) const {
    // A binary search without branches, which would be mispredicted.
    const int position = space_.array.position(node);
    const int count = static_cast<int>(cuts_.size());
    int found = 0;
    for (int left = count; left > 1; left -= left / 2) {
        found += cuts_[found + left / 2] < position ? left / 2 : 0;
    }
    return cuts_.front() < position ? found : count - 1;
}

int Offspring::length(int segment) const {
    return (segment + 1 < std::ssize(cuts_) ? cuts_[segment + 1]
                                            : cuts_.front() + space_.array.size()) -
           cuts_[segment];
}

void Offspring::find_subtours() {
    cut();
    subtours_.resize(cuts_.size());
    std::iota(subtours_.begin(), subtours_.end(), 0);
    const auto root = [this](int segment) {
        while (subtours_[segment] != segment) {
            segment = subtours_[segment] = subtours_[subtours_[segment]];
        }
        return segment;
    };
    for (const auto [from, to, sign] : changes_) {
        if (sign > 0) {
            subtours_[root(segment(from))] = root(segment(to));
        }
    }
    sizes_.assign(cuts_.size(), 0);
    for (int segment = 0; segment < std::ssize(cuts_); ++segment) {
        subtours_[segment] = root(segment);
        sizes_[subtours_[segment]] += length(segment);
    }
}

bool Offspring::spans_subtours(std::span<const int> nodes) const {
    const int first = subtour(nodes.front());
    for (std::size_t end = 2; end < nodes.size(); end += 2) {
        ++space_.edges_considered;
        if (subtour(nodes[end]) != first) {
            return true;
        }
    }
    return false;
}

bool Offspring::merge(double most) {
    find_subtours();
    while (!sizes_.empty()) {
        // As unsigned, the size 0 of a segment that labels no subtour comes last.
        const auto smallest = std::ranges::min_element(
            sizes_, {}, [](int size) { return static_cast<unsigned>(size - 1); });
        if (*smallest == space_.array.size()) {
            break;
        }
        const auto label = static_cast<int>(smallest - sizes_.begin());
        const auto [cost, inner, outer, before, beside] = cheapest_merge(label, most);
        if (inner == Links::none) {
            return false;
        }
        most -= cost;
        change(inner, beside, -1);
        change(before, outer, -1);
        change(inner, outer, 1);
        change(before, beside, 1);
        const int kept = subtour(outer);
        sizes_[kept] += std::exchange(*smallest, 0);
        std::ranges::replace(subtours_, label, kept);
    }
    return true;
}

// Each new edge must pay for itself against the subtour's edge that it replaces. That gain
// criterion misses only exchanges that cut a longer edge outside.
void Offspring::consider(int inner, const Candidate& outer, Exchange& best) {
    const CandidateGraph& graph = space_.graph;
    const std::size_t ways = space_.problem.directed() ? 1 : 2;
    const std::array befores{child_.previous(outer.node), child_.next(outer.node)};
    const std::array besides{child_.next(inner), child_.previous(inner)};
    for (const int beside : std::span(besides).first(ways)) {
        const double half = outer.cost - graph.cost(inner, beside);
        for (const int before : std::span(befores).first(half < best.cost ? ways : 0)) {
            const double cost = half + graph.cost(before, beside) - graph.cost(before, outer.node);
            if (cost < best.cost) {
                best = {cost, inner, outer.node, before, beside};
            }
        }
    }
    space_.edges_considered += 3 * ways;
}

void Offspring::search_from(int inner, Exchange& best) {
    constexpr std::size_t breadth = 7;
    CandidateGraph& graph = space_.graph;
    const auto near = graph.candidates(inner);
    double longest = -jm::infinity;
    for (const auto candidates :
         {near.first(std::min(breadth, near.size())), graph.far_candidates(inner)}) {
        for (const Candidate& outer : candidates) {
            if (inside_[outer.node] != 0) {
                continue;
            }
            if (longest == -jm::infinity) {
                longest = std::max(graph.cost(inner, child_.next(inner)),
                                   graph.cost(inner, child_.previous(inner)));
            }
            if (outer.cost - longest >= best.cost) {
                return;
            }
            consider(inner, outer, best);
        }
    }
}

Offspring::Exchange Offspring::cheapest_merge(int label, double most) {
    const ArrayTour& array = space_.array;
    nodes_.resize(sizes_[label]);
    std::span unread(nodes_);
    for (int segment = 0; segment < std::ssize(cuts_); ++segment) {
        if (subtours_[segment] == label) {
            array.read(array.wrap(cuts_[segment] + 1), unread.first(length(segment)));
            unread = unread.subspan(length(segment));
        }
    }
    space_.edges_considered += cuts_.size() + 2 * nodes_.size();

    Exchange best{most};
    std::ranges::for_each(nodes_, [this](int node) { inside_[node] = 1; });
    for (const int inner : nodes_) {
        search_from(inner, best);
    }
    if (best.cost == jm::infinity) {
        for (int outer = 0; outer < array.size(); ++outer) {
            if (inside_[outer] == 0) {
                consider(nodes_.front(), {space_.graph.cost(nodes_.front(), outer), outer}, best);
            }
        }
    }
    std::ranges::for_each(nodes_, [this](int node) { inside_[node] = 0; });
    return best;
}

// The longest segment stays where it is, and the others are written after it.
void Offspring::commit() {
    ArrayTour& array = space_.array;
    if (changes_.empty()) {
        return;
    }
    Lengths lengths = array.lengths();
    for (const auto [from, to, sign] : changes_) {
        space_.problem.count(from, to, sign, lengths);
        space_.active.activate(std::array{from, to});
    }
    cut();
    int longest = 0;
    for (int segment = 1; segment < std::ssize(cuts_); ++segment) {
        longest = length(segment) > length(longest) ? segment : longest;
    }
    const int last = array.wrap(cuts_[longest] + length(longest));
    nodes_.resize(array.size() - length(longest));
    int node = array.at(last);
    int from = length(longest) > 1 ? array.previous(node) : child_.previous(node);
    for (auto written = nodes_.begin(); written != nodes_.end();) {
        const int entered = child_.onward(from, node);
        const int index = segment(entered);
        const int first = array.wrap(cuts_[index] + 1);
        const std::span part(written, length(index));
        array.read(first, part);
        if (part.front() != entered) {
            std::ranges::reverse(part);
        }
        from = part.size() > 1 ? part[part.size() - 2] : node;
        node = part.back();
        written += length(index);
    }
    array.rewrite(array.wrap(last + 1), nodes_, lengths);
    space_.edges_considered += nodes_.size() / 8;
    changes_.clear();
}

}  // namespace tour
