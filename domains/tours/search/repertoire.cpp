#include "tours/search/repertoire.hpp"

#include <algorithm>
#include <utility>

#include "journeyman/random.hpp"

namespace tour {
namespace {

// The same wherever the exchange's cycles start. An edge that is removed and added again must not
// cancel out, since only tours that have it can recall the exchange.
std::uint64_t fingerprint(const Exchange& exchange, bool directed) {
    const auto edge = [directed](std::uint64_t from, std::uint64_t to) {
        return jm::Random::derive(0, directed || from < to ? from << 32 | to : to << 32 | from);
    };
    std::uint64_t print = 0;
    for (int end = 0; end < exchange.count; end += 2) {
        const int node = exchange.ends[end];
        print += edge(node, exchange.ends[end + 1]) +
                 2 * edge(node, exchange.ends[exchange.partner(end)]);
    }
    return print;
}

}  // namespace

Repertoire::Repertoire(const Problem& problem) : problem_(problem) {}

void Repertoire::learn(const Exchange& exchange, const Ring& ring) {
    Exchange forward = exchange;
    Exchange inverse = exchange;
    for (const auto& [first, last] :
         {std::pair(0, exchange.second), std::pair(exchange.second, exchange.count)}) {
        if (first < last) {
            int* const ends = forward.ends.data();
            if (ring.next(ends[first]) != ends[first + 1]) {
                std::reverse(ends + first, ends + last);
            }
            inverse.ends[first] = ends[first];
            std::reverse_copy(ends + first + 1, ends + last, &inverse.ends[first + 1]);
        }
    }
    const Lengths result = exchange.result(problem_, ring);
    add(forward, ring.lengths(), result);
    add(inverse, result, ring.lengths());
}

void Repertoire::add(const Exchange& exchange, const Lengths& from, const Lengths& to) {
    if (!fingerprints_.insert(fingerprint(exchange, problem_.directed())).second) {
        return;
    }
    shelves_.resize(problem_.size());
    file(static_cast<Index>(known_.size()), exchange.ends.data());
    known_.push_back({static_cast<std::uint32_t>(ends_.size()),
                      static_cast<std::uint16_t>(exchange.count),
                      static_cast<std::uint16_t>(exchange.second)});
    ends_.insert(ends_.end(), exchange.nodes().begin(), exchange.nodes().end());
    for (int k = 0; k < problem_.objectives(); ++k) {
        changes_.push_back(to[k] - from[k]);
    }
}

const std::vector<Repertoire::Index>& Repertoire::recall(const Ring& ring) {
    // Starting afresh bounds the memory, and sheds what suited only the poorer tours of the past.
    constexpr std::size_t most_per_node = 400;
    if (known_.size() > most_per_node * (ring.size() + 50)) {
        known_.clear();
        ends_.clear();
        changes_.clear();
        fingerprints_.clear();
        shelves_.clear();
    }
    recalled_.clear();
    moving_.clear();
    for (int node = 0; node < std::ssize(shelves_); ++node) {
        if (Shelf* const shelf = find_shelf(node, ring.next(node))) {
            inspected_ += shelf->exchanges.size();
            std::erase_if(shelf->exchanges, [&](Index index) {
                const int* const missing = missing_edge(index, ring);
                if (missing == nullptr) {
                    recalled_.push_back(index);
                } else {
                    moving_.emplace_back(index, missing);
                }
                return missing != nullptr;
            });
        }
    }
    for (const auto& [index, edge] : moving_) {
        file(index, edge);
    }
    return recalled_;
}

Exchange Repertoire::exchange(Index index) const {
    const Known& known = known_[index];
    Exchange found;
    std::copy_n(&ends_[known.first_end], known.count, found.ends.begin());
    found.count = known.count;
    found.second = known.second;
    return found;
}

Repertoire::Shelf* Repertoire::find_shelf(int from, int to) {
    if (!problem_.directed() && to < from) {
        std::swap(from, to);
    }
    const auto shelf = std::ranges::find(shelves_[from], to, &Shelf::to);
    return shelf != shelves_[from].end() ? &*shelf : nullptr;
}

void Repertoire::file(Index index, const int* edge) {
    Shelf* shelf = find_shelf(edge[0], edge[1]);
    if (shelf == nullptr) {
        const bool turned = !problem_.directed() && edge[1] < edge[0];
        shelf = &shelves_[edge[turned ? 1 : 0]].emplace_back(Shelf{edge[turned ? 0 : 1], {}});
    }
    shelf->exchanges.push_back(index);
}

const int* Repertoire::missing_edge(Index index, const Ring& ring) const {
    const int* edge = &ends_[known_[index].first_end];
    for (const int* const last = edge + known_[index].count; edge != last; edge += 2) {
        if (!ring.has(edge[0], edge[1], problem_.directed())) {
            return edge;
        }
    }
    return nullptr;
}

}  // namespace tour
