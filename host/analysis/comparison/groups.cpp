// The standings of the solvers on some problems.
#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <cmath>
#include <set>

#include "comparison/preferences.hpp"
#include "comparison/steps.hpp"
#include "journeyman/base.hpp"
#include "pareto/hypervolume.hpp"
#include "statistics/multiple.hpp"

namespace journeyman {
namespace {

using Positions = std::vector<std::size_t>;
using ProblemSet = boost::dynamic_bitset<>;  // Of the group's problems.

// A solver's samples in which a run has ended.
struct Record {
    ProblemSet ran;
    std::vector<std::pair<const ComparedProblem*, const Sample*>> results;
    RunCounts counts;
};
using Records = std::map<std::size_t, Record>;

Records records_of(const Comparison& comparison, const Positions& problems) {
    Records records;
    for (std::size_t index = 0; index < problems.size(); ++index) {
        const ComparedProblem& problem = comparison.problems[problems[index]];
        for (const Sample& sample : problem.samples) {
            Record& record = records[sample.solver];
            record.ran.resize(problems.size());
            record.counts += sample.counts;
            if (!sample.runs.empty()) {
                record.ran.set(index);
                record.results.emplace_back(&problem, &sample);
            }
        }
    }
    return records;
}

// Ranks can be averaged only over a full table. Of the tables that some solver's problems or some
// problem's solvers span, this is the largest, where problems weigh more than solvers.
ProblemSet ranked_problems(const Records& records, std::size_t problems) {
    std::set<ProblemSet> candidates;
    std::vector<Positions> entrants(problems);
    for (const auto& [solver, record] : records) {
        candidates.insert(record.ran);
        for (auto at = record.ran.find_first(); at < problems; at = record.ran.find_next(at)) {
            entrants[at].push_back(solver);
        }
    }
    for (const Positions& solvers : std::set(entrants.begin(), entrants.end())) {
        ProblemSet shared(problems);
        for (const std::size_t solver : solvers) {
            shared = solver == solvers.front() ? records.at(solver).ran
                                               : shared & records.at(solver).ran;
        }
        candidates.insert(shared);
    }
    return *std::ranges::max_element(candidates, {}, [&](const ProblemSet& candidate) {
        const std::size_t solvers = std::ranges::count_if(
            records, [&](const auto& entry) { return candidate.is_subset_of(entry.second.ran); });
        const std::size_t size = candidate.count();
        return std::pair((solvers - 1) * size * size, size);
    });
}

void set_mean_front(Standing& standing, const Record& record) {
    const std::optional<HypervolumeRule>& rule = record.results.front().first->hypervolume;
    std::vector<Points> picks;
    std::vector<double> volumes;
    for (const auto& [problem, sample] : record.results) {
        if (sample->picks.empty() || problem->hypervolume->reference != rule->reference) {
            return;
        }
        picks.push_back(sample->picks);
        volumes.push_back(sample->picks_hypervolume);
    }
    standing.mean_front = mean_points(picks);
    standing.mean_front_hypervolume = hypervolume(standing.mean_front, rule->reference) / rule->box;
    standing.picks_hypervolume = statistics::mean(volumes);
}

void set_means(Standing& standing, const Record& record) {
    const auto mean = [&](double Sample::* member) {
        std::vector<double> values;
        values.reserve(record.results.size());
        for (const auto& [problem, sample] : record.results) {
            values.push_back(sample->*member);
        }
        return mean_of_known(std::move(values));
    };
    standing.seconds = mean(&Sample::seconds);
    standing.steps = mean(&Sample::steps);
    // Leaving out a problem that it never solved would flatter the solver.
    if (!record.results.empty() && std::ranges::none_of(record.results, [](const auto& result) {
            return std::isnan(result.second->mean);
        })) {
        standing.mean = mean(&Sample::mean);
        standing.gap = mean(&Sample::gap);
        standing.points = mean(&Sample::points);
        standing.share_found = mean(&Sample::share_found);
        set_mean_front(standing, record);
    }
}

// Returns the ranks, a row for each problem.
std::vector<std::vector<double>> award(const Comparison& comparison, const Positions& problems,
                                       std::vector<Standing>& ranked) {
    std::vector<std::vector<double>> table;
    for (Standing& standing : ranked) {
        standing.rank = standing.formula_one = 0;
    }
    for (const std::size_t problem : problems) {
        std::vector<double> places;
        std::vector<double> medians;
        std::vector<bool> solved;
        for (const Standing& standing : ranked) {
            const Sample& sample = *comparison.problems[problem].sample_of(standing.solver);
            places.push_back(sample.rank);
            medians.push_back(statistics::quantile(sample.sorted_costs, 0.5));
            solved.push_back(!std::isnan(sample.mean));
        }
        const std::vector<double>& ranks = table.emplace_back(statistics::ranks(places));
        const double first = std::ranges::min(ranks);
        const std::vector<double> points =
            statistics::formula_one_points(statistics::with_noise_removed(medians));
        for (std::size_t index = 0; index < ranked.size(); ++index) {
            ranked[index].rank += ranks[index];
            ranked[index].formula_one += std::isfinite(medians[index]) ? points[index] : 0;
            ranked[index].wins += solved[index] && ranks[index] == first ? 1 : 0;
        }
    }
    for (Standing& standing : ranked) {
        standing.rank /= static_cast<double>(problems.size());
    }
    return table;
}

void test_ranks(ProblemGroup& group, const std::vector<std::vector<double>>& table) {
    const statistics::RankTests tests(table);
    group.friedman_statistic = tests.friedman_statistic();
    group.friedman_p = tests.friedman_p();
    group.nemenyi_difference = tests.nemenyi_difference(significance_level);
    group.tukey_difference = tests.tukey_difference(significance_level);
    std::map<std::size_t, double> ranks;
    for (const Standing& standing : group.standings) {
        ranks[standing.solver] = standing.rank;
    }
    for (SolverPair& pair : group.pairs) {
        if (const double difference = ranks[pair.second] - ranks[pair.first];
            !std::isnan(difference)) {
            pair.tukey_p = tests.tukey_p(difference);
        }
    }
}

}  // namespace

ProblemGroup rank_group(const Comparison& comparison, std::string family, Positions problems) {
    ProblemGroup group;
    group.family = std::move(family);
    group.problems = std::move(problems);
    Records records = records_of(comparison, group.problems);
    const ProblemSet shared = ranked_problems(records, group.problems.size());
    for (auto at = shared.find_first(); at < shared.size(); at = shared.find_next(at)) {
        group.ranked_problems.push_back(group.problems[at]);
    }

    std::vector<Standing> unranked;
    for (auto& [solver, record] : records) {
        const bool is_ranked = shared.any() && shared.is_subset_of(record.ran);
        Standing& standing = (is_ranked ? group.standings : unranked).emplace_back();
        standing.solver = solver;
        standing.problems = record.results.size();
        standing.counts = record.counts;
        std::erase_if(record.results, [&](const auto& result) {
            const std::size_t problem = result.first - comparison.problems.data();
            return is_ranked && !std::ranges::binary_search(group.ranked_problems, problem);
        });
        set_means(standing, record);
    }
    const auto table = award(comparison, group.ranked_problems, group.standings);
    std::ranges::stable_sort(group.standings, {}, [](const Standing& standing) {
        return std::pair(standing.rank, std::isnan(standing.gap) ? jm::infinity : standing.gap);
    });
    group.standings.insert(group.standings.end(), unranked.begin(), unranked.end());
    group.pairs = test_pairs(comparison, group);
    add_speedups(comparison, group);
    if (table.size() > 1 && table.front().size() > 1) {
        test_ranks(group, table);
    }
    return group;
}

}  // namespace journeyman
