#include "tours/search/explorer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tour {

void Explorer::Cycles::clear() {
    all.clear();
    by_loss.clear();
}

void Explorer::Cycles::add(double gain, const Exchange& exchange, const Lengths& lengths) {
    // Only a tour far behind the front has more.
    constexpr std::size_t most_kept = 20000;
    if (all.size() < most_kept) {
        by_loss.emplace_back(-gain, all.size());
        all.push_back({exchange, lengths});
    }
}

Explorer::Explorer(Workspace& space)
    : space_(space),
      repertoire_(space.problem),
      differences_(space),
      leaving_(space.problem.size()),
      keys_(space.problem.size()) {
    for (std::size_t node = 0; node < keys_.size(); ++node) {
        keys_[node] = jm::Random::derive(0, node);
    }
}

void Explorer::explore(Neighbourhood neighbourhood, double slack) {
    neighbourhood_ = neighbourhood;
    slack_ = slack * space_.guide.mean_cost(space_.ring.lengths());
    neighbour_.base = nullptr;
    whole_.clear();
    splitting_.clear();
    neighbourhood.edges == Neighbourhood::recalled ? recall() : enumerate();
    try_pairs(whole_);
    try_pairs(splitting_);
}

void Explorer::recall() {
    learn_differences();
    const Ring& ring = space_.ring;
    const std::uint64_t inspected = repertoire_.inspected();
    Lengths lengths{};
    for (const Repertoire::Index index : repertoire_.recall(ring)) {
        const double* change = repertoire_.change(index);
        const double gain = -space_.guide.cost(change);
        if (gain > -slack_) {
            std::transform(change, change + space_.problem.objectives(), ring.lengths().begin(),
                           lengths.begin(), std::plus());
            if (neighbourhood_.pairs || space_.host.wanted(lengths.data())) {
                consider(repertoire_.exchange(index), gain, lengths);
            }
        }
    }
    space_.edges_considered += ring.size() + 2 * (repertoire_.inspected() - inspected);
}

// This is how the repertoire comes by what other heuristics, and other threads, have found.
void Explorer::learn_differences() {
    constexpr double most_differing = 0.3;
    constexpr double most_change = 0.5;  // In mean edges.
    constexpr std::size_t most_halves = 6;
    const Ring& ring = space_.ring;
    const Guide& guide = space_.guide;
    differences_.compare(previous_.empty() ? ring.order() : previous_);
    previous_ = ring.order();
    if (differences_.nodes().size() > Exchange::most_edges / 2.0 + most_differing * ring.size()) {
        return;
    }
    const double cost = guide.cost(ring.lengths().data());
    const double tolerance = most_change * guide.mean_cost(ring.lengths());
    const auto learn = [&](const Exchange& exchange) {
        if (std::abs(guide.cost(exchange.result(space_.problem, ring).data()) - cost) < tolerance) {
            repertoire_.learn(exchange, ring);
        }
    };
    halves_.clear();
    for (const int start : differences_.nodes()) {
        const std::span<const int> ends = differences_.take_cycle(start);
        if (ends.empty() || ends.size() > trial_.ends.size()) {
            continue;
        }
        std::ranges::copy(ends, trial_.ends.begin());
        trial_.count = static_cast<int>(ends.size());
        if (Rearrangement(trial_, ring).valid()) {
            learn(trial_);
        } else if (halves_.size() < most_halves) {
            for (const Exchange& half : halves_) {
                if (half.fits_with(trial_) && Rearrangement(half.with(trial_), ring).valid()) {
                    learn(half.with(trial_));
                }
            }
            halves_.push_back(trial_);
        }
    }
}

void Explorer::enumerate() {
    const Ring& ring = space_.ring;
    salt_ = jm::Random::derive(salt_, 0);
    for (int place = 0; place < ring.size(); ++place) {
        leaving_[ring.at(place)] = space_.guide.cost(ring.at(place), ring.at(place + 1));
    }
    // A poor tour, or a long edge, has too many neighbours that gain to look at them all.
    constexpr int most_work_per_edge = 2000;
    for (int place = 0; place < ring.size(); ++place) {
        if (place % 16 == 0 && space_.host.expired()) {
            return;
        }
        const int from = ring.at(place);
        const int to = ring.at(place + 1);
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
void Explorer::extend(double gain, std::uint64_t edges_print) {
    const Ring& ring = space_.ring;
    const bool directed = space_.problem.directed();
    const int edges = trial_.count / 2;
    const int first = trial_.ends[0];
    const int last = trial_.ends[trial_.count - 1];
    const int after = ring.next(last);
    const int before = ring.previous(last);
    const double affordable = gain + slack_ * edges / neighbourhood_.edges;
    for (const auto& [added, node] : space_.guide.candidates(last, side_)) {
        if (added >= affordable || ++space_.edges_considered > work_limit_) {
            break;
        }
        if (directed ? node == (side_ == Side::incoming ? before : after)
                     : node == before || node == after) {
            continue;
        }
        for (const bool forward : {true, false}) {
            const int other = ring.step(node, forward);
            if ((directed && forward != (side_ == Side::incoming)) || removed(node, other)) {
                continue;
            }
            const double open_gain = gain - added + leaving_[forward ? node : other];
            trial_.push(node, other);
            const std::uint64_t open_print = edges_print + print(last, node) + print(node, other);
            if (other != first) {
                close(open_gain - space_.guide.cost(other, first, side_),
                      open_print + print(other, first));
            }
            if (edges + 1 < neighbourhood_.edges) {
                extend(open_gain, open_print);
            }
            trial_.pop();
        }
    }
}

void Explorer::close(double gain, std::uint64_t edges_print) {
    space_.edges_considered += 2;
    // A cycle is found in both directions, and from several of its edges.
    if (gain <= -slack_ ||
        std::exchange(seen_[edges_print >> (64 - seen_bits)], edges_print) == edges_print) {
        return;
    }
    consider(trial_, gain, trial_.result(space_.problem, space_.ring));
}

bool Explorer::removed(int a, int b) const {
    for (int end = 0; end < trial_.count; end += 2) {
        const int from = trial_.ends[end];
        const int to = trial_.ends[end + 1];
        if ((from == a && to == b) || (from == b && to == a)) {
            return true;
        }
    }
    return false;
}

void Explorer::consider(const Exchange& exchange, double gain, const Lengths& lengths) {
    space_.edges_considered += exchange.count;
    Rearrangement rearrangement(exchange, space_.ring);
    if (rearrangement.valid() && space_.host.wanted(lengths.data())) {
        offer(exchange, rearrangement, lengths);
    }
    if (neighbourhood_.pairs && exchange.second == 0) {
        (rearrangement.valid() ? whole_ : splitting_).add(gain, exchange, lengths);
    }
}

void Explorer::try_pairs(Cycles& cycles) {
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
                lengths[k] = first.lengths[k] - space_.ring.lengths()[k] + second.lengths[k];
            }
            if (first.exchange.fits_with(second.exchange) && space_.host.wanted(lengths.data())) {
                const Exchange both = first.exchange.with(second.exchange);
                if (Rearrangement rearrangement(both, space_.ring); rearrangement.valid()) {
                    offer(both, rearrangement, lengths);
                }
            }
        }
    }
}

void Explorer::offer(const Exchange& exchange, Rearrangement& rearrangement,
                     const Lengths& lengths) {
    constexpr int work_of_an_offer = 30;
    if (neighbour_.base == nullptr) {
        // Several generations share one base, which is most of an archive's memory.
        constexpr std::size_t most_inherited = 16;
        space_.ring.store(neighbour_, most_inherited);
        inherited_ = neighbour_.flips.size();
    }
    const std::span<const Flip> flips = rearrangement.flips();
    neighbour_.flips.resize(inherited_);
    neighbour_.flips.insert(neighbour_.flips.end(), flips.begin(), flips.end());
    neighbour_.lengths = lengths;
    space_.host.offer(neighbour_, lengths.data());
    space_.edges_considered += work_of_an_offer;
    if (neighbourhood_.edges != Neighbourhood::recalled || neighbourhood_.pairs) {
        repertoire_.learn(exchange, space_.ring);
    }
}

}  // namespace tour
