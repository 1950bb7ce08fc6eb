#include "tours/search/move_memory.hpp"

#include <algorithm>
#include <utility>

#include "journeyman/random.hpp"

namespace tour {
namespace {

// The same wherever the exchange's cycles start. An edge that is removed and added again must not
// cancel out, since only tours that have it can recall the exchange.
std::uint64_t fingerprint(const KOptMove& exchange, bool directed) {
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

MoveMemory::MoveMemory(const Problem& problem) : problem_(problem) {}

void MoveMemory::learn(const KOptMove& exchange, const ArrayTour& array) {
    KOptMove forward = exchange;
    KOptMove inverse = exchange;
    for (const auto& [first, last] :
         {std::pair(0, exchange.second), std::pair(exchange.second, exchange.count)}) {
        if (first < last) {
            int* const ends = forward.ends.data();
            if (array.next(ends[first]) != ends[first + 1]) {
                std::reverse(ends + first, ends + last);
            }
            inverse.ends[first] = ends[first];
            std::reverse_copy(ends + first + 1, ends + last, &inverse.ends[first + 1]);
        }
    }
    const Lengths result = exchange.result(problem_, array);
    add(forward, array.lengths(), result);
    add(inverse, result, array.lengths());
}

void MoveMemory::add(const KOptMove& exchange, const Lengths& from, const Lengths& to) {
    if (!fingerprints_.insert(fingerprint(exchange, problem_.directed())).second) {
        return;
    }
    buckets_.resize(problem_.size());
    file(static_cast<Index>(known_.size()), exchange.ends.data());
    known_.push_back({static_cast<std::uint32_t>(ends_.size()),
                      static_cast<std::uint16_t>(exchange.count),
                      static_cast<std::uint16_t>(exchange.second)});
    ends_.insert(ends_.end(), exchange.nodes().begin(), exchange.nodes().end());
    for (int k = 0; k < problem_.objectives(); ++k) {
        changes_.push_back(to[k] - from[k]);
    }
}

const std::vector<MoveMemory::Index>& MoveMemory::recall(const ArrayTour& array) {
    // Starting afresh bounds the memory, and sheds what suited only the poorer tours of the past.
    constexpr std::size_t most_per_node = 400;
    if (known_.size() > most_per_node * (array.size() + 50)) {
        known_.clear();
        ends_.clear();
        changes_.clear();
        fingerprints_.clear();
        buckets_.clear();
    }
    recalled_.clear();
    moving_.clear();
    for (int node = 0; node < std::ssize(buckets_); ++node) {
        if (Bucket* const bucket = find_bucket(node, array.next(node))) {
            inspected_ += bucket->exchanges.size();
            std::erase_if(bucket->exchanges, [&](Index index) {
                const int* const missing = missing_edge(index, array);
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

KOptMove MoveMemory::exchange(Index index) const {
    const Known& known = known_[index];
    KOptMove found;
    std::copy_n(&ends_[known.first_end], known.count, found.ends.begin());
    found.count = known.count;
    found.second = known.second;
    return found;
}

MoveMemory::Bucket* MoveMemory::find_bucket(int from, int to) {
    if (!problem_.directed() && to < from) {
        std::swap(from, to);
    }
    const auto bucket = std::ranges::find(buckets_[from], to, &Bucket::to);
    return bucket != buckets_[from].end() ? &*bucket : nullptr;
}

void MoveMemory::file(Index index, const int* edge) {
    Bucket* bucket = find_bucket(edge[0], edge[1]);
    if (bucket == nullptr) {
        const bool turned = !problem_.directed() && edge[1] < edge[0];
        bucket = &buckets_[edge[turned ? 1 : 0]].emplace_back(Bucket{edge[turned ? 0 : 1], {}});
    }
    bucket->exchanges.push_back(index);
}

const int* MoveMemory::missing_edge(Index index, const ArrayTour& array) const {
    const int* edge = &ends_[known_[index].first_end];
    for (const int* const last = edge + known_[index].count; edge != last; edge += 2) {
        if (!array.has(edge[0], edge[1], problem_.directed())) {
            return edge;
        }
    }
    return nullptr;
}

}  // namespace tour
