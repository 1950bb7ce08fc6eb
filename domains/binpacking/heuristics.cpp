#include "binpacking/heuristics.hpp"

#include <algorithm>

#include "binpacking/fitting.hpp"

namespace binpacking {
namespace {

Packing::Items just(const int& item) { return {&item, 1}; }

int work_of_a_change(const Packing& packing) { return 20 + packing.used() / 128; }

}  // namespace

std::vector<jm::Heuristic> Heuristics::list() {
    return {{"swap two items", JM_MUTATION, JM_USES_INTENSITY},
            {"repack the fullest bins", JM_RUIN_RECREATE, JM_USES_INTENSITY},
            {"repack the emptiest bins", JM_RUIN_RECREATE, JM_USES_INTENSITY},
            {"dissolve the emptiest bin", JM_MUTATION, JM_USES_INTENSITY},
            {"relieve the emptiest bin", JM_LOCAL_SEARCH, JM_USES_DEPTH},
            {"split a bin", JM_MUTATION, JM_USES_INTENSITY},
            {"descent by swaps", JM_LOCAL_SEARCH, JM_USES_DEPTH},
            {"exon shuffling", JM_CROSSOVER, 0}};
}

Heuristics::Heuristics(const Problem& problem, jm::Host host, std::uint64_t seed)
    : problem_(problem), random_(seed), work_counter_(host), wheel_(problem.items()) {}

void Heuristics::construct(Packing& packing) {
    items_ = hyflex::numbers_below(problem_.items());
    random_.shuffle(items_);
    fill(problem_, first_fit(problem_, items_), packing);
}

void Heuristics::apply(jm::Move& move, Packing& packing, const Packing* mate) {
    const int mutations = hyflex::mutation_steps(move.intensity());
    const int tries = hyflex::search_steps(move.depth());
    const auto repeat = [this](int times, auto step) {
        for (; times > 0 && !work_counter_.expired(); --times) {
            step();
            work_counter_.add(4);
        }
    };
    switch (move.heuristic()) {
        case item_swap:
            repeat(mutations, [&] { swap_items(packing); });
            break;
        case repack_fullest:
        case repack_emptiest:
            repack(packing, 3 * mutations, move.heuristic() == repack_fullest);
            break;
        case dissolve_emptiest:
            repeat(mutations, [&] { repack(packing, 1, false); });
            break;
        case relieve_emptiest:
            repeat(tries, [&] { relieve(packing); });
            break;
        case bin_split:
            repeat(mutations, [&] { split(packing); });
            break;
        case swap_descent:
            repeat(tries, [&] { swap_if_better(packing); });
            break;
        default:
            shuffle_exons(packing, *mate);
    }
    const int work_of_a_copy = 30 + packing.used() / 16;
    move.add_work(work_of_a_copy + work_counter_.take());
}

// Two items of unequal size. None if they share a bin, or all sizes are equal.
std::optional<Heuristics::Swap> Heuristics::draw_swap(const Packing& packing) {
    const int one = random_.below(problem_.items());
    const Problem::Peers peers = problem_.peers[one];
    if (peers.count == problem_.items()) {
        return std::nullopt;
    }
    const int other = hyflex::draw_other(random_, problem_.items(), peers.first, peers.count);
    const auto [larger, smaller] = std::minmax(one, other);
    const int from = packing.bin_of(larger);
    const int to = packing.bin_of(smaller);
    const int load = packing.load(to) + problem_.sizes[larger] - problem_.sizes[smaller];
    return from == to ? std::nullopt
                      : std::optional(Swap{larger, smaller, from, to, load <= problem_.capacity});
}

void Heuristics::swap_items(Packing& packing) {
    const std::optional<Swap> swap = draw_swap(packing);
    if (swap && swap->fits) {
        trade(packing, swap->from, just(swap->larger), swap->to, just(swap->smaller));
    } else if (swap) {
        trade(packing, swap->from, just(swap->larger), packing.new_bin(), {});
        trade(packing, swap->to, just(swap->smaller), swap->from, {});
    }
}

void Heuristics::swap_if_better(Packing& packing) {
    const std::optional<Swap> swap = draw_swap(packing);
    if (swap && swap->fits && packing.load(swap->to) >= packing.load(swap->from)) {
        trade(packing, swap->from, just(swap->larger), swap->to, just(swap->smaller));
    }
}

void Heuristics::repack(Packing& packing, int bins, bool fullest) {
    items_.clear();
    for (; bins > 0 && packing.used() > 0; --bins) {
        packing.empty(fullest ? 0 : packing.used() - 1, items_);
        work_counter_.add(work_of_a_change(packing));
    }
    std::ranges::sort(items_);
    best_fit_decreasing(packing);
}

void Heuristics::relieve(Packing& packing) {
    if (packing.used() < 2) {
        return;
    }
    const int emptiest = packing.bin_at(packing.used() - 1);
    const int other = packing.bin_at(random_.below(packing.used() - 1));
    const int room = problem_.capacity - packing.load(other);
    if (room == 0) {
        return;
    }
    int largest = problem_.items();
    packing.for_each_item(emptiest, [&](int item) { largest = std::min(largest, item); });
    work_counter_.add(packing.count(emptiest));
    const int size = problem_.sizes[largest];
    look_into(packing, other);
    const auto smaller =
        std::ranges::find_if(items_, [&](int item) { return problem_.sizes[item] < size; });
    if (smaller != items_.end() && problem_.sizes[*smaller] >= size - room) {
        trade(packing, emptiest, just(largest), other, just(*smaller));
    } else if (const auto pair = draw_pair(size - room, size - 1)) {
        trade(packing, emptiest, just(largest), other, *pair);
    }
}

// Any two of `items_` whose sizes add up to something from `least` to `most`.
std::optional<std::array<int, 2>> Heuristics::draw_pair(int least, int most) {
    std::optional<std::array<int, 2>> drawn;
    std::uint64_t pairs = 0;
    for (auto first = items_.begin(); first != items_.end(); ++first) {
        const auto first_within = [&](int total) {
            return std::partition_point(first + 1, items_.end(), [&](int item) {
                return problem_.sizes[*first] + problem_.sizes[item] > total;
            });
        };
        const auto partners = first_within(most);
        const std::uint64_t count = first_within(least - 1) - partners;
        if (count == 0) {
            continue;
        }
        pairs += count;
        if (const std::uint64_t ticket = random_.next() % pairs; ticket < count) {
            drawn = {*first, partners[static_cast<std::ptrdiff_t>(ticket)]};
        }
    }
    return drawn;
}

void Heuristics::split(Packing& packing) {
    const int used = packing.used();
    const int crowded = (problem_.items() + used - 1) / used;
    const int first = packing.first_rank_within(problem_.capacity - 1);
    std::int64_t room = 0;
    for (int rank = first; rank < used; ++rank) {
        const int bin = packing.bin_at(rank);
        const int eligible = packing.count(bin) >= crowded ? 1 : 0;
        wheel_[rank] = room += eligible * (problem_.capacity - packing.load(bin));
    }
    work_counter_.add((used - first) / 3);
    int rank = 0;
    if (room > 0) {
        const auto ball = static_cast<std::int64_t>(random_.next() % room);
        rank = static_cast<int>(
            std::upper_bound(wheel_.begin() + first, wheel_.begin() + used, ball) - wheel_.begin());
    }
    while (packing.count(packing.bin_at(rank)) < crowded) {
        ++rank;
    }
    const int bin = packing.bin_at(rank);
    look_into(packing, bin);
    const std::span<int> half = hyflex::draw_some(random_, items_, packing.count(bin) / 2);
    std::ranges::sort(half);
    trade(packing, bin, half, packing.new_bin(), {});
}

void Heuristics::shuffle_exons(Packing& packing, const Packing& mate) {
    child_.clear(problem_);
    placed_.assign(problem_.items(), 0);
    const auto load_at = [](const Packing& parent, int rank) {
        return rank < parent.used() ? parent.load(parent.bin_at(rank)) : 0;
    };
    for (int ours = 0, theirs = 0; ours < packing.used() || theirs < mate.used();) {
        const bool own = load_at(packing, ours) >= load_at(mate, theirs);
        const Packing& parent = own ? packing : mate;
        bool whole = true;
        items_.clear();
        parent.for_each_item(parent.bin_at(own ? ours++ : theirs++), [&](int item) {
            whole = whole && placed_[item] == 0;
            items_.push_back(item);
        });
        if (whole) {
            child_.add(child_.used(), items_);
            std::ranges::for_each(items_, [this](int item) { placed_[item] = 1; });
        }
    }
    items_.clear();
    for (int item = 0; item < problem_.items(); ++item) {
        if (placed_[item] == 0) {
            items_.push_back(item);
        }
    }
    work_counter_.add(8 * problem_.items());
    best_fit_decreasing(child_);
    std::swap(packing, child_);
}

void Heuristics::look_into(const Packing& packing, int bin) {
    items_.clear();
    packing.for_each_item(bin, [this](int item) { items_.push_back(item); });
    std::ranges::sort(items_);
    work_counter_.add(6 * items_.size());
}

void Heuristics::trade(Packing& packing, int bin, Packing::Items given, int other,
                       Packing::Items received) {
    packing.trade(bin, given, other, received);
    work_counter_.add(4 * work_of_a_change(packing));
}

// Packs `items_`, which are loose and in order. Past the deadline each gets a bin of its own.
void Heuristics::best_fit_decreasing(Packing& packing) {
    for (const int item : items_) {
        if (work_counter_.expired()) {
            packing.add(packing.used(), just(item));
        } else {
            best_fit(problem_, packing, item);
        }
        work_counter_.add(work_of_a_change(packing));
    }
}

}  // namespace binpacking
