#include "routing/search/string_removal.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace routing {
namespace {

constexpr double blink = 0.03;
constexpr double split_share = 0.5;
constexpr double longer_split = 0.8;

}  // namespace

template <class Editor>
bool BasicStringRemoval<Editor>::apply(Solution& solution, int seed, const CostEvaluator& evaluator,
                                       Extent extent) {
    if (clusters_.chosen_for(solution, seed)) {
        return clusters_.apply(solution, seed, evaluator);
    }
    editor_.open(solution, evaluator);
    ruin(solution, seed, extent);
    order_removed();
    // Insertions hardly ever lower the cost, so an edit beyond the allowance is given up at once.
    for (const int customer : removed_) {
        if (!editor_.insert_nearby(customer, evaluator.allowance - editor_.cost(),
                                   workspace_.random().chance(blink))) {
            editor_.discard();
            return false;
        }
    }
    return editor_.commit(solution);
}

template <class Editor>
bool BasicStringRemoval<Editor>::dissolve(Solution& solution, int slot,
                                          const CostEvaluator& evaluator) {
    editor_.open(solution, evaluator);
    removed_.clear();
    remove(solution[slot], slot, 0, solution[slot].size());
    editor_.retire(slot);
    order_removed();
    for (const int customer : removed_) {
        editor_.insert_anywhere(customer);
    }
    return editor_.commit(solution);
}

template <class Editor>
void BasicStringRemoval<Editor>::ruin(const Solution& solution, int seed, Extent extent) {
    const Instance& instance = workspace_.instance();
    const Index& index = workspace_.index(solution);
    const double longest =
        std::min(extent.string, static_cast<double>(instance.customers()) / solution.size());
    const double most_strings = std::max(4 * extent.customers / (1 + longest) - 1, 1.0);
    int strings = 1 + static_cast<int>(workspace_.random().uniform() * most_strings);

    removed_.clear();
    remove_string(solution[index[seed].slot], index[seed], longest);
    for (const Neighbour& neighbour : instance.neighbours(seed)) {
        if (strings == 1) {
            break;
        }
        const Visit& visit = index[neighbour.customer];
        if (visit.slot != nowhere && !editor_.edited(visit.slot)) {
            remove_string(solution[visit.slot], visit, longest);
            --strings;
        }
    }
}

// Removes a string that covers the visit, perhaps leaving some customers in its middle.
template <class Editor>
void BasicStringRemoval<Editor>::remove_string(const Route& route, const Visit& visit,
                                               double longest) {
    jm::Random& random = workspace_.random();
    const int slot = visit.slot;
    const int count =
        1 + static_cast<int>(random.uniform() * std::min<double>(longest, route.size()));
    int kept = 0;
    if (count > 1 && count < route.size() && random.chance(split_share)) {
        kept = 1;
        while (count + kept < route.size() && random.chance(longer_split)) {
            ++kept;
        }
    }
    const int extent = count + kept;
    const int start = random.between(std::max(0, visit.position - extent + 1),
                                     std::min(visit.position, route.size() - extent));
    const int front = kept > 0 ? random.between(1, count - 1) : count;
    remove(route, slot, start, front);
    if (kept > 0) {
        remove(route, slot, start + front + kept, count - front);
    }
}

template <class Editor>
void BasicStringRemoval<Editor>::remove(const Route& route, int slot, int position, int count) {
    const auto string = route.customers().subspan(position, count);
    removed_.insert(removed_.end(), string.begin(), string.end());
    editor_.remove(slot, position, count);
}

// Sorts by a key that is not negative, falling, and keeps the order of equals. A short list is
// sorted by counting, since a sort that branches on such keys takes longer than the insertions.
template <class Editor>
template <class Key>
void BasicStringRemoval<Editor>::sort_removed(Key key_of) {
    constexpr int few = 64;
    const int count = static_cast<int>(removed_.size());
    if (count > few) {
        std::ranges::stable_sort(removed_, std::greater(), key_of);
        return;
    }
    std::array<std::int32_t, few> keys{};
    for (int at = 0; at < count; ++at) {
        const auto key = static_cast<float>(key_of(removed_[at]));
        keys[at] = (std::bit_cast<std::int32_t>(key) | (few - 1)) - at;
    }
    unsorted_.swap(removed_);
    removed_.resize(count);
    const int padded = (count + 7) & ~7;
    for (int at = 0; at < count; ++at) {
        int rank = 0;
        for (int other = 0; other < padded; ++other) {
            rank += keys[other] > keys[at] ? 1 : 0;
        }
        removed_[rank] = unsorted_[at];
    }
}

// At random, heaviest first, farthest first or nearest first, with the odds 4 : 4 : 2 : 1.
// Under time windows, the narrowest window or the latest opening may come first instead.
template <class Editor>
void BasicStringRemoval<Editor>::order_removed() {
    const Instance& instance = workspace_.instance();
    if constexpr (std::is_same_v<Editor, TimedRouteEditor>) {
        const int by_window = workspace_.random().below(8);
        if (by_window < 2) {
            return sort_removed([&](int customer) {
                const Window& window = instance.problem().windows[customer];
                return by_window == 0 ? 1 / (instance.cost_scale() + window.due - window.ready)
                                      : window.ready;
            });
        }
    }
    const int order = workspace_.random().below(11);
    if (order < 8) {
        workspace_.random().shuffle(removed_);
    }
    if (order >= 8) {
        sort_removed([&](int customer) { return std::abs(instance.trip(customer)); });
    } else if (order >= 4) {
        sort_removed([&](int customer) { return instance.demand(customer); });
    }
    if (order == 10) {
        std::ranges::reverse(removed_);
    }
}

template class BasicStringRemoval<RouteEditor>;
template class BasicStringRemoval<TimedRouteEditor>;

}  // namespace routing
