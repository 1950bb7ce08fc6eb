#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "pareto/points.hpp"

namespace journeyman {

struct HeuristicCounts {
    std::uint64_t calls = 0;
    std::uint64_t improved = 0;
    std::uint64_t worsened = 0;
    std::uint64_t abandoned = 0;
    std::uint64_t accepted = 0;
    std::uint64_t new_bests = 0;
    std::uint64_t work = 0;
    double seconds = 0;
};

struct NoteSummary {
    std::uint64_t count = 0;
    double last = 0;
};

struct CurvePoint {
    double seconds = 0;
    std::uint64_t step = 0;
    double objective = 0;  // Minimised.
};

struct Activity {
    double progress = 0;
    std::vector<std::uint64_t> calls;  // Of each heuristic so far.
};

struct Snapshot {
    double seconds = 0;
    std::uint64_t step = 0;
    Points front;
};

// The exact counts of a search, kept whether or not its steps are.
class SearchStatistics {
public:
    explicit SearchStatistics(std::size_t heuristics)
        : counts_(heuristics), unjudged_(heuristics) {}

    // Counts a call as part of the open chain, and returns its heuristic's counts to add to.
    HeuristicCounts& call(std::uint32_t heuristic) {
        if (unjudged_[heuristic]++ == 0) {
            in_chain_.push_back(heuristic);
        }
        ++counts_[heuristic].calls;
        return counts_[heuristic];
    }
    void end_chain(bool accepted) {
        for (const std::uint32_t heuristic : in_chain_) {
            counts_[heuristic].accepted += accepted ? unjudged_[heuristic] : 0;
            unjudged_[heuristic] = 0;
        }
        in_chain_.clear();
    }
    void note(std::string_view name, double value);
    // Keeps about 50 points for each doubling of time, and always the last.
    void improve(CurvePoint point);
    void mark_activity(double progress);
    void add(Snapshot snapshot) { snapshots_.push_back(std::move(snapshot)); }

    // Adds another thread's counts. Activity and snapshots remain the first thread's.
    void merge(const SearchStatistics& other);

    const std::vector<HeuristicCounts>& counts() const { return counts_; }
    const std::map<std::string, NoteSummary, std::less<>>& notes() const { return notes_; }
    const std::vector<CurvePoint>& curve() const { return curve_; }
    const std::vector<Activity>& activity() const { return activity_; }
    const std::vector<Snapshot>& snapshots() const { return snapshots_; }

private:
    std::vector<HeuristicCounts> counts_;
    std::vector<std::uint64_t> unjudged_;
    std::vector<std::uint32_t> in_chain_;
    std::map<std::string, NoteSummary, std::less<>> notes_;
    std::vector<CurvePoint> curve_;
    std::vector<Activity> activity_;
    std::vector<Snapshot> snapshots_;
};

}  // namespace journeyman
