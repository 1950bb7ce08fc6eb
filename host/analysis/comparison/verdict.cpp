// Who won, by how much, and how surely, in words.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "comparison/steps.hpp"
#include "comparison/wording.hpp"

namespace journeyman {
namespace {

bool is_shown_better(const SolverPair& pair) {
    return pair.holm_p < significance_level && pair.rank_biserial > 0;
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
            describe_win(group_.standings[1], group_.pairs.front());
        }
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
    }

    void describe_win(const Standing& second, const SolverPair& pair) {
        verdict_.winner = leader_.solver;
        verdict_.runner_up = second.solver;
        verdict_.significant = is_shown_better(pair);
        verdict_.headline = fmt::format(
            "{} is first of {} solvers on {}, {} ahead of {}.", name(leader_), ranked_, place(),
            verdict_.significant ? "significantly" : "but not significantly", name(second));
        if (!has_one_problem()) {
            say(fmt::format("Its average rank is {:.2f} against {:.2f}.", leader_.rank,
                            second.rank));
        }
        state_result(&second);
        if (has_one_problem() && pair.advantage > 0 && pair.better + pair.worse + pair.equal == 1) {
            say(fmt::format("That is {} better.", percentage(pair.advantage)));
        }
        if (leader_.counts.unsolved() + second.counts.unsolved() > 0) {
            say(fmt::format("It left {} of {} unsolved, against {} of {}.",
                            grouped(leader_.counts.unsolved()), counted(leader_.counts.runs, "run"),
                            grouped(second.counts.unsolved()), grouped(second.counts.runs)));
        }
        state_evidence(second, pair);
    }

    void state_evidence(const Standing& second, const SolverPair& pair) {
        const std::size_t shared = pair.better + pair.worse + pair.equal;
        const bool single_runs =
            leader_.counts.runs == leader_.problems && second.counts.runs == second.problems;
        if (single_runs && shared < fewest_problems_tested) {
            say("Single runs on so few instances allow no test; add seeds.");
            return;
        }
        if (shared > 1 && !single_runs) {
            say(pair.equal == shared
                    ? "On no single instance is the difference significant."
                    : fmt::format("It is significantly better on {} and worse on {}.",
                                  counted(pair.better, "instance"), grouped(pair.worse)));
        }
        say(fmt::format("{} {}{}{}.",
                        shared == 1 ? "Wilcoxon's test on the runs gives"
                        : shared < fewest_problems_tested
                            ? "Wilcoxon's tests on the runs, which speak for these instances only, "
                              "together give"
                            : "Wilcoxon's signed-rank test across the instances gives",
                        p_is(pair.holm_p),
                        group_.pairs.size() > 1 ? " after Holm's correction" : "",
                        pair.holm_p < significance_level && !verdict_.significant
                            ? ", in favour of " + name(second)
                            : ""));
        if (group_.standings.size() > 2) {
            say(fmt::format("It is significantly ahead of {} of the {} others.",
                            std::ranges::count_if(group_.pairs,
                                                  [&](const SolverPair& other) {
                                                      return other.first == leader_.solver &&
                                                             is_shown_better(other);
                                                  }),
                            group_.standings.size() - 1));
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
