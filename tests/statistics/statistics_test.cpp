// Unless a test says otherwise, its expected values are those of SciPy 1.18.
#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <random>
#include <sstream>

#include "journeyman/random.hpp"
#include "statistics/multiple.hpp"
#include "statistics/speedup.hpp"
#include "statistics/wilcoxon.hpp"
#include "support/files.hpp"

namespace {

using namespace journeyman::statistics;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;
using Numbers = std::vector<double>;

constexpr double infinite = INFINITY;

// Long samples with many ties.
Numbers sequence(int count, int factor, int modulus, int offset) {
    Numbers values(count);
    for (int i = 0; i < count; ++i) {
        values[i] = (i * i * factor + i) % modulus + offset;
    }
    return values;
}

Numbers drawn(jm::Random& random, std::size_t count, int spread) {
    Numbers values(count);
    std::ranges::generate(values,
                          [&] { return static_cast<int>(random.below(spread)) - spread / 2; });
    return values;
}

// Twice the lesser tail of `statistic` over the subsets that `counts`, given as bits.
template <class Counts, class Statistic>
double enumerated_p(std::size_t size, unsigned observed, Counts counts, Statistic statistic) {
    const double seen = statistic(observed);
    double below = 0;
    double above = 0;
    double all = 0;
    for (unsigned subset = 0; subset < 1U << size; ++subset) {
        if (counts(subset)) {
            const double value = statistic(subset);
            below += value <= seen ? 1 : 0;
            above += value >= seen ? 1 : 0;
            ++all;
        }
    }
    return std::min(1.0, 2 * std::min(below, above) / all);
}

// The sum of the subset's ranks, each found by counting.
double rank_sum(const Numbers& values, unsigned subset) {
    double sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if ((subset >> i & 1) != 0) {
            sum += 0.5;
            for (const double other : values) {
                sum += other < values[i] ? 1 : other == values[i] ? 0.5 : 0;
            }
        }
    }
    return sum;
}

TEST(Descriptive, MatchesNumPy) {
    const Numbers values{1, 3.5, 4, 4, 7.25, 9};
    EXPECT_DOUBLE_EQ(mean(values), 4.791666666666667);
    EXPECT_DOUBLE_EQ(standard_deviation(values), 2.865382464291053);
    EXPECT_EQ(quantile(values, 0.25), 3.625);
    EXPECT_EQ(quantile(values, 0.5), 4);
    EXPECT_EQ(quantile(values, 0.75), 6.4375);
    EXPECT_THAT(ranks(Numbers{9, 4, infinite, 4, 1, infinite}),
                ElementsAre(4, 2.5, 5.5, 2.5, 1, 5.5));
}

TEST(Descriptive, CopesWithFewEqualAndInfiniteValues) {
    EXPECT_TRUE(std::isnan(mean({})));
    EXPECT_TRUE(std::isnan(standard_deviation(Numbers{1})));
    EXPECT_EQ(standard_deviation(Numbers(7, 0.1)), 0);
    EXPECT_EQ(quantile(Numbers{1, 2, infinite}, 0.5), 2);
    EXPECT_EQ(quantile(Numbers{1, infinite}, 0.5), infinite);
    EXPECT_EQ(quantile(Numbers{infinite, infinite}, 0.5), infinite);
    EXPECT_THAT(with_noise_removed(Numbers{0.1 + 0.2, infinite, 0.3, 0.3000001}),
                ElementsAre(0.3, infinite, 0.3, 0.3000001));
}

TEST(FormulaOne, SharesThePointsOfTiedPlaces) {
    EXPECT_THAT(formula_one_points(Numbers{1, 1, 2, 3, 4, 5, 6, 7, 7, 8}),
                ElementsAre(9, 9, 6, 5, 4, 3, 2, 0.5, 0.5, 0));
}

// The organisers compared medians bit for bit, so rounding noise is not removed here.
TEST(FormulaOne, GivesTheScoresOfChesc2011) {
    SKIP_WITHOUT_BENCHMARKS();
    std::istringstream lines(support::read_file(support::benchmark_path("chesc/medians.csv")));
    std::map<std::string, std::pair<std::vector<std::string>, Numbers>> instances;
    std::string line;
    for (std::getline(lines, line); std::getline(lines, line);) {
        const std::size_t median = line.rfind(',');
        const std::size_t entrant = line.rfind(',', median - 1);
        auto& [entrants, medians] = instances[line.substr(0, entrant)];
        entrants.push_back(line.substr(entrant + 1, median - entrant - 1));
        medians.push_back(std::stod(line.substr(median + 1)));
    }
    std::map<std::string, double> scores;
    for (const auto& [name, results] : instances) {
        const Numbers points = formula_one_points(results.second);
        for (std::size_t index = 0; index < points.size(); ++index) {
            scores[results.first[index]] += points[index];
        }
    }
    const std::map<std::string, double> published{
        {"AdapHH", 181},  {"VNS-TW", 134},   {"ML", 131.5},     {"PHUNTER", 93.25}, {"EPH", 89.75},
        {"HAHA", 75.75},  {"NAHH", 75},      {"ISEA", 71},      {"KSATS-HH", 66.5}, {"HAEA", 53.5},
        {"ACO-HH", 39},   {"GenHive", 36.5}, {"DynILS", 27},    {"SA-ILS", 24.25},  {"XCJ", 22.5},
        {"AVEG-Nep", 21}, {"GISS", 16.75},   {"SelfSearch", 7}, {"MCHH-S", 4.75},   {"Ant-Q", 0}};
    for (const auto& [entrant, score] : published) {
        EXPECT_NEAR(scores.at(entrant), score, 1e-9) << entrant;
    }
}

TEST(SignedRank, MatchesSciPy) {
    const TestResult maize =
        signed_rank_test(Numbers{6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75});
    EXPECT_DOUBLE_EQ(maize.p, 0.041259765625);
    EXPECT_DOUBLE_EQ(maize.rank_biserial, (96.0 - 24) / 120);
    EXPECT_DOUBLE_EQ(signed_rank_test(Numbers{0, 1, 1, -1, 2, 2, 3, -3, 3, 0, 4, 5, 5}).p,
                     0.03515625);
    Numbers most(most_exact_differences);
    for (int i = 0; i < std::ssize(most); ++i) {
        most[i] = i % 3 == 0 ? -i - 1 : i + 1;
    }
    EXPECT_NEAR(signed_rank_test(most).p, 0.03996834652842374, 1e-15);
    EXPECT_NEAR(signed_rank_test(sequence(90, 3, 17, -7)).p, 0.9823846512857776, 1e-13);
    EXPECT_EQ(signed_rank_test(Numbers{0, 0}).p, 1);
}

TEST(SignedRank, EqualsTheEnumerationOfAllSigns) {
    jm::Random random(1);
    for (int trial = 0; trial < 150; ++trial) {
        const Numbers differences = drawn(random, 1 + trial % 10, 3 + trial % 13);
        Numbers sizes;
        unsigned positive = 0;
        for (const double difference : differences) {
            if (difference != 0) {
                positive |= (difference > 0 ? 1U : 0U) << sizes.size();
                sizes.push_back(std::abs(difference));
            }
        }
        EXPECT_DOUBLE_EQ(signed_rank_test(differences).p,
                         enumerated_p(
                             sizes.size(), positive, [](unsigned) { return true; },
                             [&](unsigned subset) { return rank_sum(sizes, subset); }))
            << testing::PrintToString(differences);
    }
}

TEST(RankSum, MatchesSciPy) {
    const TestResult small = rank_sum_test(Numbers{19, 22, 16, 29, 24}, Numbers{20, 11, 17, 12});
    EXPECT_DOUBLE_EQ(small.p, 0.1111111111111111);
    EXPECT_DOUBLE_EQ(small.rank_biserial, 2 * 17.0 / 20 - 1);
    EXPECT_DOUBLE_EQ(rank_sum_test(Numbers{1, 2, 2, 2, 3, 5}, Numbers{2, 3, 3, 5, 5, 5, 7, 8}).p,
                     0.05194805194805195);
    Numbers first(20);
    Numbers second(20);
    for (int i = 0; i < 20; ++i) {
        first[i] = 2 * i + 7.5;
        second[i] = 2 * i;
    }
    EXPECT_NEAR(rank_sum_test(first, second).p, 0.0859140199856938, 1e-15);
    EXPECT_NEAR(rank_sum_test(sequence(30, 3, 17, 2), sequence(25, 5, 13, 0)).p,
                0.024911882702251656, 1e-14);
    EXPECT_EQ(rank_sum_test(Numbers(30, infinite), Numbers(30, infinite)).p, 1);
}

TEST(RankSum, EqualsTheEnumerationOfAllSplits) {
    jm::Random random(2);
    for (int trial = 0; trial < 150; ++trial) {
        Numbers first = drawn(random, 1 + trial % 5, 2 + trial % 11);
        Numbers second = drawn(random, 1 + trial / 5 % 6, 2 + trial % 7);
        Numbers pooled = first;
        pooled.insert(pooled.end(), second.begin(), second.end());
        const TestResult result = rank_sum_test(first, second);
        const unsigned observed = (1U << first.size()) - 1;
        EXPECT_DOUBLE_EQ(result.p, enumerated_p(
                                       pooled.size(), observed,
                                       [&](unsigned subset) {
                                           return std::popcount(subset) == std::ssize(first);
                                       },
                                       [&](unsigned subset) { return rank_sum(pooled, subset); }))
            << testing::PrintToString(first) << testing::PrintToString(second);

        double wins = 0;
        for (const double a : first) {
            for (const double b : second) {
                wins += a > b ? 1 : a == b ? 0.5 : 0;
            }
        }
        const double chance = wins / static_cast<double>(first.size() * second.size());
        std::ranges::sort(first);
        std::ranges::sort(second);
        EXPECT_DOUBLE_EQ(a12(first, second), chance);
        EXPECT_NEAR(result.rank_biserial, 2 * chance - 1, 1e-15);
    }
}

TEST(Stouffer, MatchesSciPyAndHeedsDirections) {
    const TestResult result =
        combined(std::vector<TestResult>{{0.02, 0.9}, {0.2, 0.5}, {0.5, -0.2}});
    EXPECT_NEAR(result.p, 0.09034039130151152, 1e-14);
    EXPECT_NEAR(result.rank_biserial, 0.4, 1e-15);
    EXPECT_EQ(combined(std::vector<TestResult>{{0, 1}, {0, -1}}).p, 1);
}

// Worked by hand from the definition.
TEST(Holm, StepsDownAndNeverFalls) {
    EXPECT_THAT(holm(Numbers{0.04, 0.005, 0.03, 0.6, 0.7}),
                Pointwise(DoubleNear(1e-15), Numbers{0.12, 0.025, 0.12, 1, 1}));
    EXPECT_THAT(holm(Numbers{0.02, 0.01}, 10), Pointwise(DoubleNear(1e-15), Numbers{0.18, 0.1}));
}

TEST(StudentisedRange, MatchesSciPy) {
    struct Case {
        double q;
        std::size_t groups;
        double freedom;
        double chance;
    };
    for (const auto& [q, groups, freedom, chance] :
         {Case{0.1, 2, 2, 0.9500623831}, Case{3.77, 3, 12, 0.0501823618},
          Case{6, 2, 2, 0.0513167019}, Case{3.5, 5, 165, 0.1014039554},
          Case{1, 10, 30, 0.9992532811}, Case{5.5, 20, 380, 0.0169252601},
          Case{6.5, 100, 9900, 0.0153561926}, Case{3, 4, infinite, 0.1462714810},
          Case{7.5, 1000, infinite, 0.0328797840}}) {
        const StudentisedRange range(groups);
        EXPECT_NEAR(range.survival(q, freedom), chance, 1e-7) << groups;
        EXPECT_NEAR(range.critical(chance, freedom), q, 1e-5) << groups;
    }
}

TEST(RankTests, MatchSciPy) {
    std::vector<Numbers> table{{1, 2, 3, 4}, {2, 2, 5, 3}, {1, 4, 4, 4}, {3, 1, 7, 9},
                               {1, 3, 2, 8}, {5, 5, 6, 6}, {2, 3, 9, 4}};
    std::ranges::transform(table, table.begin(), ranks);
    const RankTests tests(table);
    EXPECT_NEAR(tests.friedman_statistic(), 15.095238095238098, 1e-12);
    EXPECT_NEAR(tests.friedman_p(), 0.0017370438286535294, 1e-14);
    EXPECT_NEAR(tests.tukey_p(5.0 / 7), 0.15200354767972035, 1e-7);
    EXPECT_NEAR(tests.tukey_p(-13.5 / 7), 2.233398693785027e-05, 1e-9);
    EXPECT_NEAR(tests.tukey_difference(0.05), 0.8957716702871477, 1e-6);
    EXPECT_NEAR(tests.nemenyi_difference(0.05), 1.772800347090568, 1e-6);
}

TEST(RankTests, FindNothingInTies) {
    const RankTests tests({{1.5, 1.5}, {1.5, 1.5}});
    EXPECT_EQ(tests.friedman_p(), 1);
    EXPECT_TRUE(std::isnan(tests.tukey_p(0)));
}

TEST(Wilcoxon, TheLeastPIsThatOfAClearWin) {
    EXPECT_EQ(least_signed_rank_p(5), signed_rank_test(Numbers{1, 2, 3, 4, 5}).p);
    EXPECT_DOUBLE_EQ(least_rank_sum_p(2, 3), rank_sum_test(Numbers{1, 2}, Numbers{3, 4, 5}).p);
}

// Costs fall by 2 with each doubling. The solver is 3 times as fast, give or take each problem's
// own.
FamilySamples noisy_family(std::size_t problems, double spread, std::mt19937& generator) {
    std::normal_distribution<double> noise;
    FamilySamples family(problems);
    for (ProblemSamples& problem : family) {
        const auto runs = [&](double budget, double lead) {
            BudgetSample sample{budget, Numbers(5)};
            std::ranges::generate(sample.costs, [&] {
                return 1000 - 2 * std::log2(budget) - lead + noise(generator);
            });
            return sample;
        };
        const double lead = 2 * std::log2(3) + spread * noise(generator);
        problem = {{runs(1, lead), runs(2, lead), runs(4, lead), runs(8, lead)}, {runs(8, 0)}};
    }
    return family;
}

TEST(Speedup, TheIntervalCoversTheTruthAboutAsOftenAsItClaims) {
    std::mt19937 generator(5);  // NOLINT(bugprone-random-generator-seed): tests are seeded.
    for (const auto& [problems, spread] : {std::pair(1, 0), {6, 1}}) {
        int covered = 0;
        double log_factors = 0;
        for (int trial = 0; trial < 200; ++trial) {
            const auto [factor, interval] =
                speedup({noisy_family(problems, spread, generator)}, 6, 0.05);
            covered += interval.low <= 3 && 3 <= interval.high ? 1 : 0;
            log_factors += std::log(factor.low);
        }
        EXPECT_THAT(covered, testing::AllOf(testing::Ge(180), testing::Le(199)));
        EXPECT_NEAR(std::exp(log_factors / 200), 3, 0.12);
    }
}

TEST(Speedup, GivesBoundsWhereTheBudgetsDoNotSettleIt) {
    const auto factor = [](const std::vector<FamilySamples>& families) {
        const Bounds bounds = speedup(families, 6, 0.05).factor;
        return Numbers{bounds.low, bounds.high};
    };
    const auto near = [](double low, double high) {
        return Pointwise(testing::FloatEq(), Numbers{low, high});
    };
    const ProblemSamples early{{{1, {5}}, {4, {5}}}, {{4, {5}}}};
    const ProblemSamples last{{{1, {6}}, {4, {5}}}, {{4, {5}}}};
    EXPECT_THAT(factor({{early}}), near(4, infinite));
    EXPECT_THAT(factor({{early}, {last}}), near(2, infinite));
    // The control needs no more than the solver does.
    EXPECT_THAT(factor({{{early.solver, early.solver}}}), near(0, infinite));
    // An unsolved run outweighs any cost.
    EXPECT_THAT(factor({{{{{1, {1, infinite}}, {2, {5, 5}}}, {{4, {5}}}}}}), near(2, 4));
}

}  // namespace
