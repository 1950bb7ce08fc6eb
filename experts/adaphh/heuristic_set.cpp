#include "adaphh/heuristic_set.hpp"

#include <cmath>
#include <numeric>

#include "strategy/nominal_time.hpp"

namespace adaphh {
namespace {

int base_tenure(int heuristics) { return static_cast<int>(std::lround(std::sqrt(2 * heuristics))); }
int shortest_phase(int heuristics) { return 50 * heuristics; }
int longest_phase(int heuristics) {
    return std::max(500 * base_tenure(heuristics), shortest_phase(heuristics));
}

}  // namespace

double performance(const Record& record, bool phase_had_new_best, BudgetState now) {
    const CallStatistics& phase = record.phase;
    const CallStatistics& total = record.total;
    if (phase.calls == 0) {
        return 0;
    }
    const double bests = 1 + static_cast<double>(phase.new_bests);
    const double new_best_term =
        phase_had_new_best ? bests * bests * now.remaining() * strategy::nominal_budget : 0;
    return (1e8 * new_best_term + 1e5 * phase.gain - 1e-4 * phase.loss) / now.seconds(phase.time) +
           (1e-6 * total.gain - 1e-9 * total.loss) / now.seconds(total.time);
}

HeuristicSet::HeuristicSet(int heuristics)
    : base_tenure_(base_tenure(heuristics)),
      phase_length_(longest_phase(heuristics)),
      members_(heuristics, Member{base_tenure_}) {}

int HeuristicSet::active_count() const {
    return static_cast<int>(std::ranges::count(members_, 0, &Member::tabu_phases));
}

void HeuristicSet::review(const Records& records, BudgetState now) {
    exclude_by_rank(records, now);
    exclude_slow(records);
    for (int heuristic = 0; heuristic < size(); ++heuristic) {
        Member& member = members_[heuristic];
        if (!active(heuristic)) {
            member.banned |= member.tenure == 2 * base_tenure_ && records[heuristic].slowness > 5;
        } else if (member.probation > 0) {
            --member.probation;
            member.tenure = member.probation == 0 ? base_tenure_ : member.tenure;
        }
    }
    phase_length_ = next_phase_length(records, now);
}

std::vector<int> HeuristicSet::quality_indices(const Records& records, BudgetState now) const {
    const bool had_new_best = std::ranges::any_of(
        records, [](const Record& record) { return record.phase.new_bests > 0; });
    std::vector<double> scores(size());
    for (int heuristic = 0; heuristic < size(); ++heuristic) {
        scores[heuristic] =
            active(heuristic) ? performance(records[heuristic], had_new_best, now) : 0;
    }
    std::vector<int> indices(size(), 1);
    for (int heuristic = 0; heuristic < size(); ++heuristic) {
        for (int other = 0; other < size() && scores[heuristic] != 0; ++other) {
            indices[heuristic] += active(other) && scores[other] < scores[heuristic] ? 1 : 0;
        }
    }
    return indices;
}

void HeuristicSet::exclude_by_rank(const Records& records, BudgetState now) {
    const std::vector<int> indices = quality_indices(records, now);
    const int mean_rank = std::accumulate(indices.begin(), indices.end(), 0) / size();
    for (int heuristic = 0; heuristic < size(); ++heuristic) {
        Member& member = members_[heuristic];
        if (!active(heuristic)) {
            if (!member.banned && --member.tabu_phases == 0) {
                member.probation = 2;
            }
        } else if (indices[heuristic] < mean_rank) {
            member.tenure =
                member.probation > 0 ? std::min(member.tenure + 1, 2 * base_tenure_) : base_tenure_;
            member.tabu_phases = member.tenure;
            member.probation = 0;
        }
    }
}

void HeuristicSet::exclude_slow(const Records& records) {
    const auto sum_over_active = [&](const auto& value) {
        double sum = 0;
        for (int heuristic = 0; heuristic < size(); ++heuristic) {
            sum += active(heuristic) ? value(records[heuristic]) : 0;
        }
        return sum;
    };
    const double mean =
        sum_over_active([](const Record& record) { return record.slowness; }) / active_count();
    const double spread = std::sqrt(
        sum_over_active([&](const Record& record) { return std::pow(record.slowness - mean, 2); }));
    const auto found_best = [](const Record& record) { return record.total.new_bests > 0 ? 1 : 0; };
    for (int heuristic = 0; heuristic < size() && spread > 2; ++heuristic) {
        const Record& record = records[heuristic];
        if (active(heuristic) && record.slowness > 2 * mean && record.phase.new_bests == 0 &&
            members_[heuristic].probation == 0 && sum_over_active(found_best) >= 2) {
            members_[heuristic].tabu_phases = base_tenure_;
        }
    }
}

// A phase should take a hundredth of the budget.
int HeuristicSet::next_phase_length(const Records& records, BudgetState now) const {
    const int count = active_count();
    double seconds_per_call = 0;
    for (int heuristic = 0; heuristic < size(); ++heuristic) {
        const CallStatistics& total = records[heuristic].total;
        if (!active(heuristic)) {
            continue;
        }
        if (total.calls == 0) {
            return shortest_phase(count);
        }
        seconds_per_call += now.seconds(total.time) / static_cast<double>(total.calls) / count;
    }
    return static_cast<int>(std::clamp<double>(strategy::nominal_budget / 100 / seconds_per_call,
                                               shortest_phase(count), longest_phase(count)));
}

}  // namespace adaphh
