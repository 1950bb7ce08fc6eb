#include "search/search_statistics.hpp"

#include <algorithm>
#include <utility>

namespace journeyman {
namespace {

constexpr double curve_spacing = 1.014;
constexpr std::size_t max_note_names = 1000;

}  // namespace

void SearchStatistics::note(std::string_view name, double value) {
    auto found = notes_.find(name);
    if (found == notes_.end()) {
        if (notes_.size() == max_note_names) {
            return;
        }
        found = notes_.emplace(name, NoteSummary{}).first;
    }
    ++found->second.count;
    found->second.last = value;
}

void SearchStatistics::improve(CurvePoint point) {
    const std::size_t size = curve_.size();
    if (size >= 2 && point.seconds < curve_[size - 2].seconds * curve_spacing) {
        curve_.back() = point;
    } else {
        curve_.push_back(point);
    }
}

void SearchStatistics::mark_activity(double progress) {
    Activity& mark = activity_.emplace_back(Activity{progress, {}});
    for (const HeuristicCounts& counts : counts_) {
        mark.calls.push_back(counts.calls);
    }
}

void SearchStatistics::merge(const SearchStatistics& other) {
    if (activity_.empty()) {
        activity_ = other.activity_;
        snapshots_ = other.snapshots_;
    }
    for (std::size_t h = 0; h < counts_.size(); ++h) {
        HeuristicCounts& sum = counts_[h];
        const HeuristicCounts& more = other.counts_[h];
        sum.calls += more.calls;
        sum.improved += more.improved;
        sum.worsened += more.worsened;
        sum.abandoned += more.abandoned;
        sum.accepted += more.accepted;
        sum.new_bests += more.new_bests;
        sum.work += more.work;
        sum.seconds += more.seconds;
    }
    for (const auto& [name, summary] : other.notes_) {
        notes_.try_emplace(name, NoteSummary{0, summary.last}).first->second.count += summary.count;
    }
    std::vector<CurvePoint> points = std::exchange(curve_, {});
    points.insert(points.end(), other.curve_.begin(), other.curve_.end());
    std::ranges::stable_sort(points, {}, &CurvePoint::seconds);
    for (const CurvePoint& point : points) {
        if (curve_.empty() || point.objective < curve_.back().objective) {
            curve_.push_back(point);
        }
    }
}

}  // namespace journeyman
