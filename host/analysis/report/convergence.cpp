#include "report/convergence.hpp"

#include <algorithm>
#include <cmath>

#include "report/numbers.hpp"
#include "statistics/descriptive.hpp"
#include "store/report_queries.hpp"
#include "store/stored_numbers.hpp"

namespace journeyman {
namespace {

struct Reached {
    double when = 0;
    double value = 0;
};

// Steps compare solvers only where steps were the budget.
bool counts_steps(Database& database, const ComparedProblem& problem) {
    return std::ranges::all_of(problem.samples, [&](const Sample& sample) {
        return sample.runs.empty() || has_no_time_budget(database, sample.runs.front().id);
    });
}

std::vector<Reached> read_record(const Database& database, std::int64_t run, Statement& row,
                                 const ComparedProblem& problem) {
    const auto hypervolume = [&] {
        Points points(problem.objectives.size());
        points.add(stored_numbers(database, run, row.text(1), points.objectives()));
        return points.empty() ? no_value : (*problem.hypervolume)(points);
    };
    std::vector<Reached> record;
    for (row.bind(run); row.next();) {
        const double value = problem.hypervolume ? hypervolume() : row.real(1);
        if (std::isfinite(value)) {
            record.push_back({row.real(0), value});
        }
    }
    return record;
}

}  // namespace

Convergence::Convergence(Database& database, const ComparedProblem& problem,
                         const std::vector<std::size_t>& solvers)
    : end_(0), sign_(problem.maximised ? -1 : 1), digits_(8) {
    const bool by_steps = counts_steps(database, problem);
    axis_ = by_steps ? "steps" : "seconds";
    Statement row = prepare_convergence(database, by_steps, problem.hypervolume.has_value());
    std::multimap<std::size_t, std::vector<Reached>> records;
    for (const Sample& sample : problem.samples) {
        if (std::ranges::find(solvers, sample.solver) == solvers.end()) {
            continue;
        }
        const bool recorded =
            !sample.runs.empty() && was_searched_here(database, sample.runs.front().id);
        for (const ComparedRun& run : sample.runs) {
            std::vector<Reached> record = read_record(database, run.id, row, problem);
            if (!record.empty()) {
                // A snapshot is thinned, so only the whole front has the value of the tables.
                if (problem.hypervolume && run.status == ComparedRun::Status::solved) {
                    record.back().value = run.value;
                }
                end_ = std::fmax(std::max(end_, record.back().when),
                                 by_steps ? run.steps : run.seconds);
            }
            // An unsolved run counts as never having reached anything.
            if (!record.empty() || (recorded && run.status != ComparedRun::Status::solved)) {
                records.emplace(sample.solver, std::move(record));
            }
        }
    }
    std::map<std::size_t, std::vector<Costs>> runs;
    for (const auto& [solver, record] : records) {
        Costs& costs = runs[solver].emplace_back();
        auto next = record.begin();
        double cost = INFINITY;
        for (std::size_t index = 0; index < moments; ++index) {
            for (; next != record.end() && next->when <= moment(index); ++next) {
                cost = sign_ * next->value;
            }
            costs[index] = cost;
        }
    }
    for (const auto& [solver, own] : runs) {
        lines_[solver] = line_of(own);
    }
}

Convergence::Line Convergence::line_of(const std::vector<Costs>& runs) {
    Line line{{}, 1, runs.size()};
    std::vector<double> costs(runs.size());
    for (std::size_t index = 0; index < moments; ++index) {
        std::ranges::transform(runs, costs.begin(), [&](const Costs& c) { return c[index]; });
        std::ranges::sort(costs);
        for (std::size_t k = 0; k < line.quartiles.size(); ++k) {
            line.quartiles[k][index] = statistics::quantile(costs, static_cast<double>(k + 1) / 4);
        }
    }
    return line;
}

double Convergence::moment(std::size_t index) const {
    static const Costs shares = [] {
        Costs all{};
        for (std::size_t at = 0; at < moments; ++at) {
            all[at] = std::pow(1000, static_cast<double>(at) / (moments - 1) - 1);
        }
        return all;
    }();
    return end_ * shares[index];
}

void Convergence::add_gaps(const Convergence& other, const ComparedProblem& problem) {
    if (!(std::abs(problem.best) > 0)) {
        return;
    }
    for (const auto& [solver, line] : other.lines_) {
        Line& sum = lines_[solver];
        ++sum.problems;
        sum.runs += line.runs;
        for (std::size_t k = 0; k < sum.quartiles.size(); ++k) {
            for (std::size_t index = 0; index < moments; ++index) {
                sum.quartiles[k][index] += (line.quartiles[k][index] - other.sign_ * problem.best) /
                                           std::abs(problem.best);
            }
        }
    }
}

Json Convergence::to_json(const Comparison& comparison) const {
    std::size_t most_problems = 0;
    for (const auto& [solver, line] : lines_) {
        most_problems = std::max(most_problems, line.problems);
    }
    Json lines = Json::array();
    for (const auto& [solver, line] : lines_) {
        const auto mean_of = [&](Costs costs) {
            for (double& cost : costs) {
                cost *= sign_ / static_cast<double>(most_problems);
            }
            return rounded(costs, digits_);
        };
        const auto& [better, median, worse] = line.quartiles;
        // A mean over fewer problems could not be set beside the others.
        if (line.problems == most_problems && std::isfinite(median.back())) {
            lines.push_back({{"solver", comparison.solvers[solver].name},
                             {"runs", line.runs},
                             {"better", mean_of(better)},
                             {"median", mean_of(median)},
                             {"worse", mean_of(worse)}});
        }
    }
    if (lines.empty() || end_ <= 0) {
        return nullptr;
    }
    Json json;
    json["axis"] = axis_;
    for (std::size_t index = 0; index < moments; ++index) {
        json["x"].push_back(rounded(moment(index), 4));
    }
    json["lines"] = std::move(lines);
    return json;
}

}  // namespace journeyman
