#include "knapsack/heuristics.hpp"

#include <algorithm>

#include "hyflex/conventions.hpp"

namespace knapsack {
namespace {

constexpr int most_swaps = 5;
// Looking at so many takes about as long as the cheapest call.
constexpr int items_per_work = 100;

double profit_score(Item item) { return static_cast<double>(item.profit); }

// Positive for an item that raises the selection's profit per weight.
auto efficiency_score(const Selection& selection) {
    return [total = selection.total](Item item) {
        return total.weight == 0
                   ? profit_score(item)
                   : profit_score(item) * total.weight - profit_score(total) * item.weight;
    };
}

}  // namespace

jm::Heuristics<Heuristics, Selection> Heuristics::heuristics() {
    using Order = std::vector<int> Problem::*;
    const auto packing = [](Order order) {
        return [order](Heuristics& self, jm::Move& move, Selection& selection) {
            self.pack_first(move, selection, self.problem_.*order);
        };
    };
    const auto swapping = [](Choice choice) {
        return [choice](Heuristics& self, jm::Move& move, Selection& selection) {
            self.swap(move, selection, choice, profit_score);
        };
    };
    const auto dropping = [](Order order) {
        return [order](Heuristics& self, jm::Move& move, Selection& selection) {
            self.drop(move, selection, self.problem_.*order);
        };
    };
    const auto refilling = [](Order order) {
        return [order](Heuristics& self, jm::Move& move, Selection& selection) {
            self.drop_randomly(move, selection);
            self.fill(move, selection, self.problem_.*order);
        };
    };
    constexpr std::uint32_t intensity = JM_USES_INTENSITY;
    return {
        {"pack_random", JM_LOCAL_SEARCH, &Heuristics::pack_random},
        {"pack_most_valuable", JM_LOCAL_SEARCH, packing(&Problem::most_valuable_first)},
        {"pack_efficient", JM_LOCAL_SEARCH, &Heuristics::pack_efficient},
        {"pack_lightest", JM_LOCAL_SEARCH, packing(&Problem::lightest_first)},
        {"first_swap", JM_LOCAL_SEARCH, swapping(Choice::random)},
        {"best_swap", JM_LOCAL_SEARCH, swapping(Choice::best)},
        {"random_swaps", JM_MUTATION, intensity, &Heuristics::swap_randomly},
        {"efficient_swaps", JM_MUTATION, intensity, &Heuristics::swap_for_efficiency},
        {"drop_random", JM_MUTATION, intensity, &Heuristics::drop_randomly},
        {"drop_cheapest", JM_MUTATION, intensity, dropping(&Problem::cheapest_first)},
        {"drop_heaviest", JM_MUTATION, intensity, dropping(&Problem::heaviest_first)},
        {"refill_by_value", JM_RUIN_RECREATE, intensity, refilling(&Problem::most_valuable_first)},
        {"refill_by_efficiency", JM_RUIN_RECREATE, intensity,
         refilling(&Problem::most_efficient_first)},
        {"intersection", JM_CROSSOVER, &Heuristics::intersect},
        {"random_union", JM_CROSSOVER, &Heuristics::unite_randomly},
        {"union_by_value", JM_CROSSOVER, &Heuristics::unite_by_value}};
}

Selection Heuristics::select(const hyflex::Subset& candidates) const {
    Selection selection{hyflex::Subset(problem_.size()), {}};
    for (const int item : problem_.most_efficient_first) {
        if (candidates[item] != 0 && fits(selection, item)) {
            toggle(selection, item);
        }
    }
    return selection;
}

void Heuristics::toggle(Selection& selection, int item) const {
    const int sign = (selection.packed[item] ^= 1) != 0 ? 1 : -1;
    selection.total.profit += sign * problem_.items[item].profit;
    selection.total.weight += sign * problem_.items[item].weight;
    selection.count += sign;
}

bool Heuristics::fits(const Selection& selection, int item) const {
    return selection.total.weight + problem_.items[item].weight <= problem_.capacity &&
           selection.packed[item] == 0;
}

template <class Test>
int Heuristics::any_item(jm::Move& move, Test test) {
    const int size = problem_.size();
    int item = random_.below(size);
    int tried = 0;
    for (; tried < size && !test(item); ++tried) {
        item = item + 1 < size ? item + 1 : 0;
    }
    move.add_work(tried / items_per_work);
    return tried < size ? item : -1;
}

int Heuristics::draw_item(const Selection& selection, bool packed) {
    while (true) {
        if (const int item = random_.below(problem_.size());
            (selection.packed[item] != 0) == packed) {
            return item;
        }
    }
}

void Heuristics::pack_first(jm::Move& move, Selection& selection,
                            std::span<const int> order) const {
    const auto found = std::ranges::find_if(order, [&](int item) { return fits(selection, item); });
    if (found != order.end()) {
        toggle(selection, *found);
    }
    move.add_work((found - order.begin()) / items_per_work);
}

void Heuristics::fill(jm::Move& move, Selection& selection, std::span<const int> order) const {
    for (const int item : order) {
        if (fits(selection, item)) {
            toggle(selection, item);
        }
    }
    move.add_work(problem_.size() / items_per_work);
}

void Heuristics::drop(jm::Move& move, Selection& selection, std::span<const int> order) const {
    const int kept = selection.count - hyflex::share_of(selection.count, move.intensity());
    std::size_t place = 0;
    for (; selection.count > std::max(kept, 0); ++place) {
        if (selection.packed[order[place]] != 0) {
            toggle(selection, order[place]);
        }
    }
    move.add_work(place / items_per_work);
}

// In order of weight, the unpacked items that fit in a packed one's place are a growing prefix. One
// pass therefore finds the best partner of each.
template <class Score>
bool Heuristics::swap(jm::Move& move, Selection& selection, Choice choice, Score score) {
    const std::vector<Item>& items = problem_.items;
    const std::int64_t room = problem_.capacity - selection.total.weight;
    auto next = problem_.lightest_first.begin();
    double highest = -jm::infinity;
    double best_gain = 0;
    int partner = -1;
    int out = -1;
    int in = -1;
    listed_.clear();
    for (const int item : problem_.lightest_first) {
        if (selection.packed[item] == 0) {
            continue;
        }
        for (; next != problem_.lightest_first.end() &&
               items[*next].weight <= items[item].weight + room;
             ++next) {
            if (score(items[*next]) > highest && selection.packed[*next] == 0) {
                highest = score(items[partner = *next]);
            }
        }
        if (const double gain = highest - score(items[item]); gain > 0) {
            listed_.push_back(item);
            if (gain > best_gain) {
                std::tie(best_gain, out, in) = std::tuple(gain, item, partner);
            }
        }
    }
    move.add_work(3 * problem_.size() / items_per_work);
    if (listed_.empty()) {
        return false;
    }
    if (choice == Choice::random) {
        out = listed_[random_.below(listed_.size())];
        in = any_item(move, [&](int item) {
            return items[item].weight <= items[out].weight + room &&
                   score(items[item]) > score(items[out]) && selection.packed[item] == 0;
        });
    }
    toggle(selection, out);
    toggle(selection, in);
    return true;
}

std::span<int> Heuristics::take_union(Selection& selection, const Selection& mate) {
    listed_.clear();
    for (const int item : problem_.most_valuable_first) {
        if ((selection.packed[item] | mate.packed[item]) != 0) {
            listed_.push_back(item);
        }
    }
    selection = {hyflex::Subset(problem_.size()), {}};
    return listed_;
}

void Heuristics::pack_random(jm::Move& move, Selection& selection) {
    if (const int item = any_item(move, [&](int one) { return fits(selection, one); }); item >= 0) {
        toggle(selection, item);
    }
}

void Heuristics::pack_efficient(jm::Move& move, Selection& selection) {
    const auto raises = [&](int item) {
        return fits(selection, item) && efficiency_score(selection)(problem_.items[item]) > 0;
    };
    for (int item = 0; (item = any_item(move, raises)) >= 0 && !host_.expired();) {
        toggle(selection, item);
    }
}

void Heuristics::swap_randomly(jm::Move& move, Selection& selection) {
    if (selection.count == 0 || selection.count == problem_.size()) {
        return;
    }
    for (int left = hyflex::share_of(most_swaps, move.intensity()); left > 0; --left) {
        const int out = draw_item(selection, true);
        const int in = draw_item(selection, false);
        toggle(selection, out);
        toggle(selection, fits(selection, in) ? in : out);
    }
}

void Heuristics::swap_for_efficiency(jm::Move& move, Selection& selection) {
    int left = hyflex::share_of(most_swaps, move.intensity());
    while (left > 0 && swap(move, selection, Choice::random, efficiency_score(selection))) {
        --left;
    }
}

void Heuristics::drop_randomly(jm::Move& move, Selection& selection) {
    listed_.resize(problem_.size());
    auto end = listed_.begin();
    for (int item = 0; item < problem_.size(); ++item) {
        *end = item;
        end += selection.packed[item];
    }
    const int count =
        std::min(hyflex::share_of(selection.count, move.intensity()), selection.count);
    for (const int item : hyflex::draw_some(random_, {listed_.begin(), end}, count)) {
        toggle(selection, item);
    }
    move.add_work(problem_.size() / items_per_work);
}

void Heuristics::intersect(jm::Move& move, Selection& selection, const Selection& mate) const {
    for (int item = 0; item < problem_.size(); ++item) {
        if (selection.packed[item] > mate.packed[item]) {
            toggle(selection, item);
        }
    }
    move.add_work(problem_.size() / items_per_work);
}

void Heuristics::unite_randomly(jm::Move& move, Selection& selection, const Selection& mate) {
    const std::span<int> items = take_union(selection, mate);
    random_.shuffle(items);
    fill(move, selection, items);
}

void Heuristics::unite_by_value(jm::Move& move, Selection& selection, const Selection& mate) {
    fill(move, selection, take_union(selection, mate));
}

}  // namespace knapsack
