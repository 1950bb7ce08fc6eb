#include "comparison/tables.hpp"

#include <algorithm>
#include <cmath>
#include <span>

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
    return comparison.solvers.size() <= most_solvers_shown_in_pairs ||
           pair.first == comparison.overall.standings.front().solver;
}

void begin_pair(TableBuilder& table, const Comparison& comparison, const SolverPair& pair) {
    table.begin_row();
    table.text("Solver", comparison.solvers[pair.first].name);
    table.text("Against", comparison.solvers[pair.second].name);
}

ResultTable pairs_table(const Comparison& comparison) {
    const ProblemGroup& group = comparison.overall;
    TableBuilder table;
    for (const SolverPair& pair : group.pairs) {
        if (is_shown(comparison, pair)) {
            begin_pair(table, comparison, pair);
            table.number("Better", whole, pair.better);
            table.number("Equal", whole, pair.equal);
            table.number("Worse", whole, pair.worse);
            table.number("Lead", percent, pair.advantage);
            table.number("A12", two_decimals, pair.a12);
            table.number("Holm p", chance, pair.holm_p);
            table.number("Tukey p", chance, pair.tukey_p);
        }
    }
    std::string caption = "Pairs, with the instances on which the difference is significant.";
    if (!std::isnan(group.friedman_p)) {
        caption +=
            fmt::format(" Friedman's test gives {}; Nemenyi's critical difference is {:.2f}.",
                        p_is(group.friedman_p), group.nemenyi_difference);
    }
    return table.finish(caption);
}

std::string record_in(const ProblemGroup& family, const SolverPair& wanted) {
    for (const SolverPair& pair : family.pairs) {
        if (std::minmax(pair.first, pair.second) == std::minmax(wanted.first, wanted.second)) {
            const bool same = pair.first == wanted.first;
            return fmt::format("{}/{}/{}", same ? pair.better : pair.worse, pair.equal,
                               same ? pair.worse : pair.better);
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
    return table.finish("Pairs by family: instances on which the solver is better/equal/worse.");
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

// One table for each few of the items.
template <class Item, class Make>
void add_in_parts(std::vector<ResultTable>& tables, const Comparison& comparison,
                  const std::vector<Item>& items, Make make) {
    for (std::size_t begin = 0; begin < items.size(); begin += most_columns) {
        tables.push_back(
            make(comparison,
                 std::span(items).subspan(begin, std::min(most_columns, items.size() - begin))));
    }
}

}  // namespace

ResultTable standings_table(const Comparison& comparison, std::size_t most) {
    TableBuilder table;
    add_standings(table, comparison, comparison.overall, most);
    const std::size_t solvers = comparison.solvers.size();
    return table.finish(fmt::format(
        "Standings on {}{}. {}", counted(comparison.overall.ranked_problems.size(), "instance"),
        most < solvers ? fmt::format(": the first {} of {} solvers", most, solvers) : "",
        gap_note(comparison)));
}

std::vector<ResultTable> result_tables(const Comparison& comparison, bool instances) {
    std::vector<ResultTable> tables{standings_table(comparison, SIZE_MAX),
                                    families_table(comparison), pairs_table(comparison)};
    add_in_parts(tables, comparison, comparison.families, family_pairs_table);
    if (instances) {
        if (comparison.solvers.size() > 1) {
            add_in_parts(tables, comparison, comparison.overall.standings, means_table);
        }
        tables.push_back(samples_table(comparison));
    }
    std::erase_if(tables, [](const ResultTable& table) { return table.rows() == 0; });
    return tables;
}

}  // namespace journeyman
