#include "tours/search/pareto_neighbourhoods.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tour {

void ParetoNeighbourhoods::Cycles::clear() {
    all.clear();
    by_loss.clear();
}

void ParetoNeighbourhoods::Cycles::add(double gain, const KOptMove& exchange,
                                       const Lengths& lengths) {
    // Only a tour far behind the front has more.
    constexpr std::size_t most_kept = 20000;
    if (all.size() < most_kept) {
        by_loss.emplace_back(-gain, all.size());
        all.push_back({exchange, lengths});
    }
}

ParetoNeighbourhoods::ParetoNeighbourhoods(Workspace& space)
    : space_(space),
      memory_(space.problem),
      ab_cycles_(space),
      leaving_(space.problem.size()),
      keys_(space.problem.size()) {
    for (std::size_t node = 0; node < keys_.size(); ++node) {
        keys_[node] = jm::Random::derive(0, node);
    }
}

void ParetoNeighbourhoods::explore(Neighbourhood neighbourhood, double slack) {
    neighbourhood_ = neighbourhood;
    slack_ = slack * space_.graph.mean_cost(space_.array.lengths());
    neighbour_.base = nullptr;
    whole_.clear();
    splitting_.clear();
    neighbourhood.edges == Neighbourhood::recalled ? recall() : enumerate();
    try_pairs(whole_);
    try_pairs(splitting_);
}

void ParetoNeighbourhoods::recall() {
    learn_differences();
    const ArrayTour& array = space_.array;
    const std::uint64_t inspected = memory_.inspected();
    Lengths lengths{};
    for (const MoveMemory::Index index : memory_.recall(array)) {
        const double* change = memory_.change(index);
        const double gain = -space_.graph.cost(change);
        if (gain > -slack_) {
            std::transform(change, change + space_.problem.objectives(), array.lengths().begin(),
                           lengths.begin(), std::plus());
            if (neighbourhood_.pairs || space_.host.wanted(lengths.data())) {
                consider(memory_.exchange(index), gain, lengths);
            }
        }
    }
    space_.edges_considered += array.size() + 2 * (memory_.inspected() - inspected);
}

// This is how the repertoire comes by what other heuristics, and other threads, have found.
void ParetoNeighbourhoods::learn_differences() {
    constexpr double most_differing = 0.3;
    constexpr double most_change = 0.5;  // In mean edges.
    constexpr std::size_t most_halves = 6;
    const ArrayTour& array = space_.array;
    const CandidateGraph& graph = space_.graph;
    ab_cycles_.compare(previous_.empty() ? array.order() : previous_);
    previous_ = array.order();
    if (ab_cycles_.nodes().size() > KOptMove::most_edges / 2.0 + most_differing * array.size()) {
        return;
    }
    const double cost = graph.cost(array.lengths().data());
    const double tolerance = most_change * graph.mean_cost(array.lengths());
    const auto learn = [&](const KOptMove& exchange) {
        if (std::abs(graph.cost(exchange.result(space_.problem, array).data()) - cost) <
            tolerance) {
            memory_.learn(exchange, array);
        }
    };
    halves_.clear();
    for (const int start : ab_cycles_.nodes()) {
        const std::span<const int> ends = ab_cycles_.take_cycle(start);
        if (ends.empty() || ends.size() > trial_.ends.size()) {
            continue;
        }
        std::ranges::copy(ends, trial_.ends.begin());
        trial_.count = static_cast<int>(ends.size());
        if (Rearrangement(trial_, array).valid()) {
            learn(trial_);
        } else if (halves_.size() < most_halves) {
            for (const KOptMove& half : halves_) {
                if (half.fits_with(trial_) && Rearrangement(half.with(trial_), array).valid()) {
                    learn(half.with(trial_));
                }
            }
            halves_.push_back(trial_);
        }
    }
}

void ParetoNeighbourhoods::enumerate() {
    const ArrayTour& array = space_.array;
    salt_ = jm::Random::derive(salt_, 0);
    for (int position = 0; position < array.size(); ++position) {
        leaving_[array.at(position)] =
            space_.graph.cost(array.at(position), array.at(position + 1));
    }
    // A poor tour, or a long edge, has too many neighbours that gain to look at them all.
    constexpr int most_work_per_edge = 2000;
    for (int position = 0; position < array.size(); ++position) {
        if (position % 16 == 0 && space_.host.expired()) {
            return;
        }
        const int from = array.at(position);
        const int to = array.at(position + 1);
        for (const Side side : {Side::incoming, Side::outgoing}) {
            side_ = side;
            work_limit_ = space_.edges_considered + most_work_per_edge;
            trial_.count = 0;
            side == Side::incoming ? trial_.push(from, to) : trial_.push(to, from);
            extend(leaving_[from], salt_ + print(from, to));
        }
    }
}

// If a cycle loses less than the slack, then from one of its edges on, every part of it loses less
// than its share of the slack.
void ParetoNeighbourhoods::extend(double gain, std::uint64_t edges_print) {
    const ArrayTour& array = space_.array;
    const bool directed = space_.problem.directed();
    const int edges = trial_.count / 2;
    const int first = trial_.ends[0];
    const int last = trial_.ends[trial_.count - 1];
    const int after = array.next(last);
    const int before = array.previous(last);
    const double affordable = gain + slack_ * edges / neighbourhood_.edges;
    for (const auto& [added, node] : space_.graph.candidates(last, side_)) {
        if (added >= affordable || ++space_.edges_considered > work_limit_) {
            break;
        }
        if (directed ? node == (side_ == Side::incoming ? before : after)
                     : node == before || node == after) {
            continue;
        }
        for (const bool forward : {true, false}) {
            const int other = array.step(node, forward);
            if ((directed && forward != (side_ == Side::incoming)) || removed(node, other)) {
                continue;
            }
            const double open_gain = gain - added + leaving_[forward ? node : other];
            trial_.push(node, other);
            const std::uint64_t open_print = edges_print + print(last, node) + print(node, other);
            if (other != first) {
                close(open_gain - space_.graph.cost(other, first, side_),
                      open_print + print(other, first));
            }
            if (edges + 1 < neighbourhood_.edges) {
                extend(open_gain, open_print);
            }
            trial_.pop();
        }
    }
}

void ParetoNeighbourhoods::close(double gain, std::uint64_t edges_print) {
    space_.edges_considered += 2;
    // A cycle is found in both directions, and from several of its edges.
    if (gain <= -slack_ ||
        std::exchange(seen_[edges_print >> (64 - seen_bits)], edges_print) == edges_print) {
        return;
    }
    consider(trial_, gain, trial_.result(space_.problem, space_.array));
}

bool ParetoNeighbourhoods::removed(int a, int b) const {
    for (int end = 0; end < trial_.count; end += 2) {
        const int from = trial_.ends[end];
        const int to = trial_.ends[end + 1];
        if ((from == a && to == b) || (from == b && to == a)) {
            return true;
        }
    }
    return false;
}

void ParetoNeighbourhoods::consider(const KOptMove& exchange, double gain, const Lengths& lengths) {
    space_.edges_considered += exchange.count;
    Rearrangement rearrangement(exchange, space_.array);
    if (rearrangement.valid() && space_.host.wanted(lengths.data())) {
        offer(exchange, rearrangement, lengths);
    }
    if (neighbourhood_.pairs && exchange.second == 0) {
        (rearrangement.valid() ? whole_ : splitting_).add(gain, exchange, lengths);
    }
}

void ParetoNeighbourhoods::try_pairs(Cycles& cycles) {
    constexpr std::size_t most_paired = 150;
    const auto last = cycles.by_loss.begin() + std::min(cycles.by_loss.size(), most_paired);
    std::ranges::partial_sort(cycles.by_loss, last);
    Lengths lengths{};
    for (auto a = cycles.by_loss.begin(); a != last; ++a) {
        const Cycle& first = cycles.all[a->second];
        for (auto b = a + 1; b != last && a->first + b->first < slack_; ++b) {
            const Cycle& second = cycles.all[b->second];
            space_.edges_considered += 4;
            for (int k = 0; k < space_.problem.objectives(); ++k) {
                lengths[k] = first.lengths[k] - space_.array.lengths()[k] + second.lengths[k];
            }
            if (first.exchange.fits_with(second.exchange) && space_.host.wanted(lengths.data())) {
                const KOptMove both = first.exchange.with(second.exchange);
                if (Rearrangement rearrangement(both, space_.array); rearrangement.valid()) {
                    offer(both, rearrangement, lengths);
                }
            }
        }
    }
}

void ParetoNeighbourhoods::offer(const KOptMove& exchange, Rearrangement& rearrangement,
                                 const Lengths& lengths) {
    constexpr int work_of_an_offer = 30;
    if (neighbour_.base == nullptr) {
        // Several generations share one base, which is most of an archive's memory.
        constexpr std::size_t most_inherited = 16;
        space_.array.store(neighbour_, most_inherited);
        inherited_ = neighbour_.flips.size();
    }
    const std::span<const Flip> flips = rearrangement.flips();
    neighbour_.flips.resize(inherited_);
    neighbour_.flips.insert(neighbour_.flips.end(), flips.begin(), flips.end());
    neighbour_.lengths = lengths;
    space_.host.offer(neighbour_, lengths.data());
    space_.edges_considered += work_of_an_offer;
    if (neighbourhood_.edges != Neighbourhood::recalled || neighbourhood_.pairs) {
        memory_.learn(exchange, space_.array);
    }
}

}  // namespace tour
