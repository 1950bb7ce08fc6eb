#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>
#include <sstream>

#include "journeyman/random.hpp"
#include "search/run.hpp"
#include "support/files.hpp"

namespace journeyman {
namespace {

using Point = std::vector<double>;
using Front = std::set<Point>;
using Matrix = std::vector<std::vector<int>>;

Front solve(RunOptions request, std::uint64_t steps) {
    static const Registry registry = Registry::load(support::build_path(""));
    request.solver = "pls";
    request.budget = BudgetOption::steps(steps);
    const PreparedRun prepared(registry, std::move(request));
    Run run(prepared);
    Front front;
    for (const SolutionPointer& solution : run.execute().solutions) {
        front.emplace(solution->objectives.begin(),
                      solution->objectives.begin() + prepared.instance->objective_count());
    }
    return front;
}

std::vector<Matrix> random_matrices(int count, int size, bool symmetric, int range,
                                    jm::Random& random) {
    std::vector matrices(count, Matrix(size, std::vector<int>(size)));
    for (Matrix& matrix : matrices) {
        for (int from = 0; from < size; ++from) {
            for (int to = 0; to < from; ++to) {
                matrix[from][to] = random.below(range);
                matrix[to][from] = symmetric ? matrix[from][to] : random.below(range);
            }
        }
    }
    return matrices;
}

RunOptions request_for(const std::vector<Matrix>& matrices) {
    RunOptions request;
    for (const Matrix& matrix : matrices) {
        std::string text = fmt::format(
            "TYPE : ATSP\nDIMENSION : {}\nEDGE_WEIGHT_TYPE : EXPLICIT\n"
            "EDGE_WEIGHT_FORMAT : FULL_MATRIX\nEDGE_WEIGHT_SECTION\n",
            matrix.size());
        for (const std::vector<int>& row : matrix) {
            for (const int weight : row) {
                text += fmt::format("{} ", weight);
            }
        }
        request.files.push_back({"matrix.atsp", text});
    }
    return request;
}

bool covered(const Point& point, const Front& front) {
    return std::ranges::any_of(front, [&](const Point& other) {
        return std::ranges::equal(other, point, std::less_equal());
    });
}

Front enumerate(const std::vector<Matrix>& matrices) {
    std::vector<int> order(matrices.front().size());
    std::iota(order.begin(), order.end(), 0);
    Front all;
    do {
        Point point;
        for (const Matrix& matrix : matrices) {
            point.push_back(0);
            for (std::size_t place = 0; place < order.size(); ++place) {
                point.back() += matrix[order[place]][order[(place + 1) % order.size()]];
            }
        }
        all.insert(point);
    } while (std::next_permutation(order.begin() + 1, order.end()));
    // In this order, no point comes before one that dominates it.
    Front front;
    for (const Point& point : all) {
        if (!covered(point, front)) {
            front.insert(point);
        }
    }
    return front;
}

TEST(Pls, FindsTheFrontThatEnumerationDoes) {
    jm::Random random(1);
    for (int size = 1; size <= 8; ++size) {
        for (const int objectives : {2, 3, 5}) {
            for (const bool symmetric : {true, false}) {
                // The narrow range makes ties and edges of no length.
                const int range = (size + objectives) % 3 == 0 ? 4 : 1000;
                const auto matrices = random_matrices(objectives, size, symmetric, range, random);
                EXPECT_EQ(solve(request_for(matrices), size * size * 400), enumerate(matrices))
                    << size << " nodes, " << objectives << " objectives, symmetric " << symmetric;
            }
        }
    }
}

TEST(Pls, FindsItOnSeveralThreadsAndWithoutTheCostScale) {
    jm::Random random(2);
    const auto matrices = random_matrices(3, 8, true, 1000, random);
    RunOptions request = request_for(matrices);
    request.threads = 3;
    request.permissions.denied = {"cost_scale"};
    EXPECT_EQ(solve(request, 20000), enumerate(matrices));
}

TEST(Pls, CopesWithObjectivesThatAgreeOrAreConstantOrUnlikeInScale) {
    jm::Random random(3);
    const auto unrelated = random_matrices(2, 8, true, 1000, random);
    const Matrix zeros(8, std::vector<int>(8));
    Matrix large = unrelated[1];
    for (std::vector<int>& row : large) {
        std::ranges::transform(row, row.begin(), [](int weight) { return weight * 1'000'000; });
    }
    for (const auto& matrices : {std::vector{large, large}, std::vector{zeros, large},
                                 std::vector{zeros, zeros}, std::vector{unrelated[0], large}}) {
        EXPECT_EQ(solve(request_for(matrices), 5000), enumerate(matrices));
    }
}

TEST(Pls, RepeatsUnderAStepBudget) {
    jm::Random random(4);
    RunOptions request = request_for(random_matrices(2, 40, true, 1000, random));
    for (request.threads = 1; request.threads <= 2; ++*request.threads) {
        request.seed = 1;
        const Front first = solve(request, 3001);
        EXPECT_EQ(solve(request, 3001), first);
        request.seed = 2;
        EXPECT_NE(solve(request, 3001), first);
    }
}

TEST(Pls, GivesAFrontForAnyBudgetAndKeepsToACap) {
    jm::Random random(5);
    RunOptions request = request_for(random_matrices(2, 30, false, 1000, random));
    for (request.threads = 1; request.threads <= 2; ++*request.threads) {
        for (const int steps : {1, 2, 3, 10}) {
            EXPECT_FALSE(solve(request, steps).empty());
        }
        request.archive_cap = 10;
        EXPECT_EQ(solve(request, 5000).size(), 10U);
    }
}

TEST(Pls, FindsAFeasibleFrontWhereTheFleetIsTight) {
    // Three full vehicles serve these, but only if each takes a demand of 7, 5 and 3.
    RunOptions request;
    request.domain = "mocvrp";
    request.files = {{"stops.csv",
                      "x,y,demand\n0,0,0\n9,0,7\n9,1,7\n9,2,7\n0,9,5\n1,9,5\n2,9,5\n-9,0,3\n"
                      "-9,1,3\n-9,2,3\n"}};
    request.assignments = {"capacity=15", "vehicles=3"};
    EXPECT_FALSE(solve(request, 5000).empty());
}

// The published front has 630 points. Dynamic programming over subsets of the nodes gives 641 for
// these files, six of which beat a published one.
TEST(Pls, FindsAllOfAPublishedFrontOfThreeObjectives) {
    SKIP_WITHOUT_BENCHMARKS();
    RunOptions request;
    for (const char letter : {'a', 'b', 'c'}) {
        request.files.push_back(
            read_file(support::benchmark_path(fmt::format("motsp/dimacs_15_{}.tsp", letter))));
    }
    std::istringstream stream(
        support::read_file(support::benchmark_path("motsp/fronts/dimacsABC15.txt")));
    const Front found = solve(request, 150'000);
    EXPECT_EQ(found.size(), 641U);
    int matched = 0;
    for (Point point(3); stream >> point[0] >> point[1] >> point[2];) {
        matched += covered(point, found) ? 1 : 0;
    }
    EXPECT_EQ(matched, 630);
}

}  // namespace
}  // namespace journeyman
