#include "routing/search/string_removal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>

namespace routing {
namespace {

constexpr double blink = 0.03;
constexpr double split_share = 0.5;
constexpr double longer_split = 0.8;

// This share of the ruins around a served customer also try some unserved ones.
constexpr double recall_share = 0.9;
constexpr double bridging_share = 0.2;
constexpr int most_recalled = 20;
constexpr int recalled_for_route = 30;
// Customers that lie together may pay only together, so some steps overrate the penalties.
constexpr double optimistic_share = 0.3;
constexpr double most_optimism = 2;
constexpr double new_route_optimism = 1.5;
constexpr double by_penalty_share = 0.25;  // Of the orders of insertion.

}  // namespace

bool StringRemoval::apply(Solution& solution, int seed, const CostEvaluator& evaluator,
                          Extent extent) {
    jm::Random& random = workspace_.random();
    const bool recalls = instance_.has_optional() && evaluator.leaves_out &&
                         (workspace_.is_unserved(solution, seed) || random.chance(recall_share));
    // An unserved customer may be the only way around a missing road, which a ruin would lose.
    const bool bridges = recalls && instance_.lacks_roads() &&
                         workspace_.totals(solution).length >= instance_.problem().no_road &&
                         random.chance(bridging_share);
    editor_.open(solution, evaluator);
    removed_.clear();
    if (!bridges) {
        ruin(solution, seed, extent);
    }
    if (recalls) {
        const int count = random.between(1, most_recalled);
        const int other = removed_.empty() ? seed : removed_[random.below(removed_.size())];
        recall_near(solution, seed, (count + 1) / 2, true);
        recall_near(solution, other, count / 2, true);
    }
    order_removed();
    if (instance_.has_optional()
            ? recreate_optional(
                  evaluator, random.chance(optimistic_share) ? random.uniform(1, most_optimism) : 1)
            : recreate(evaluator)) {
        return editor_.commit(solution);
    }
    editor_.discard();
    return false;
}

bool StringRemoval::dissolve(Solution& solution, int slot, const CostEvaluator& evaluator) {
    editor_.open(solution, evaluator);
    removed_.clear();
    remove(solution[slot], 0, solution[slot].size());
    editor_.retire(slot);
    return insert_anywhere(solution, evaluator);
}

bool StringRemoval::reinsert(Solution& solution, std::span<const int> customers,
                             const CostEvaluator& evaluator) {
    editor_.open(solution, evaluator);
    removed_.assign(customers.begin(), customers.end());
    for (const int& customer : customers) {
        editor_.remove({&customer, 1});
    }
    return insert_anywhere(solution, evaluator);
}

// Inserts the removed customers, and closes the edit.
bool StringRemoval::insert_anywhere(Solution& solution, const CostEvaluator& evaluator) {
    order_removed();
    for (const int customer : removed_) {
        const double limit = limit_for(customer, evaluator);
        if (editor_.insert_anywhere(customer, limit)) {
            continue;
        }
        if (limit == unlimited) {
            editor_.discard();
            return false;
        }
        editor_.leave_out(customer);
    }
    return editor_.commit(solution);
}

bool StringRemoval::open_route(Solution& solution, int seed, const VehicleType& type,
                               const CostEvaluator& evaluator) {
    editor_.open(solution, evaluator);
    editor_.recall(seed);
    editor_.insert_alone(seed, type);
    removed_.clear();
    recall_near(solution, seed, recalled_for_route, false);
    order_removed();
    for (const int customer : removed_) {
        if (!editor_.insert_nearby(
                customer, new_route_optimism * instance_.problem().penalty(customer), false)) {
            editor_.leave_out(customer);
        }
    }
    return editor_.commit(solution);
}

// The most that inserting the customer may cost, before it is rather left out.
double StringRemoval::limit_for(int customer, const CostEvaluator& evaluator) const {
    return evaluator.leaves_out ? instance_.problem().penalty(customer) : unlimited;
}

// Insertions hardly ever lower the cost, so an edit beyond the allowance is given up at once. They
// do where they bridge a missing road.
inline double StringRemoval::left_of(double allowance) const {
    const double of_missing_road = instance_.problem().no_road / 4 * instance_.weights().length;
    return editor_.change().violation > of_missing_road ? unlimited : allowance - editor_.cost();
}

bool StringRemoval::recreate(const CostEvaluator& evaluator) {
    return std::ranges::all_of(removed_, [&](int customer) {
        return editor_.insert_nearby(customer, left_of(evaluator.allowance),
                                     workspace_.random().chance(blink));
    });
}

// Inserts optional customers for up to `optimism` times their penalties, and in the end takes out
// again those that still do not pay.
bool StringRemoval::recreate_optional(const CostEvaluator& evaluator, double optimism) {
    doubtful_.clear();
    double spare = 0;  // What taking those out might gain.
    for (const int customer : removed_) {
        const double limit = limit_for(customer, evaluator);
        const double before = editor_.cost();
        if (editor_.insert_nearby(customer,
                                  std::min(optimism * limit, left_of(evaluator.allowance + spare)),
                                  workspace_.random().chance(blink))) {
            if (const double loss = editor_.cost() - before - limit; loss > 0) {
                doubtful_.push_back(customer);
                spare += loss;
            }
            continue;
        }
        if (limit == unlimited) {
            return false;
        }
        if (editor_.leave_out(customer); left_of(evaluator.allowance + spare) < 0) {
            return false;
        }
    }
    for (const int& customer : std::views::reverse(doubtful_)) {
        if (editor_.saving(customer) > instance_.problem().penalty(customer)) {
            editor_.remove({&customer, 1});
            editor_.leave_out(customer);
        }
    }
    return true;
}

// Adds up to `count` unserved customers to the removed ones: the centre, and those near it, of
// which it may skip half. Their penalties may be worth any violation, so they must not be able to
// buy it.
void StringRemoval::recall_near(const Solution& solution, int centre, int count, bool skips) {
    const auto recall = [&](int customer) {
        if (workspace_.is_unserved(solution, customer) && editor_.recall(customer)) {
            removed_.push_back(customer);
            editor_.avoid_violation();
            --count;
        }
    };
    recall(centre);
    static_assert(Instance::listed_neighbours <= 64);
    std::uint64_t chosen = skips ? workspace_.random().next() : ~std::uint64_t{0};
    const std::span<const Neighbour> near = instance_.neighbours(centre);
    for (; count > 0 && std::countr_zero(chosen) < std::ssize(near); chosen &= chosen - 1) {
        recall(near[std::countr_zero(chosen)].customer);
    }
}

void StringRemoval::ruin(const Solution& solution, int seed, Extent extent) {
    const Index& index = workspace_.index(solution);
    const double longest =
        std::min(extent.string, static_cast<double>(index.served()) / std::max(solution.size(), 1));
    const double most_strings = std::max(4 * extent.customers / (1 + longest) - 1, 1.0);
    int strings = 1 + static_cast<int>(workspace_.random().uniform() * most_strings);

    const auto remove_at = [&](const Visit& visit) {
        if (visit.slot != nowhere && !editor_.edited(visit.slot)) {
            remove_string(solution[visit.slot], visit, longest);
            --strings;
        }
    };
    remove_at(index[seed]);
    for (const Neighbour& neighbour : instance_.neighbours(seed)) {
        if (strings == 0) {
            break;
        }
        remove_at(index[neighbour.customer]);
    }
}

// Removes a string that covers the visit, perhaps leaving some customers in its middle.
void StringRemoval::remove_string(const Route& route, const Visit& visit, double longest) {
    jm::Random& random = workspace_.random();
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
    remove(route, start, front);
    if (kept > 0) {
        remove(route, start + front + kept, count - front);
    }
}

void StringRemoval::remove(const Route& route, int position, int count) {
    const auto string = route.customers().subspan(position, count);
    removed_.insert(removed_.end(), string.begin(), string.end());
    editor_.remove(string);
}

// Sorts by a key that is not negative, falling, and keeps the order of equals. A short list is
// sorted by counting, since a sort that branches on such keys takes longer than the insertions.
template <class Key>
void StringRemoval::sort_removed(Key key_of) {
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
// The highest penalty, the narrowest window or the latest opening may come first instead.
void StringRemoval::order_removed() {
    if (instance_.has_optional() && workspace_.random().chance(by_penalty_share)) {
        return sort_removed([&](int customer) { return instance_.problem().penalty(customer); });
    }
    if (instance_.windowed()) {
        const int by_window = workspace_.random().below(8);
        if (by_window < 2) {
            return sort_removed([&](int customer) {
                const Window& window = instance_.problem().windows[customer];
                return by_window == 0
                           ? 1 / (1 / instance_.weights().duration + window.due - window.ready)
                           : window.ready;
            });
        }
    }
    const int order = workspace_.random().below(11);
    if (order < 8) {
        workspace_.random().shuffle(removed_);
    }
    if (order >= 8) {
        sort_removed([&](int customer) { return std::abs(instance_.trip(customer)); });
    } else if (order >= 4) {
        sort_removed([&](int customer) { return instance_.demand(customer); });
    }
    if (order == 10) {
        std::ranges::reverse(removed_);
    }
}

}  // namespace routing
