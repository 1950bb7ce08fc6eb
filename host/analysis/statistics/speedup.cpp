#include "statistics/speedup.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <random>

#include "statistics/descriptive.hpp"

namespace journeyman::statistics {
namespace {

constexpr std::size_t resamples = 2000;

using Generator = std::mt19937_64;

struct Quality {
    double unsolved = 0;  // A share of the runs, which counts before any cost.
    double cost = 0;
};

// Calls `visit` with every item or, given a generator, with a bootstrap sample. Drawing one item
// fewer gives a mean its unbiased variance (McCarthy and Snowden 1985).
template <class Item>
void sample(const std::vector<Item>& items, Generator* generator, auto visit) {
    const bool draws = generator != nullptr && items.size() > 1;
    for (std::size_t at = draws ? 1 : 0; at < items.size(); ++at) {
        visit(items[draws ? (*generator)() % items.size() : at]);
    }
}

Quality quality_of(const BudgetSample& runs, Generator* generator) {
    double count = 0;
    double solved = 0;
    double total = 0;
    sample(runs.costs, generator, [&](double cost) {
        ++count;
        solved += std::isfinite(cost) ? 1 : 0;
        total += std::isfinite(cost) ? cost : 0;
    });
    return {1 - solved / count, total / solved};
}

// At one budget: its logarithm, and by how much the quality there falls short of the target.
struct Shortfall : Quality {
    double log_budget = 0;

    bool is_reached() const { return std::abs(unsolved) > 1e-9 ? unsolved < 0 : cost <= 0; }
};

// The solver's budgets, and then the control's.
std::vector<Shortfall> shortfalls_of(const ProblemSamples& problem, Generator* generator) {
    const BudgetSample& last = problem.control.back();
    const Quality target = quality_of(last, generator);
    std::vector<Shortfall> all;
    all.reserve(problem.solver.size() + problem.control.size());
    for (const auto* samples : {&problem.solver, &problem.control}) {
        for (const BudgetSample& runs : *samples) {
            const Quality own = &runs == &last ? target : quality_of(runs, generator);
            const bool level =
                std::isnan(own.cost + target.cost) || nearly_equal(own.cost, target.cost);
            const double scale = std::max(std::abs(own.cost), std::abs(target.cost));
            all.push_back(
                {{own.unsolved - target.unsolved, level ? 0 : (own.cost - target.cost) / scale},
                 std::log(runs.budget / last.budget)});
        }
    }
    return all;
}

// The logarithm of the budget from which the target stays reached.
Bounds crossing(std::span<const Shortfall> curve) {
    std::size_t first = curve.size();
    while (first > 0 && curve[first - 1].is_reached()) {
        --first;
    }
    if (first == 0 || first == curve.size()) {
        return first == 0 ? Bounds{-INFINITY, curve.front().log_budget}
                          : Bounds{curve.back().log_budget, INFINITY};
    }
    const Shortfall& before = curve[first - 1];
    const Shortfall& after = curve[first];
    if (std::abs(before.unsolved) + std::abs(after.unsolved) > 1e-9) {
        return {before.log_budget, after.log_budget};
    }
    const double at =
        std::lerp(before.log_budget, after.log_budget, before.cost / (before.cost - after.cost));
    return {at, at};
}

class FamilyCurves {
public:
    FamilyCurves(const FamilySamples& problems, std::size_t fewest_problems)
        : problems_(problems), draws_problems_(problems.size() >= fewest_problems) {
        observed_.reserve(problems.size());
        for (const ProblemSamples& problem : problems) {
            observed_.push_back(shortfalls_of(problem, nullptr));
        }
    }

    // NaN where nothing shows how some runs vary.
    double degrees_of_freedom() const {
        if (draws_problems_) {
            return static_cast<double>(problems_.size()) - 1;
        }
        double freedom = 0;
        for (const ProblemSamples& problem : problems_) {
            std::size_t fewest = problem.control.back().costs.size();
            for (const BudgetSample& runs : problem.solver) {
                fewest = std::min(fewest, runs.costs.size());
            }
            freedom += fewest > 1 ? static_cast<double>(fewest) - 1 : NAN;
        }
        return freedom;
    }

    Bounds log_speedup(Generator* generator) const {
        std::vector<Shortfall> sums(observed_.front().size());
        double count = 0;
        const auto add = [&](const std::vector<Shortfall>& problem) {
            ++count;
            for (std::size_t at = 0; at < sums.size(); ++at) {
                sums[at].unsolved += problem[at].unsolved;
                sums[at].cost += problem[at].cost;
                sums[at].log_budget += problem[at].log_budget;
            }
        };
        if (draws_problems_) {
            sample(observed_, generator, add);
        } else {
            for (const ProblemSamples& problem : problems_) {
                add(shortfalls_of(problem, generator));
            }
        }
        const std::size_t budgets = problems_.front().solver.size();
        const Bounds solver = crossing(std::span(sums).first(budgets));
        // A control that does as well in less of its budget needs only that.
        const Bounds control =
            sums.size() > budgets + 1 ? crossing(std::span(sums).subspan(budgets)) : Bounds{};
        return {(control.low - solver.high) / count, (control.high - solver.low) / count};
    }

private:
    const FamilySamples& problems_;
    bool draws_problems_;
    std::vector<std::vector<Shortfall>> observed_;
};

}  // namespace

SpeedupEstimate speedup(const std::vector<FamilySamples>& families, std::size_t fewest_problems,
                        double significance_level) {
    std::vector<FamilyCurves> curves;
    curves.reserve(families.size());
    double freedom = 0;
    for (const FamilySamples& family : families) {
        freedom += curves.emplace_back(family, fewest_problems).degrees_of_freedom();
    }
    const auto factor = [&](Generator* generator) {
        Bounds product{1, 1};
        for (const FamilyCurves& family : curves) {
            const auto [low, high] = family.log_speedup(generator);
            product.low *= std::exp(low / static_cast<double>(curves.size()));
            product.high *= std::exp(high / static_cast<double>(curves.size()));
        }
        return product;
    };
    if (!(freedom >= 2)) {
        return {factor(nullptr), {NAN, NAN}};
    }
    Generator generator(1);  // NOLINT(bugprone-random-generator-seed): results must repeat.
    std::vector<double> lows(resamples);
    std::vector<double> highs(resamples);
    for (std::size_t at = 0; at < resamples; ++at) {
        const Bounds drawn = factor(&generator);
        lows[at] = drawn.low;
        highs[at] = drawn.high;
    }
    std::ranges::sort(lows);
    std::ranges::sort(highs, std::greater());
    // Percentiles are too close for small samples, as the normal distribution is beside Student's.
    const double tail = significance_level / 2;
    const double stretch = boost::math::quantile(boost::math::students_t(freedom), tail) /
                           boost::math::quantile(boost::math::normal(), tail);
    const auto end_of = [&](double centre, const std::vector<double>& drawn) {
        const double percentile = drawn[static_cast<std::size_t>(resamples * tail)];
        return std::isnormal(centre) ? centre * std::pow(percentile / centre, stretch) : centre;
    };
    const Bounds observed = factor(nullptr);
    return {observed,
            {std::min(observed.low, end_of(observed.low, lows)),
             std::max(observed.high, end_of(observed.high, highs))}};
}

}  // namespace journeyman::statistics
