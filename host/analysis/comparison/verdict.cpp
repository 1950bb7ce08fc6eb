// Who won, by how much, and how surely, in words.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "comparison/steps.hpp"
#include "comparison/wording.hpp"

namespace journeyman {
namespace {

bool is_shown_better(const SolverPair& pair) {
    return pair.is_significant() && pair.rank_biserial > 0;
}

class VerdictWriter {
public:
    explicit VerdictWriter(const Comparison& comparison)
        : comparison_(comparison),
          group_(comparison.overall),
          leader_(group_.standings.front()),
          ranked_(std::ranges::count_if(group_.standings,
                                        [](const Standing& s) { return !std::isnan(s.rank); })) {}

    Verdict decide() {
        if (comparison_.counts.unsolved() == comparison_.counts.runs) {
            verdict_.headline = "No run found a feasible solution.";
        } else if (ranked_ == 1) {
            describe_lone_solver();
        } else if (is_level(group_.standings[1])) {
            describe_tie();
        } else {
            describe_win();
        }
        state_speedup();
        if (ranked_ > 1 && ranked_ < group_.standings.size()) {
            say(fmt::format("The ranking leaves out {} for lack of runs.",
                            counted(group_.standings.size() - ranked_, "solver")));
        }
        return verdict_;
    }

private:
    const std::string& name(const Standing& standing) const {
        return comparison_.solvers[standing.solver].name;
    }
    const ComparedProblem& first_problem() const {
        return comparison_.problems[group_.ranked_problems.front()];
    }
    bool has_one_problem() const { return group_.ranked_problems.size() == 1; }
    std::string place() const {
        return has_one_problem() ? first_problem().name
                                 : counted(group_.ranked_problems.size(), "instance");
    }
    bool is_level(const Standing& other) const {
        return other.rank == leader_.rank && std::isnan(other.gap) == std::isnan(leader_.gap) &&
               !(std::abs(other.gap - leader_.gap) > 1e-12);
    }
    void say(const std::string& sentence) {
        verdict_.detail += (verdict_.detail.empty() ? "" : " ") + sentence;
    }

    // The leader's mean value or gap, beside a rival's if there is one.
    void state_result(const Standing* rival = nullptr) {
        const auto member = has_one_problem() ? &Standing::mean : &Standing::gap;
        const auto shown = [&](const Standing& standing) {
            return has_one_problem() ? readable(standing.mean) : percentage(standing.gap);
        };
        if (!std::isnan(leader_.*member)) {
            say(fmt::format(
                "{} mean {} is {}{}.", rival == nullptr && ranked_ > 1 ? "Their" : "Its",
                has_one_problem() ? first_problem().measure
                                  : "gap to the " + gap_basis(comparison_, group_.ranked_problems),
                shown(leader_),
                rival != nullptr && !std::isnan(rival->*member) ? " against " + shown(*rival)
                                                                : ""));
        }
    }

    void describe_lone_solver() {
        if (std::ranges::count(group_.standings, 0, &Standing::problems) + 1 <
            std::ssize(group_.standings)) {
            verdict_.headline = "No two solvers ran the same instance, so there is no winner.";
            return;
        }
        verdict_.headline = fmt::format("Only {} has results, from {} on {}.", name(leader_),
                                        counted(leader_.counts.runs, "run"), place());
        // A gap to its own best runs would say nothing.
        if (has_one_problem() || first_problem().best_is_known) {
            state_result();
        }
    }

    void describe_tie() {
        const std::size_t level = std::ranges::count_if(
            group_.standings, [&](const Standing& other) { return is_level(other); });
        verdict_.headline =
            fmt::format("{}{} tie for first place on {}.", name(leader_),
                        level == 2 ? " and " + name(group_.standings[1])
                                   : fmt::format(", {} and {}", name(group_.standings[1]),
                                                 counted(level - 2, "other")),
                        place());
        state_result();
        state_count_of_significant();
        if (const auto pair = pair_with(rival())) {
            state_lack_of_runs(*pair);
        }
    }

    const Standing& rival() const {
        return comparison_.control.value_or(leader_.solver) == leader_.solver
                   ? group_.standings[1]
                   : *std::ranges::find(group_.standings, *comparison_.control, &Standing::solver);
    }

    std::optional<SolverPair> pair_with(const Standing& other) const {
        for (const SolverPair& pair : group_.pairs) {
            if (std::minmax(pair.first, pair.second) == std::minmax(leader_.solver, other.solver)) {
                return pair.first == leader_.solver ? pair : pair.reversed();
            }
        }
        return std::nullopt;
    }

    std::string reason_for_lead(const Standing& second, const SolverPair& pair) const {
        if (leader_.rank == second.rank) {
            return "It is first by its mean gap, since their average ranks tie.";
        }
        const bool worse_mean = pair.advantage < 0;
        if (!worse_mean && !(leader_.gap > second.gap) && pair.problems.won >= pair.problems.lost &&
            pair.rank_biserial >= 0) {
            return "";
        }
        if (leader_.counts.unsolved_share() < second.counts.unsolved_share()) {
            return "It is first because it left fewer runs unsolved, which counts before any "
                   "value.";
        }
        if (has_one_problem()) {
            return "It is first by its mean, though its runs more often lose.";
        }
        return pair.problems.won > pair.problems.lost
                   ? "It is first because it wins more instances, though it loses the others by "
                     "more."
                   : "It is first by its average rank among all solvers, not by this pair alone.";
    }

    void describe_win() {
        const Standing& second = rival();
        verdict_.winner = leader_.solver;
        verdict_.runner_up = group_.standings[1].solver;
        verdict_.pair = pair_with(second);
        const std::string opening =
            fmt::format("{}{} is first of {} solvers on {}",
                        comparison_.control == leader_.solver ? "The control " : "", name(leader_),
                        ranked_, place());
        if (!verdict_.pair) {
            verdict_.headline = opening + ", and shares none with the control.";
            return;
        }
        const SolverPair& pair = *verdict_.pair;
        verdict_.significant = is_shown_better(pair);
        verdict_.reason = reason_for_lead(second, pair);
        verdict_.headline =
            fmt::format("{}, {} {}{}.", opening,
                        verdict_.significant      ? "significantly ahead of"
                        : pair.is_significant()   ? "but significantly behind"
                        : pair.has_too_few_runs() ? "with too few runs to test its lead over"
                                                  : "but not significantly ahead of",
                        comparison_.control == second.solver ? "the control " : "", name(second));
        if (!verdict_.reason.empty()) {
            say(verdict_.reason);
        }
        const bool by_runs = pair.problems.total() == 1;
        if (const WinCounts& counts = by_runs ? pair.runs : pair.problems; counts.total() > 1) {
            say(fmt::format("Of {} it won {}, tied {} and lost {}.",
                            counted(counts.total(), by_runs ? "seed" : "instance"),
                            grouped(counts.won), grouped(counts.tied), grouped(counts.lost)));
        }
        if (!std::isnan(second.rank)) {
            if (!has_one_problem()) {
                say(fmt::format("Its average rank is {:.2f} against {:.2f}.", leader_.rank,
                                second.rank));
            }
            state_result(&second);
        }
        if (has_one_problem() && pair.advantage > 0 && by_runs) {
            say(fmt::format("That is {} better.", percentage(pair.advantage)));
        }
        if (leader_.counts.unsolved() + second.counts.unsolved() > 0) {
            say(fmt::format("It left {} of {} unsolved, against {} of {}.",
                            grouped(leader_.counts.unsolved()), counted(leader_.counts.runs, "run"),
                            grouped(second.counts.unsolved()), grouped(second.counts.runs)));
        }
        if (!pair.has_too_few_runs()) {
            state_evidence(pair);
            state_count_of_significant();
        }
        state_lack_of_runs(pair);
    }

    void state_evidence(const SolverPair& pair) {
        const std::size_t shared = pair.problems.total();
        say(fmt::format("{} {}{}.",
                        shared == 1 ? "Wilcoxon's test on the runs gives"
                        : shared < fewest_problems_tested
                            ? "Wilcoxon's tests on the runs, which speak for these instances only, "
                              "together give"
                            : "Wilcoxon's signed-rank test across the instances gives",
                        p_is(pair.holm_p),
                        group_.pairs.size() > 1 ? " after Holm's correction" : ""));
    }

    void state_count_of_significant() {
        if (group_.pairs.size() < 2 ||
            std::ranges::all_of(group_.pairs, &SolverPair::has_too_few_runs)) {
            return;
        }
        const auto count = [&](auto test) { return std::ranges::count_if(group_.pairs, test); };
        if (comparison_.control) {
            const auto better = count(is_shown_better);
            say(fmt::format(
                "The control is significantly behind {} of the {} others, and ahead of {}.", better,
                group_.pairs.size(), count(&SolverPair::is_significant) - better));
        } else {
            say(fmt::format("{} is significantly ahead of {} of the {} others.", name(leader_),
                            count([&](const SolverPair& pair) {
                                return pair.first == leader_.solver && is_shown_better(pair);
                            }),
                            group_.standings.size() - 1));
        }
    }

    void state_lack_of_runs(const SolverPair& pair) {
        if (!pair.has_too_few_runs()) {
            return;
        }
        std::size_t seeds = SIZE_MAX;
        for (const ComparedProblem& problem : comparison_.problems) {
            for (const std::size_t solver : {pair.first, pair.second}) {
                if (const Sample* sample = problem.sample_of(solver);
                    sample != nullptr && !sample->runs.empty()) {
                    seeds = std::min(seeds, sample->runs.size());
                }
            }
        }
        const std::size_t solvers = group_.standings.size();
        const bool leader_only = !comparison_.control && solvers > most_solvers_paired;
        verdict_.too_few_runs =
            describe_too_few_runs({leader_only ? solvers * (solvers - 1) / 2 : group_.pairs.size(),
                                   solvers, pair.problems.total(), seeds});
        say(verdict_.too_few_runs);
    }

    // Of the best solver that has one.
    void state_speedup() {
        if (group_.speedups.empty()) {
            return;
        }
        const Speedup& speedup = group_.speedups.front();
        const std::string& solver = comparison_.solvers[speedup.solver].name;
        const std::string subject = fmt::format("The speed-up of {} over {}", solver,
                                                comparison_.solvers[comparison_.baseline()].name);
        const std::string too_easy =
            "both reach the final quality at their smallest budget: add a smaller one";
        const std::string outside =
            "the final quality lies outside the budgets: add a smaller one, and a larger one for " +
            solver;
        if (is_unbounded(speedup.estimate.factor)) {
            const bool bounded_in_some =
                std::ranges::any_of(comparison_.families, [&](const ProblemGroup& family) {
                    return std::ranges::any_of(family.speedups, [&](const Speedup& own) {
                        return own.solver == speedup.solver && !is_unbounded(own.estimate.factor);
                    });
                });
            say(fmt::format("{} cannot be measured, since {}.", subject,
                            bounded_in_some ? "in some families " + outside : too_easy));
        } else if (is_unbounded(speedup.estimate.interval)) {
            say(fmt::format("{} is {}. It has no 95% interval, since in some resamples {}.",
                            subject, speedup.factor_text(), outside));
        } else {
            say(fmt::format("{} is {} (95% interval: {}).", subject, speedup.factor_text(),
                            speedup.interval_text()));
        }
        if (const auto left_out = families_left_out(comparison_, speedup.solver);
            !left_out.empty()) {
            say(fmt::format("That leaves out the {} {}, where {}.",
                            left_out.size() == 1 ? "family" : "families", join(left_out),
                            too_easy));
        }
    }

    const Comparison& comparison_;
    const ProblemGroup& group_;
    const Standing& leader_;
    std::size_t ranked_;
    Verdict verdict_;
};

}  // namespace

std::string gap_basis(const Comparison& comparison, const std::vector<std::size_t>& problems) {
    const std::size_t known = std::ranges::count_if(
        problems, [&](std::size_t problem) { return comparison.problems[problem].best_is_known; });
    return known == 0                 ? "best seen"
           : known == problems.size() ? "best known"
                                      : "best known or seen";
}

Verdict verdict_of(const Comparison& comparison) { return VerdictWriter(comparison).decide(); }

}  // namespace journeyman
