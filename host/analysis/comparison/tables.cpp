#include "comparison/tables.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "common/errors.hpp"
#include "comparison/table_builder.hpp"
#include "comparison/wording.hpp"

namespace journeyman {
namespace {

using enum TableBuilder::Style;

// What fits across a page.
constexpr std::size_t most_columns = 6;
// With more, the tables show only the leader's pairs.
constexpr std::size_t most_solvers_shown_in_pairs = 8;

double only_if(bool wanted, double number) { return wanted ? number : no_value; }

void add_counts(TableBuilder& table, const RunCounts& counts) {
    table.number("Runs", whole, counts.runs);
    table.number("Infeasible", nonzero, counts.infeasible);
    table.number("Failed", nonzero, counts.failed);
    table.number("To run", nonzero, counts.unfinished + counts.missing);
}

// Marks a ranked solver's number as the best if no ranked rival beats it.
class Marker {
public:
    explicit Marker(const ProblemGroup& group) : standings_(group.standings) {}

    bool operator()(const Standing& standing, double Standing::* member, double sign) const {
        return standings_.size() > 1 && !std::isnan(standing.rank) &&
               std::ranges::none_of(standings_, [&](const Standing& other) {
                   return !std::isnan(other.rank) && sign * other.*member < sign * standing.*member;
               });
    }

private:
    const std::vector<Standing>& standings_;
};

void add_standings(TableBuilder& table, const Comparison& comparison, const ProblemGroup& group,
                   std::size_t most) {
    const bool contest = comparison.solvers.size() > 1;
    const bool uneven = std::ranges::any_of(comparison.overall.standings, [&](const Standing& s) {
        return s.problems != comparison.problems.size();
    });
    // Means of several problems have a meaning only if all are shares of a box.
    const bool with_mean =
        group.problems.size() == 1 || std::ranges::all_of(group.problems, [&](std::size_t problem) {
            return comparison.problems[problem].hypervolume.has_value();
        });
    const double sign = comparison.problems[group.problems.front()].maximised ? -1 : 1;
    const Marker is_best(group);
    for (const Standing& s :
         std::span(group.standings).first(std::min(most, group.standings.size()))) {
        table.begin_row();
        table.text("Family", group.family);
        table.text("Solver", comparison.solvers[s.solver].name);
        table.number("Instances", whole, only_if(uneven, s.problems));
        add_counts(table, s.counts);
        table.number("Rank", two_decimals, only_if(contest, s.rank),
                     is_best(s, &Standing::rank, 1));
        table.number("F1", two_decimals, only_if(contest, s.formula_one),
                     is_best(s, &Standing::formula_one, -1));
        table.number("Wins", whole, only_if(contest && !std::isnan(s.rank), s.wins));
        table.number("Mean", value, only_if(with_mean, s.mean), is_best(s, &Standing::mean, sign));
        table.number("Gap", percent, s.gap, is_best(s, &Standing::gap, 1));
        table.number("Mean front", value, s.mean_front_hypervolume,
                     is_best(s, &Standing::mean_front_hypervolume, -1));
        table.number("Picks", value, s.picks_hypervolume,
                     is_best(s, &Standing::picks_hypervolume, -1));
        table.number("Found", percent, s.share_found, is_best(s, &Standing::share_found, -1));
        table.number("Points", whole, s.points);
        table.number("Seconds", two_decimals, s.seconds);
        table.number("Steps", whole, s.steps);
    }
}

std::string gap_note(const Comparison& comparison) {
    const bool fronts = std::ranges::all_of(
        comparison.problems, [](const ComparedProblem& p) { return p.hypervolume.has_value(); });
    return fmt::format("{}Gaps are to the {}.", fronts ? "Values are hypervolumes. " : "",
                       gap_basis(comparison, comparison.overall.problems));
}

ResultTable families_table(const Comparison& comparison) {
    TableBuilder table;
    for (const ProblemGroup& family : comparison.families) {
        add_standings(table, comparison, family, SIZE_MAX);
    }
    return table.finish("Standings by family.");
}

bool is_shown(const Comparison& comparison, const SolverPair& pair) {
    return comparison.control || comparison.solvers.size() <= most_solvers_shown_in_pairs ||
           pair.first == comparison.overall.standings.front().solver;
}

void begin_pair(TableBuilder& table, const Comparison& comparison, const SolverPair& pair) {
    table.begin_row();
    table.text("Solver", comparison.solvers[pair.first].name);
    table.text("Against", comparison.solvers[pair.second].name);
}

ResultTable pairs_table(const Comparison& comparison) {
    const ProblemGroup& group = comparison.overall;
    const bool by_runs = group.problems.size() == 1;
    TableBuilder table;
    for (const SolverPair& pair : group.pairs) {
        if (is_shown(comparison, pair)) {
            begin_pair(table, comparison, pair);
            const WinCounts& counts = by_runs ? pair.runs : pair.problems;
            const bool tested = !by_runs && pair.untestable < pair.problems.total();
            table.number("Won", whole, only_if(counts.total() > 0, counts.won));
            table.number("Tied", whole, only_if(counts.total() > 0, counts.tied));
            table.number("Lost", whole, only_if(counts.total() > 0, counts.lost));
            table.number("Better", whole, only_if(tested, pair.better));
            table.number("Worse", whole, only_if(tested, pair.worse));
            table.number("Lead", percent, pair.advantage);
            table.number("A12", two_decimals, pair.a12);
            table.number("Holm p", chance, pair.holm_p);
            table.text("Result", pair.result());
        }
    }
    if (by_runs) {
        return table.finish("Pairs, with the seeds won, tied and lost.");
    }
    const bool tested = std::ranges::any_of(
        group.pairs, [](const SolverPair& p) { return p.untestable < p.problems.total(); });
    return table.finish(fmt::format(
        "Pairs, with the instances won, tied and lost. {}",
        tested ? "Better and Worse count those on which the runs differ significantly."
               : "There are too few runs to test single instances; that takes 6 seeds."));
}

ResultTable rank_tests_table(const Comparison& comparison) {
    const ProblemGroup& group = comparison.overall;
    TableBuilder table;
    for (const SolverPair& pair : group.pairs) {
        if (!std::isnan(group.friedman_p) && is_shown(comparison, pair)) {
            begin_pair(table, comparison, pair);
            table.number("Tukey p", chance, pair.tukey_p);
        }
    }
    return table.finish(fmt::format(
        "Tests of the average ranks, on which the verdict does not rest. Friedman's test gives {}; "
        "Nemenyi's critical difference is {:.2f}.",
        p_is(group.friedman_p), group.nemenyi_difference));
}

// Calls `add` with all problems, and then with each family.
void each_group(const Comparison& comparison, auto add) {
    add(comparison.overall, comparison.families.empty() ? "" : "(all)");
    for (const ProblemGroup& family : comparison.families) {
        add(family, family.family);
    }
}

ResultTable budgets_table(const Comparison& comparison) {
    TableBuilder table;
    each_group(comparison, [&](const ProblemGroup& group, const std::string& family) {
        for (const BudgetResult& result : group.budgets) {
            table.begin_row();
            table.text("Family", family);
            table.text("Solver", comparison.solvers[result.solver].name);
            table.number("Seconds", value, only_if(!result.in_steps, result.budget));
            table.number("Steps", whole, only_if(result.in_steps, result.budget));
            table.number("Runs", whole, result.runs);
            table.number("Unsolved", nonzero, result.unsolved);
            table.number("Gap", percent, result.gap);
        }
    });
    return table.finish("Each solver at each budget. " + gap_note(comparison));
}

std::string record_in(const ProblemGroup& family, const SolverPair& wanted) {
    for (const SolverPair& pair : family.pairs) {
        if (std::minmax(pair.first, pair.second) == std::minmax(wanted.first, wanted.second)) {
            const auto [won, tied, lost] =
                (pair.first == wanted.first ? pair : pair.reversed()).problems;
            return fmt::format("{}/{}/{}", won, tied, lost);
        }
    }
    return "-";
}

ResultTable family_pairs_table(const Comparison& comparison,
                               std::span<const ProblemGroup> families) {
    TableBuilder table;
    for (const SolverPair& pair : comparison.overall.pairs) {
        if (is_shown(comparison, pair)) {
            begin_pair(table, comparison, pair);
            for (const ProblemGroup& family : families) {
                table.text(family.family, record_in(family, pair));
            }
        }
    }
    return table.finish("Pairs by family: instances won/tied/lost.");
}

bool is_first(const ComparedProblem& problem, const Sample& sample) {
    return problem.samples.size() > 1 &&
           std::ranges::none_of(problem.samples,
                                [&](const Sample& other) { return other.rank < sample.rank; });
}

ResultTable means_table(const Comparison& comparison, std::span<const Standing> standings) {
    TableBuilder table;
    for (const ComparedProblem& problem : comparison.problems) {
        table.begin_row();
        table.text("Instance", problem.name);
        table.number("Best known", value, only_if(problem.best_is_known, problem.best));
        for (const Standing& standing : standings) {
            const Sample* sample = problem.sample_of(standing.solver);
            table.number(comparison.solvers[standing.solver].name, value,
                         sample != nullptr ? sample->mean : no_value,
                         sample != nullptr && is_first(problem, *sample));
        }
    }
    return table.finish("Means of the solved runs.");
}

ResultTable samples_table(const Comparison& comparison) {
    TableBuilder table;
    for (const ComparedProblem& problem : comparison.problems) {
        for (const Sample& sample : problem.samples) {
            table.begin_row();
            table.text("Instance", problem.name);
            table.text("Solver", comparison.solvers[sample.solver].name);
            add_counts(table, sample.counts);
            table.number("Mean", value, sample.mean, is_first(problem, sample));
            table.number("SD", value, sample.sd);
            table.number("Best", value, sample.best);
            table.number("Median", value, sample.median);
            table.number("Worst", value, sample.worst);
            table.number("Gap", percent, sample.gap);
            table.number("Found", percent, sample.share_found);
            table.number("Points", whole, sample.points);
            table.number("Seconds", two_decimals, sample.seconds);
        }
    }
    return table.finish("Each solver on each instance. " + gap_note(comparison));
}

}  // namespace

ResultTable speedups_table(const Comparison& comparison) {
    TableBuilder table;
    each_group(comparison, [&](const ProblemGroup& group, const std::string& family) {
        for (const Speedup& speedup : group.speedups) {
            table.begin_row();
            table.text("Family", family);
            table.text("Solver", comparison.solvers[speedup.solver].name);
            table.number("Instances", whole, speedup.problems);
            table.text("Speed-up", speedup.factor_text());
            table.text("95% interval", speedup.interval_text());
        }
    });
    return table.finish(fmt::format(
        "Speed-up: how many times sooner each solver reaches the final mean quality of {}. A bound "
        "means that this lies outside the budgets.{}",
        comparison.solvers[comparison.baseline()].name,
        comparison.families.empty()
            ? ""
            : " A family whose speed-up needs smaller budgets is left out of (all)."));
}

ResultTable standings_table(const Comparison& comparison, std::size_t most) {
    TableBuilder table;
    add_standings(table, comparison, comparison.overall, most);
    const std::size_t solvers = comparison.solvers.size();
    return table.finish(fmt::format(
        "Standings on {}{}. {}", counted(comparison.overall.ranked_problems.size(), "instance"),
        most < solvers ? fmt::format(": the first {} of {} solvers", most, solvers) : "",
        gap_note(comparison)));
}

std::vector<ResultTable> result_tables(const Comparison& comparison, const TableChoice& choice) {
    std::vector<ResultTable> tables;
    std::vector<std::string> names;
    const auto add = [&](const std::string& name, bool by_default, auto make) {
        names.push_back(name);
        if (choice.only.empty() ? by_default : choice.only == name) {
            make();
        }
    };
    const auto one = [&](auto make) { return [&, make] { tables.push_back(make(comparison)); }; };
    // A table that is asked for alone is not cut to the width of a page.
    const auto in_parts = [&](const auto& items, auto make) {
        return [&, make] {
            const std::size_t width = choice.only.empty() ? most_columns : items.size();
            for (std::size_t at = 0; at < items.size(); at += width) {
                tables.push_back(make(
                    comparison, std::span(items).subspan(at, std::min(width, items.size() - at))));
            }
        };
    };
    add("standings", true, [&] { tables.push_back(standings_table(comparison, SIZE_MAX)); });
    add("families", true, one(families_table));
    add("pairs", true, one(pairs_table));
    add("family-pairs", true, in_parts(comparison.families, family_pairs_table));
    add("speedups", true, one(speedups_table));
    add("budgets", false, one(budgets_table));
    add("rank-tests", false, one(rank_tests_table));
    add("means", choice.instances && comparison.solvers.size() > 1,
        in_parts(comparison.overall.standings, means_table));
    add("instances", choice.instances, one(samples_table));
    if (!choice.only.empty() && !contains(names, choice.only)) {
        throw BadInput(unknown_name("table", choice.only, names));
    }
    std::erase_if(tables, [](const ResultTable& table) { return table.rows() == 0; });
    return tables;
}

}  // namespace journeyman
