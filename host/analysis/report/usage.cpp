#include "report/usage.hpp"

#include <algorithm>
#include <cmath>

#include "report/numbers.hpp"
#include "store/report_queries.hpp"
#include "store/stored_numbers.hpp"

namespace journeyman {

Usage::Usage(Database& database, const ComparedProblem& problem,
             const std::vector<std::size_t>& solvers) {
    Statement counters = prepare_heuristic_counts(database);
    Statement activity = prepare_activity(database);
    for (const Sample& sample : problem.samples) {
        if (std::ranges::find(solvers, sample.solver) == solvers.end()) {
            continue;
        }
        for (const ComparedRun& run : sample.runs) {
            if (Totals totals = read_shares(counters.bind(run.id)); totals.with_calls > 0) {
                read_activity(database, run.id, activity, totals);
                totals_[sample.solver].add(totals);
            }
        }
    }
}

Usage::Totals Usage::read_shares(Statement& row) {
    Totals run;
    double calls = 0;
    double new_bests = 0;
    while (row.next()) {
        const Heuristic& heuristic = run.heuristics.emplace_back(
            Heuristic{row.text(0), row.text(1), static_cast<double>(row.integer(2)),
                      static_cast<double>(row.integer(3))});
        calls += heuristic.calls;
        new_bests += heuristic.new_bests;
    }
    for (Heuristic& heuristic : run.heuristics) {
        heuristic.calls /= std::max(calls, 1.0);
        heuristic.new_bests /= std::max(new_bests, 1.0);
    }
    run.with_calls = calls > 0 ? 1 : 0;
    run.with_new_bests = new_bests > 0 ? 1 : 0;
    return run;
}

// A run notes its calls soon after each mark, so they are interpolated. After its end they stay.
void Usage::read_activity(const Database& database, std::int64_t id, Statement& row, Totals& run) {
    std::vector<double> before(run.heuristics.size());
    double progress_before = 0;
    std::size_t mark = 0;
    const auto fill = [&](double progress, const std::vector<double>& calls) {
        for (; mark < marks && static_cast<double>(mark + 1) / marks <= progress; ++mark) {
            const double part = (static_cast<double>(mark + 1) / marks - progress_before) /
                                (progress - progress_before);
            for (std::size_t h = 0; h < calls.size(); ++h) {
                run.heuristics[h].activity[mark] = std::lerp(before[h], calls[h], part);
            }
        }
    };
    for (row.bind(id); row.next();) {
        std::vector<double> calls = stored_numbers(database, id, row.text(1));
        calls.resize(before.size());
        fill(row.real(0), calls);
        before = std::move(calls);
        progress_before = row.real(0);
        run.with_activity = 1;
    }
    fill(1, before);
}

void Usage::Totals::add(const Totals& other) {
    with_calls += other.with_calls;
    with_new_bests += other.with_new_bests;
    with_activity += other.with_activity;
    for (const Heuristic& more : other.heuristics) {
        const auto sum = std::ranges::find_if(heuristics, [&](const Heuristic& known) {
            return known.name == more.name && known.kind == more.kind;
        });
        if (sum == heuristics.end()) {
            heuristics.push_back(more);
            continue;
        }
        sum->calls += more.calls;
        sum->new_bests += more.new_bests;
        std::ranges::transform(sum->activity, more.activity, sum->activity.begin(), std::plus());
    }
}

void Usage::add(const Usage& other) {
    for (const auto& [solver, totals] : other.totals_) {
        totals_[solver].add(totals);
    }
}

Json Usage::to_json(const Comparison& comparison) const {
    Json list;
    for (const auto& [solver, totals] : totals_) {
        Json& entry = list.emplace_back();
        entry["solver"] = comparison.solvers[solver].name;
        Json& heuristics = entry["heuristics"];
        for (const Heuristic& sum : totals.heuristics) {
            Json& mean = heuristics.emplace_back();
            mean["name"] = sum.name;
            mean["kind"] = sum.kind;
            mean["calls"] = rounded(sum.calls / totals.with_calls, 4);
            mean["new_bests"] = rounded(sum.new_bests / totals.with_new_bests, 4);
            if (totals.with_activity > 0 && sum.calls > 0) {
                for (const double calls : sum.activity) {
                    mean["activity"].push_back(rounded(calls / totals.with_activity, 5));
                }
            }
        }
    }
    return list;
}

}  // namespace journeyman
