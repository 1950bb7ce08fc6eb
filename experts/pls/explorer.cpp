#include "explorer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace pls {

Explorer::Explorer(jm::Search& search, const Toolbox& tools, Front& front, jm::Random& random,
                   std::size_t most_points)
    : search_(search), front_(front), random_(random), most_points_(most_points) {
    constexpr double shallow = 0.15;
    constexpr double deep = 0.7;
    for (const double depth : {shallow, deep}) {
        for (const std::uint32_t heuristic : tools.explorations) {
            if (levels_.size() < Front::Entry::most_neighbourhoods) {
                levels_.push_back({heuristic, depth});
                rota_.add();
            }
        }
    }
}

void Explorer::work(double deadline) {
    constexpr int calls_per_turn = 16;
    constexpr int slices = 16;
    for (Level& level : levels_) {
        level.waiting.clear();
        level.picked.clear();
    }
    enlisted_ = 0;
    const double slice = (deadline - search_.elapsed()) / slices;
    const jm::Archive archive(search_);
    while (search_.elapsed() < deadline && !is_full(archive.count())) {
        const double began = search_.elapsed();
        enlist_news();
        const std::optional<std::size_t> chosen = rota_.choose([&](std::size_t level) {
            return !levels_[level].waiting.empty() || !levels_[level].picked.empty();
        });
        if (!chosen) {
            return;
        }
        Level& level = levels_[*chosen];
        if (level.picked.empty()) {
            pick(level);
        }
        int gain = 0;
        for (int left = calls_per_turn;
             left > 0 && !level.picked.empty() && search_.elapsed() <= began + slice; --left) {
            gain += explore(*chosen, level.picked.back()) ? 1 : 0;
            level.picked.pop_back();
        }
        front_.take_news();
        rota_.credit(gain, search_.elapsed() - began);
        if (archive.count() > largest_count_) {
            largest_count_ = archive.count();
            turns_at_largest_ = 0;
        } else if (archive.count() == largest_count_ && 2 * gain >= calls_per_turn) {
            ++turns_at_largest_;
        }
    }
}

// The host does not tell an archive's cap. It shows when many gains leave the size as it was, and
// filling in a large front then only trades one point for another.
bool Explorer::is_full(std::size_t count) const {
    constexpr std::size_t large = 1000;
    constexpr int turns = 16;
    return count >= most_points_ ||
           (count >= large && count == largest_count_ && turns_at_largest_ >= turns);
}

void Explorer::enlist_news() {
    for (; enlisted_ < front_.size(); ++enlisted_) {
        const Front::Entry& entry = front_[enlisted_];
        for (std::size_t level = 0; level < levels_.size() && entry.own; ++level) {
            if (!entry.explored[level]) {
                levels_[level].waiting.push_back(static_cast<std::uint32_t>(enlisted_));
            }
        }
    }
}

// Takes the entry nearest to the hull from each cell of a grid. Gaps then close before crowded
// places get denser, and few entries are explored that a neighbour's neighbour would displace.
void Explorer::pick(Level& level) {
    constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
    const std::size_t wanted = 32 + level.waiting.size() / 8;
    best_in_cell_.assign(std::bit_ceil(2 * wanted), none);
    for (std::uint32_t place = 0; place < level.waiting.size(); ++place) {
        const std::uint32_t entry = level.waiting[place];
        std::uint64_t cell = 0;
        for (std::size_t k = 0; k < front_.objectives(); ++k) {
            const double share = std::clamp(front_.scaled(front_.point(entry), k), -1.0, 2.0);
            cell = jm::Random::derive(cell, static_cast<std::uint64_t>((1 + share) * level.cells));
        }
        std::uint32_t& best = best_in_cell_[cell & (best_in_cell_.size() - 1)];
        if (best == none || front_[entry].regret < front_[level.waiting[best]].regret) {
            best = place;
        }
    }
    for (const std::uint32_t place : best_in_cell_) {
        if (place != none) {
            level.picked.push_back(std::exchange(level.waiting[place], none));
        }
    }
    std::erase(level.waiting, none);
    if (!level.waiting.empty()) {
        level.cells =
            std::clamp(level.cells * (level.picked.size() < wanted ? 1.25 : 0.8), 2.0, 1e7);
    }
    // A domain may keep what it has worked out for a preference. The deadline may cut the list
    // short, so it starts anywhere.
    std::ranges::sort(level.picked, {}, [this](std::uint32_t entry) {
        return std::pair(front_[entry].direction, entry);
    });
    std::ranges::rotate(level.picked, level.picked.begin() + random_.below(level.picked.size()));
}

// Returns whether the archive has gained.
bool Explorer::explore(std::size_t level, std::uint32_t entry) {
    front_[entry].explored[level] = true;
    if (!front_.load(entry, entry_slot)) {
        return false;
    }
    const Preference normal = front_.normal(entry);
    const jm_preference preference = normal.view();
    jm::Call call(levels_[level].heuristic, entry_slot, entry_slot);
    call.depth = levels_[level].depth;
    call.preference = &preference;
    const jm::Outcome outcome = search_.apply(call);
    search_.judge(outcome.new_best != 0);
    return outcome.new_best != 0;
}

}  // namespace pls
