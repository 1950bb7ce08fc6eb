// Which solver did best, from the runs in a store. docs/analysis.md explains every rule.
// A number that does not exist is NaN, and null in JSON. Gaps and shares are fractions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "common/json.hpp"
#include "pareto/points.hpp"
#include "statistics/speedup.hpp"
#include "store/sqlite.hpp"

namespace journeyman {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();
inline constexpr double significance_level = 0.05;
// With fewer, no signed-rank test across problems could reach that level.
inline constexpr std::size_t fewest_problems_tested = 6;
// With more solvers than this, a group holds only the pairs of its leader.
inline constexpr std::size_t most_solvers_paired = 100;

// The one scale and reference point of all fronts of a problem.
struct HypervolumeRule {
    // Takes points in their natural sign, as `solutions` and `snapshots` hold them.
    double operator()(const Points& natural) const;

    Scaling scaling;                // From natural values to minimised ones.
    std::vector<double> reference;  // After scaling.
    double box = 1;                 // Divides the volume.
    bool given = false;             // By the plan, and not derived from the runs.
};

struct ComparedRun {
    enum class Status { solved, infeasible, failed };

    std::int64_t id = 0;
    std::optional<std::int64_t> seed;
    Status status = Status::solved;
    double value = no_value;  // If solved: the objective in its natural sign, or the hypervolume.
    double seconds = no_value;
    double steps = no_value;
    double budget = no_value;
    bool budget_in_steps = false;
    double points = no_value;       // Of its front.
    double share_found = no_value;  // Of the known front.
};

struct RunCounts {
    std::size_t unsolved() const { return infeasible + failed; }
    double unsolved_share() const;
    RunCounts& operator+=(const RunCounts& other);

    std::size_t runs = 0;  // Those that ended, the next two included.
    std::size_t infeasible = 0;
    std::size_t failed = 0;
    std::size_t unfinished = 0;  // Running, interrupted or killed. They are in no statistic.
    std::size_t missing = 0;     // Planned and never started.
};

// One solver's runs on one problem. Means and `sd` cover the solved runs. Order statistics cover
// all that ended, with the unsolved ones last, and do not exist where they fall on one of those.
struct Sample {
    std::size_t solver = 0;
    std::vector<ComparedRun> runs;  // Those that ended, by seed. May be empty.
    // Where the plan has several budgets, only speed-ups look at the runs below the largest.
    std::vector<ComparedRun> shorter_runs;
    // What the tests see: those runs' values, minimised, and infinite for the unsolved ones.
    std::vector<double> costs;
    std::vector<double> sorted_costs;
    RunCounts counts;
    double mean = no_value;
    double sd = no_value;
    double best = no_value;
    double lower_quartile = no_value;
    double median = no_value;
    double upper_quartile = no_value;
    double worst = no_value;
    double gap = no_value;  // Of the mean to the problem's `best`; positive is worse.
    double best_gap = no_value;
    double worst_gap = no_value;
    // From 1, among the solvers that ran here: by the share of unsolved runs, then by the mean.
    double rank = no_value;
    double seconds = no_value;
    double steps = no_value;
    double points = no_value;
    double share_found = no_value;
    // Where the plan gives a reference for two or three objectives: the mean point that the runs
    // offer for each preference of Fan et al. (2024), scaled, and those points' mean hypervolume.
    Points picks;
    double picks_hypervolume = no_value;
};

struct ComparedProblem {
    // Null if the solver has no run here, not even a planned one.
    const Sample* sample_of(std::size_t solver) const;

    std::string name;
    std::string family;  // May be empty.
    std::string problem_hash;
    std::string domain;
    std::vector<std::string> objectives;  // Their names.
    std::string measure;                  // What a value is: an objective's name, or "hypervolume".
    bool maximised = false;               // Whether larger values are better.
    double best = no_value;               // The value that gaps refer to.
    bool best_is_known = false;           // Otherwise it is the best of these runs.
    std::optional<HypervolumeRule> hypervolume;  // For fronts.
    Points known_front;                          // In the natural sign; may be empty.
    std::vector<Sample> samples;                 // In the order of the solvers.
};

// One solver's results on the problems of a group. For a ranked solver, the means cover the
// group's `ranked_problems`; for another, all that it ran. Those of values do not exist if it
// solved one of these in no run.
struct Standing {
    std::size_t solver = 0;
    std::size_t problems = 0;  // On which a run of it ended.
    RunCounts counts;
    double rank = no_value;  // The average; none if the solver lacks some of the ranked problems.
    double formula_one = no_value;
    std::size_t wins = 0;  // Ranked problems on which it is first, alone or not.
    double mean = no_value;
    double gap = no_value;
    double seconds = no_value;
    double steps = no_value;
    double points = no_value;
    double share_found = no_value;
    // Where the problems share a given reference: the mean of the samples' picks, its hypervolume,
    // and the mean of the picks' own hypervolumes.
    Points mean_front;
    double mean_front_hypervolume = no_value;
    double picks_hypervolume = no_value;
};

struct WinCounts {
    std::size_t total() const { return won + tied + lost; }
    // Less is better.
    void add(double own, double other) { ++(own < other ? won : own == other ? tied : lost); }

    std::size_t won = 0;
    std::size_t tied = 0;
    std::size_t lost = 0;
};

// Two solvers on the problems that both ran, seen from the first. The second is the control, or
// without one stands lower.
struct SolverPair {
    SolverPair reversed() const;
    bool is_significant() const { return holm_p < significance_level; }
    bool has_too_few_runs() const { return least_holm_p >= significance_level; }
    // "better", "worse", "not significant" or "too few runs".
    const char* result() const;

    std::size_t first = 0;
    std::size_t second = 0;
    WinCounts problems;  // By their ranks there.
    WinCounts runs;      // Where the two have the same seeds.
    // Problems on which the first is significantly better, worse or neither, by a test on the runs.
    std::size_t better = 0;
    std::size_t worse = 0;
    std::size_t equal = 0;
    std::size_t untestable = 0;   // Those of the equal ones that have too few runs for that test.
    double advantage = no_value;  // The mean relative difference of means; positive is better.
    // Wilcoxon's signed-rank test across the problems. With too few for that, the tests on their
    // runs, combined.
    double p = no_value;
    double holm_p = no_value;
    double least_holm_p = no_value;   // If every pair had a winner of all its runs.
    double rank_biserial = no_value;  // That test's effect size, from -1 to 1.
    double a12 = no_value;            // The chance that its run beats the second's, on average.
    double tukey_p = no_value;        // Of the average ranks.
};

struct Speedup {
    // Such as "2.31" or "at least 8.00", and "1.92 to 2.80" or "too few runs".
    std::string factor_text() const;
    std::string interval_text() const;

    std::size_t solver = 0;
    std::size_t problems = 0;
    statistics::SpeedupEstimate estimate;
};

// The solvers' mean gaps at one of their budgets.
struct BudgetResult {
    std::size_t solver = 0;
    double budget = no_value;  // The geometric mean over the problems.
    bool in_steps = false;
    std::size_t runs = 0;
    std::size_t unsolved = 0;
    double gap = no_value;
};

// All problems, or one family.
struct ProblemGroup {
    std::string family;  // Empty for all problems.
    std::vector<std::size_t> problems;
    std::vector<std::size_t> ranked_problems;  // Those that every ranked solver ran.
    std::vector<Standing> standings;           // Best first, and the unranked last.
    std::vector<SolverPair> pairs;             // In the order of the standings.
    // These two need runs at several budgets.
    std::vector<Speedup> speedups;
    std::vector<BudgetResult> budgets;
    // These need two ranked solvers and two ranked problems.
    double friedman_statistic = no_value;
    double friedman_p = no_value;
    // The least significant differences of average ranks.
    double nemenyi_difference = no_value;
    double tukey_difference = no_value;
};

struct Verdict {
    std::optional<std::size_t> winner;     // None with a tie, one solver, or nothing solved.
    std::optional<std::size_t> runner_up;  // Set with the winner.
    std::optional<SolverPair> pair;        // The winner against the control, or else the runner-up.
    bool significant = false;              // Its lead there, after Holm.
    std::string reason;        // Why it is first, where that pair's figures suggest otherwise.
    std::string too_few_runs;  // If that pair has: what would do.
    std::string headline;      // One sentence.
    std::string detail;        // A few more: by how much, and how surely.
};

struct ComparedSolver {
    std::string name;
    bool imported = false;
};

struct ComparisonWarning {
    // budgets, grants, training, unranked, unsolved, incomplete, unverified, best_known or fronts.
    std::string kind;
    std::string text;
};

// Solvers and problems are referred to by their positions in `solvers` and `problems`.
struct Comparison {
    // What speed-ups refer to: the control, or else the first solver.
    std::size_t baseline() const { return control.value_or(0); }

    std::optional<std::int64_t> stage_id;  // None for the runs outside plans.
    std::string plan;
    std::string stage;
    std::string title;  // Never empty.
    std::vector<ComparedSolver> solvers;
    std::optional<std::size_t> control;  // Then only the pairs with it are tested.
    std::vector<ComparedProblem> problems;
    RunCounts counts;
    ProblemGroup overall;
    std::vector<ProblemGroup> families;  // Empty unless the problems differ in family.
    Verdict verdict;
    std::vector<ComparisonWarning> warnings;
};

// Empty members select everything.
struct ComparisonFilter {
    std::string plan;
    std::string stage;              // A stage's name, a plan's, or PLAN/STAGE.
    std::vector<std::string> tags;  // Only runs with one of them.
    std::string control{};          // A solver's name, in place of the plan's control.
};

// One for each compared stage in which a run has ended, then one for the runs outside plans.
// Throws BadInput for an unknown stage or control.
std::vector<Comparison> read_comparisons(Database& database, const ComparisonFilter& filter = {});

struct StudySize {
    std::size_t pairs = 0;  // That are tested.
    std::size_t solvers = 0;
    std::size_t problems = 0;
    std::size_t seeds = 0;
};

// Whether a solver that wins every run would be significantly ahead.
bool can_be_significant(const StudySize& size);
// For a study where it would not: sentences that say what would do.
std::string describe_too_few_runs(const StudySize& size);

// What gaps on these problems refer to: "best known", "best seen" or "best known or seen".
std::string gap_basis(const Comparison& comparison, const std::vector<std::size_t>& problems);

Json to_json(const Comparison& comparison);

}  // namespace journeyman
