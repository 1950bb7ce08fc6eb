#include "representations/permutation.hpp"

#include <algorithm>
#include <numeric>

namespace representations {
namespace {

enum OrderMove { swap_two, insert_one, reverse_segment, insert_block };

// Where a move's second element comes from. A block's further variants reverse it.
enum PartnerSource { anywhere, nearby, partner, partners_partner, partner_sources };

int position_of(const Items& items, std::int64_t element) {
    return static_cast<int>(std::ranges::find(items, element) - items.begin());
}

}  // namespace

Permutation::Partners::Partners(int size) : latest_first_(size) {
    for (int element = 0; element < size; ++element) {
        latest_first_[element].fill(element);
    }
}

int Permutation::Partners::draw(std::int64_t element, jm::Random& random) const {
    return latest_first_[element][random.below(latest_first_[element].size())];
}

void Permutation::Partners::add(std::int64_t element, int partner) {
    auto& list = latest_first_[element];
    const auto replaced = std::find(list.begin(), list.end() - 1, partner);
    std::shift_right(list.begin(), replaced + 1, 1);
    list.front() = partner;
}

Permutation::Permutation(const ScaledProblem& problem, jm::Host host, std::uint64_t seed)
    : Heuristics(problem, host, seed,
                 {partner_sources, partner_sources, partner_sources, 2 * partner_sources}),
      size_(static_cast<int>(problem.size())),
      exchanged_(size_),
      adjacent_(size_),
      crossover_(size_, random_),
      positions_(size_) {}

jm::Heuristics<Permutation, Solution> Permutation::heuristics_for(const Problem& problem) {
    const auto ruining = [](bool contiguous) {
        return [=](Permutation& self, jm::Move& move, Solution& solution) {
            self.ruin_and_repair(move, solution, contiguous);
        };
    };
    const auto crossing = [](Crossover crossover) {
        return [=](Permutation& self, jm::Move& move, Solution& solution, const Solution& mate) {
            self.cross(move, solution, mate, crossover);
        };
    };
    constexpr std::uint32_t both = JM_USES_INTENSITY | JM_USES_DEPTH;
    return declare<Permutation>(
        problem,
        {{"ruin_random", JM_RUIN_RECREATE, both, ruining(false)},
         {"ruin_segment", JM_RUIN_RECREATE, both, ruining(true)},
         {"order_crossover", JM_CROSSOVER, crossing(&hyflex::OrderCrossover::by_order)},
         {"position_crossover", JM_CROSSOVER, crossing(&hyflex::OrderCrossover::by_place)},
         {"precedence_crossover", JM_CROSSOVER, crossing(&hyflex::OrderCrossover::by_precedence)},
         {"best_insertion", JM_LOCAL_SEARCH, JM_USES_DEPTH, &Permutation::reinsert}});
}

Items Permutation::any_items(const Problem& problem, jm::Random& random) {
    Items items(problem.size());
    std::iota(items.begin(), items.end(), 0);
    random.shuffle(items);
    return items;
}

double Permutation::distance(const Solution& a, const Solution& b) {
    for (int position = 0; position < size_; ++position) {
        positions_[b.items[position]] = position;
    }
    int broken = (a.items.front() != b.items.front()) + (a.items.back() != b.items.back());
    for (int position = 1; position < size_; ++position) {
        broken += std::abs(positions_[a.items[position]] - positions_[a.items[position - 1]]) != 1;
    }
    return broken / (size_ + 1.0);
}

void Permutation::move_randomly(Items& items, int neighbourhood, int variant) {
    if (size_ < 2) {
        return;
    }
    const int first = focus_.empty() ? random_.below(size_)
                                     : position_of(items, focus_[random_.below(focus_.size())]);
    const int second = draw_second(items, first, variant % partner_sources,
                                   neighbourhood == swap_two ? exchanged_ : adjacent_);
    const auto [low, high] = std::minmax(first, second);
    if (neighbourhood == swap_two || (high == low + 1 && neighbourhood != insert_block)) {
        pairings_.push_back({&exchanged_, items[first], items[second]});
        std::swap(items[first], items[second]);
    } else if (neighbourhood == reverse_segment) {
        const int begin = low + random_.below(2);
        const int end = begin + high - low;
        std::reverse(items.begin() + begin, items.begin() + end);
        note_link(items, begin);
        note_link(items, end);
    } else {
        const auto length = neighbourhood == insert_one ? 1 : 1 + draw_length(size_ / 2);
        move_block(items, first, second, static_cast<int>(length), variant >= partner_sources);
    }
}

void Permutation::learn(bool promising) {
    for (const Pairing& pairing : pairings_) {
        if (promising) {
            pairing.partners->add(pairing.one, static_cast<int>(pairing.other));
            pairing.partners->add(pairing.other, static_cast<int>(pairing.one));
        }
    }
    pairings_.clear();
}

int Permutation::draw_second(const Items& items, int first, int source, const Partners& partners) {
    for (int attempt = 0; attempt < 3 && source != anywhere; ++attempt) {
        if (source == nearby) {
            const auto apart = static_cast<int>(draw_length(std::max(2, size_ / 4)));
            const int second = first + (random_.chance(0.5) ? apart : -apart);
            if (second >= 0 && second < size_) {
                return second;
            }
        } else {
            const int element = partners.draw(items[first], random_);
            const int second =
                position_of(items, source == partner ? element : partners.draw(element, random_));
            if (std::abs(second - first) > 1) {
                return second;
            }
        }
    }
    return hyflex::draw_other(random_, size_, first);
}

// The block begins or ends at `first`, and moves so that this element is next to that at `second`.
void Permutation::move_block(Items& items, int first, int second, int length, bool reversed) {
    const bool leads = random_.chance(0.5);
    const int begin = leads ? first : std::max(first + 1 - length, second < first ? second + 1 : 0);
    const int end = leads ? std::min(first + length, second > first ? second : size_) : first + 1;
    const int target = leads != reversed ? second + 1 : second;
    const auto at = [&](int position) { return items.begin() + position; };
    if (reversed) {
        std::reverse(at(begin), at(end));
    }
    const std::array cuts =
        target <= begin ? std::array{target, begin, end} : std::array{begin, end, target};
    const auto middle = std::rotate(at(cuts[0]), at(cuts[1]), at(cuts[2]));
    for (const int position : {cuts[0], static_cast<int>(middle - at(0)), cuts[2]}) {
        note_link(items, position);
    }
}

void Permutation::note_link(const Items& items, int position) {
    if (position > 0 && position < size_) {
        pairings_.push_back({&adjacent_, items[position - 1], items[position]});
    }
}

// The function values only whole solutions, so the ruin shuffles elements instead of removing them.
void Permutation::ruin_and_repair(jm::Move& move, Solution& solution, bool contiguous) {
    const int count = std::min(size_, count_between(contiguous ? 3 : 2, 12, move.intensity()));
    std::iota(positions_.begin(), positions_.end(), 0);
    const std::span<int> freed =
        contiguous ? std::span(positions_).subspan(random_.below(size_ - count + 1), count)
                   : hyflex::draw_some(random_, positions_, count);
    // Sattolo's shuffle, which leaves no element in its place.
    for (int left = count; left > 0; --left) {
        std::swap(solution.items[freed[left - 1]],
                  solution.items[freed[random_.below(std::max(left - 1, 1))]]);
        focus_.push_back(solution.items[freed[left - 1]]);
    }
    evaluate(move, solution);
    climb(move, solution, count * count_between(4, 64, move.depth()));
    focus_.clear();
}

// Moves one element to the best of the positions around it.
void Permutation::reinsert(jm::Move& move, Solution& solution) {
    const int from = random_.below(size_);
    const int reach = count_between(4, 256, move.depth());
    const int first = std::max(0, from - reach);
    trial_.items = solution.items;
    const auto begin = trial_.items.begin();
    std::rotate(begin + first, begin + from, begin + from + 1);
    for (int to = first; to < size_ && to <= from + reach && !host_.expired(); ++to) {
        std::swap(trial_.items[std::max(to - 1, first)], trial_.items[to]);
        if (to != from) {
            evaluate(move, trial_);
            if (rank(move, trial_) <= rank(move, solution)) {
                solution = trial_;
            }
        }
    }
}

void Permutation::cross(jm::Move& move, Solution& solution, const Solution& mate,
                        Crossover crossover) {
    if (size_ > 1) {
        (crossover_.*crossover)({solution.items.begin(), solution.items.end()},
                                {mate.items.begin(), mate.items.end()}, positions_);
        solution.items.assign(positions_.begin(), positions_.end());
        evaluate(move, solution);
    }
}

}  // namespace representations
