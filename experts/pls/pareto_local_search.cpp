#include "pareto_local_search.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace pls {

ParetoLocalSearch::ParetoLocalSearch(jm::Search& search, const HeuristicGroups& groups,
                                     Front& front, jm::Random& random, std::size_t most_points)
    : search_(search), front_(front), random_(random), most_points_(most_points) {
    constexpr double shallow = 0.15;
    constexpr double deep = 0.7;
    for (const double depth : {shallow, deep}) {
        for (const std::uint32_t heuristic : groups.explorations) {
            if (neighbourhoods_.size() < Front::Entry::most_neighbourhoods) {
                neighbourhoods_.push_back({heuristic, depth});
                selection_.add(neighbourhoods_.size() - 1);
            }
        }
    }
}

void ParetoLocalSearch::work(double deadline) {
    constexpr int calls_per_turn = 16;
    constexpr int slices = 16;
    for (Neighbourhood& neighbourhood : neighbourhoods_) {
        neighbourhood.waiting.clear();
        neighbourhood.picked.clear();
    }
    queued_ = 0;
    const double slice = (deadline - search_.elapsed()) / slices;
    const jm::Archive archive(search_);
    while (search_.elapsed() < deadline && !is_full(archive.count())) {
        const double began = search_.elapsed();
        queue_new_entries();
        const std::size_t* chosen = selection_.choose_if([&](std::size_t neighbourhood) {
            return !neighbourhoods_[neighbourhood].waiting.empty() ||
                   !neighbourhoods_[neighbourhood].picked.empty();
        });
        if (chosen == nullptr) {
            return;
        }
        Neighbourhood& neighbourhood = neighbourhoods_[*chosen];
        if (neighbourhood.picked.empty()) {
            pick(neighbourhood);
        }
        int gain = 0;
        for (int left = calls_per_turn;
             left > 0 && !neighbourhood.picked.empty() && search_.elapsed() <= began + slice;
             --left) {
            gain += explore(*chosen, neighbourhood.picked.back()) ? 1 : 0;
            neighbourhood.picked.pop_back();
        }
        front_.append_new_entries();
        selection_.credit(gain, search_.elapsed() - began);
        if (archive.count() > largest_count_) {
            largest_count_ = archive.count();
            turns_at_largest_ = 0;
        } else if (archive.count() == largest_count_ && 2 * gain >= calls_per_turn) {
            ++turns_at_largest_;
        }
    }
}

// The host does not give an archive's cap. It shows when many additions leave the size unchanged;
// more local search then only replaces one point by another.
bool ParetoLocalSearch::is_full(std::size_t count) const {
    constexpr std::size_t large = 1000;
    constexpr int turns = 16;
    return count >= most_points_ ||
           (count >= large && count == largest_count_ && turns_at_largest_ >= turns);
}

void ParetoLocalSearch::queue_new_entries() {
    for (; queued_ < front_.size(); ++queued_) {
        const Front::Entry& entry = front_[queued_];
        for (std::size_t neighbourhood = 0; neighbourhood < neighbourhoods_.size() && entry.own;
             ++neighbourhood) {
            if (!entry.explored[neighbourhood]) {
                neighbourhoods_[neighbourhood].waiting.push_back(
                    static_cast<std::uint32_t>(queued_));
            }
        }
    }
}

// Takes the entry nearest to the convex hull from each cell of a grid in objective space. Gaps then
// close before crowded regions get denser, and few explored entries are dominated soon after.
void ParetoLocalSearch::pick(Neighbourhood& neighbourhood) {
    constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
    const std::size_t wanted = 32 + neighbourhood.waiting.size() / 8;
    best_in_cell_.assign(std::bit_ceil(2 * wanted), none);
    for (std::uint32_t position = 0; position < neighbourhood.waiting.size(); ++position) {
        const std::uint32_t entry = neighbourhood.waiting[position];
        std::uint64_t cell = 0;
        for (std::size_t k = 0; k < front_.objectives(); ++k) {
            const double share = std::clamp(front_.scaled(front_.point(entry), k), -1.0, 2.0);
            cell = jm::Random::derive(
                cell, static_cast<std::uint64_t>((1 + share) * neighbourhood.cells));
        }
        std::uint32_t& best = best_in_cell_[cell & (best_in_cell_.size() - 1)];
        if (best == none || front_[entry].hull_gap < front_[neighbourhood.waiting[best]].hull_gap) {
            best = position;
        }
    }
    for (const std::uint32_t position : best_in_cell_) {
        if (position != none) {
            neighbourhood.picked.push_back(std::exchange(neighbourhood.waiting[position], none));
        }
    }
    std::erase(neighbourhood.waiting, none);
    if (!neighbourhood.waiting.empty()) {
        neighbourhood.cells = std::clamp(
            neighbourhood.cells * (neighbourhood.picked.size() < wanted ? 1.25 : 0.8), 2.0, 1e7);
    }
    // Sorted by direction, since a domain may cache data for a preference. The deadline may cut the
    // list short, so it starts at a random position.
    std::ranges::sort(neighbourhood.picked, {}, [this](std::uint32_t entry) {
        return std::pair(front_[entry].direction, entry);
    });
    std::ranges::rotate(neighbourhood.picked,
                        neighbourhood.picked.begin() + random_.below(neighbourhood.picked.size()));
}

// Returns whether the archive has gained.
bool ParetoLocalSearch::explore(std::size_t neighbourhood, std::uint32_t entry) {
    front_[entry].explored[neighbourhood] = true;
    if (!front_.load(entry, entry_slot)) {
        return false;
    }
    const Preference normal = front_.normal(entry);
    const jm_preference preference = normal.view();
    jm::Call call(neighbourhoods_[neighbourhood].heuristic, entry_slot, entry_slot);
    call.depth = neighbourhoods_[neighbourhood].depth;
    call.preference = &preference;
    const jm::Outcome outcome = search_.apply(call);
    search_.judge(outcome.new_best != 0);
    return outcome.new_best != 0;
}

}  // namespace pls
