// The statistics of one problem.
#include <algorithm>
#include <cmath>

#include "comparison/steps.hpp"
#include "journeyman/base.hpp"
#include "statistics/descriptive.hpp"

namespace journeyman {
namespace {

double mean_over_runs(const Sample& sample, double ComparedRun::* member) {
    std::vector<double> values;
    values.reserve(sample.runs.size());
    for (const ComparedRun& run : sample.runs) {
        values.push_back(run.*member);
    }
    return mean_of_known(std::move(values));
}

void set_costs(ComparedProblem& problem, double sign) {
    std::vector<double> all;
    for (const Sample& sample : problem.samples) {
        for (const ComparedRun& run : sample.runs) {
            all.push_back(run.status == ComparedRun::Status::solved ? sign * run.value
                                                                    : jm::infinity);
        }
    }
    all = statistics::with_noise_removed(all);
    auto next = all.begin();
    for (Sample& sample : problem.samples) {
        sample.costs.assign(next, next + std::ssize(sample.runs));
        next += std::ssize(sample.runs);
        sample.sorted_costs = sample.costs;
        std::ranges::sort(sample.sorted_costs);
    }
}

void describe(Sample& sample, double sign) {
    const auto count = [&](ComparedRun::Status status) {
        return std::ranges::count(sample.runs, status, &ComparedRun::status);
    };
    RunCounts& counts = sample.counts;
    counts.runs = sample.runs.size();
    counts.infeasible = count(ComparedRun::Status::infeasible);
    counts.failed = count(ComparedRun::Status::failed);

    const auto natural = [&](double cost) {
        return std::isfinite(cost) ? sign * cost + 0.0 : no_value;
    };
    const auto at = [&](double share) {
        return natural(statistics::quantile(sample.sorted_costs, share));
    };
    const auto solved = std::span(sample.sorted_costs).first(counts.runs - counts.unsolved());
    sample.mean = natural(statistics::mean(solved));
    sample.sd = statistics::standard_deviation(solved);
    sample.best = at(0);
    sample.lower_quartile = at(sign > 0 ? 0.25 : 0.75);
    sample.median = at(0.5);
    sample.upper_quartile = at(sign > 0 ? 0.75 : 0.25);
    sample.worst = at(1);
    sample.seconds = mean_over_runs(sample, &ComparedRun::seconds);
    sample.steps = mean_over_runs(sample, &ComparedRun::steps);
    sample.points = mean_over_runs(sample, &ComparedRun::points);
    sample.share_found = mean_over_runs(sample, &ComparedRun::share_found);
}

void set_ranks(ComparedProblem& problem, double sign) {
    std::vector<Sample*> ran;
    std::vector<double> unsolved;
    std::vector<double> means;
    for (Sample& sample : problem.samples) {
        if (!sample.runs.empty()) {
            ran.push_back(&sample);
            unsolved.push_back(sample.counts.unsolved_share());
            means.push_back(std::isnan(sample.mean) ? jm::infinity : sign * sample.mean);
        }
    }
    unsolved = statistics::ranks(unsolved);
    std::vector<double> order = statistics::ranks(statistics::with_noise_removed(means));
    for (std::size_t index = 0; index < ran.size(); ++index) {
        order[index] += unsolved[index] * static_cast<double>(ran.size());
    }
    order = statistics::ranks(order);
    for (std::size_t index = 0; index < ran.size(); ++index) {
        ran[index]->rank = order[index];
    }
}

void set_gaps(ComparedProblem& problem, double sign) {
    if (!problem.best_is_known) {
        problem.best = no_value;
        for (const Sample& sample : problem.samples) {
            problem.best = sign * std::fmin(sign * problem.best, sign * sample.best);
        }
    }
    if (problem.best == 0) {
        return;  // Nothing is a share of zero.
    }
    const auto gap = [&](double value) {
        return statistics::nearly_equal(value, problem.best)
                   ? 0
                   : sign * (value - problem.best) / std::abs(problem.best);
    };
    for (Sample& sample : problem.samples) {
        sample.gap = gap(sample.mean);
        sample.best_gap = gap(sample.best);
        sample.worst_gap = gap(sample.worst);
    }
}

}  // namespace

RunCounts& RunCounts::operator+=(const RunCounts& other) {
    runs += other.runs;
    infeasible += other.infeasible;
    failed += other.failed;
    unfinished += other.unfinished;
    missing += other.missing;
    return *this;
}

double RunCounts::unsolved_share() const {
    return static_cast<double>(unsolved()) / static_cast<double>(runs);
}

const Sample* ComparedProblem::sample_of(std::size_t solver) const {
    const auto found = std::ranges::lower_bound(samples, solver, {}, &Sample::solver);
    return found != samples.end() && found->solver == solver ? &*found : nullptr;
}

double mean_of_known(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return statistics::mean(values);
}

void summarise(ComparedProblem& problem) {
    const double sign = problem.maximised ? -1 : 1;
    set_costs(problem, sign);
    for (Sample& sample : problem.samples) {
        describe(sample, sign);
    }
    set_ranks(problem, sign);
    set_gaps(problem, sign);
}

}  // namespace journeyman
