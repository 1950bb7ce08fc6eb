#include "routing/classic/classic.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <array>
#include <map>

#include "plain_heuristics.hpp"
#include "routing/search/engine.hpp"

namespace routing {
namespace {

using geometry::Formula;
using geometry::Metric;
using geometry::Rounding;

// Whole distances on a small grid make ties and coincident stops common, and sums exact.
Problem scattered(int customers, int side = 60, Formula formula = Formula::euclidean,
                  Rounding rounding = Rounding::nearest) {
    jm::Random random(customers);
    Problem problem;
    problem.loads.resize(1);
    std::vector<geometry::Point> points;
    for (int node = 0; node <= customers; ++node) {
        points.push_back({1.0 * random.below(side), 1.0 * random.below(side)});
        problem.loads[0].push_back(node == depot ? 0 : random.below(10));
        problem.service.push_back(node == depot ? 0 : random.below(8));
    }
    problem.metric = Metric(formula, points, rounding);
    problem.fleet = {{.capacities = {45}, .fixed_cost = 1000}};
    return problem;
}

Problem with(Problem problem, const auto& change) {
    change(problem);
    return problem;
}

// Asymmetric, and far from keeping the triangle inequality.
Problem one_way(int customers) {
    jm::Random random(3);
    std::vector<double> weights((customers + 1) * (customers + 1));
    std::ranges::generate(weights, [&] { return random.below(100); });
    return with(scattered(customers), [&](Problem& p) { p.metric = {customers + 1, weights}; });
}

std::map<std::string, Problem> varied_problems() {
    return {
        {"capacity", scattered(90)},
        {"duration", with(scattered(80), [](Problem& p) { p.fleet[0].max_duration = 190; })},
        {"length", with(scattered(30), [](Problem& p) { p.fleet[0].max_length = 170; })},
        {"fleet", with(scattered(30),
                       [](Problem& p) {
                           p.max_vehicles = 4;
                           p.fleet[0].capacities[0] = 36;
                           p.fleet[0].fixed_cost = 0;
                       })},
        {"short routes", with(scattered(20), [](Problem& p) { p.fleet[0].capacities[0] = 9; })},
        {"one way", with(one_way(70), [](Problem& p) { p.fleet[0].capacities[0] = 30; })},
        {"one way, limited", with(one_way(25), [](Problem& p) { p.fleet[0].max_length = 200; })},
        {"manhattan", scattered(25, 60, Formula::manhattan)},
        {"one place", scattered(20, 1)},
        {"no demand", with(scattered(12), [](Problem& p) { p.loads[0].assign(13, 0); })},
        {"one stop", scattered(1)},
        {"two stops", scattered(2)},
        {"three stops", with(scattered(3), [](Problem& p) { p.fleet[0].capacities[0] = 9; })}};
}

// Each customer can be served alone. Service is so long that no removal makes a route late.
Problem timed(Problem problem, int day, int width, int service = 2) {
    jm::Random random(day);
    problem.windows = {{7, 7.0 + day}};
    for (int customer = 1; customer <= problem.customers(); ++customer) {
        problem.service[customer] += service;
        const double first = std::ceil(7 + problem.metric(depot, customer));
        const double last =
            std::floor(7 + day - problem.service[customer] - problem.metric(customer, depot));
        const double ready = std::floor(random.uniform(0, last));
        problem.windows.push_back({ready, std::max(first, ready + random.below(width))});
    }
    return problem;
}

std::map<std::string, Problem> timed_problems() {
    const Problem roomy = with(scattered(50), [](Problem& p) { p.fleet[0].capacities[0] = 200; });
    return {{"tight", timed(scattered(70), 251, 20)},
            {"long day", timed(roomy, 900, 200)},
            {"moments", timed(scattered(30, 10), 80, 1)},
            {"timed duration",
             timed(with(roomy, [](Problem& p) { p.fleet[0].max_duration = 190; }), 600, 300)},
            {"timed one way", timed(one_way(30), 1500, 500, 100)},
            {"timed manhattan", timed(scattered(25, 60, Formula::manhattan), 400, 100)},
            {"timed one place", timed(scattered(20, 1), 60, 10)},
            {"one timed stop", timed(scattered(1), 300, 10)},
            {"two timed stops", timed(scattered(2), 300, 300)}};
}

struct Bench {
    explicit Bench(Problem problem, bool insert_last = true, jm::Host host = {})
        : instance(std::move(problem)), engine(instance, classic_set(insert_last), host, 1) {
        engine.construct(mate, nullptr);
        engine.construct(solution, nullptr);
    }

    std::uint64_t apply(std::uint32_t heuristic, double intensity, double depth) {
        const jm_move request{sizeof request, heuristic,    intensity, depth,
                              jm::infinity,   jm::infinity, nullptr,   nullptr};
        jm_value value{};
        jm::Move move(request, value);
        engine.apply(move, solution, &mate);
        return value.work;
    }
    // Also fails unless each customer is served once.
    std::pair<double, double> violation_and_cost() const {
        const jm::Value value = engine.recompute(solution);
        return {value.violation, value.objectives[0]};
    }

    Instance instance;
    Engine engine;
    Solution solution;
    Solution mate;
};

void expect_plain_results(const Problem& problem, bool insert_last) {
    Bench bench(problem, insert_last);
    jm::Random random(7);
    for (int call = 0; call < 150; ++call) {
        const int heuristic = call % 10;
        const double intensity = random.between(0, 10) / 10.0;
        const double depth = random.between(0, 10) / 10.0;
        const Routes expected =
            PlainHeuristics(bench.instance, insert_last, bench.engine.workspace().random())
                .apply(heuristic, intensity, depth, bench.solution.routes(), bench.mate.routes());
        bench.apply(heuristic, intensity, depth);
        ASSERT_EQ(bench.solution.routes(), expected) << "call " << call;
        if (random.chance(0.1)) {
            std::swap(bench.solution, bench.mate);
        }
    }
}

TEST(ClassicRouting, HasHyFlexsNumbersAndKinds) {
    std::map<std::uint32_t, std::vector<int>> by_kind;
    for (int number = 0; const jm::Heuristic& heuristic : classic_set(true).heuristics) {
        by_kind[heuristic.kind].push_back(number++);
    }
    EXPECT_EQ(by_kind, (decltype(by_kind){{JM_MUTATION, {0, 1, 7}},
                                          {JM_RUIN_RECREATE, {2, 3}},
                                          {JM_LOCAL_SEARCH, {4, 8, 9}},
                                          {JM_CROSSOVER, {5, 6}}}));
}

TEST(ClassicRouting, MatchesThePlainHeuristicsOnClosedRoutes) {
    for (const auto& [name, problem] : varied_problems()) {
        SCOPED_TRACE(name);
        expect_plain_results(problem, false);
    }
}

TEST(ClassicRouting, MatchesThePlainHeuristicsOnOpenRoutes) {
    for (const auto& [name, problem] : varied_problems()) {
        SCOPED_TRACE(name);
        expect_plain_results(with(problem, [](Problem& p) { p.fleet[0].end = open_end; }), true);
    }
}

TEST(ClassicRouting, MatchesThePlainHeuristicsUnderTimeWindowsOnEitherInstructionSet) {
    for (const std::int64_t target : {std::int64_t{HWY_SSE2}, std::int64_t{0}}) {
        hwy::SetSupportedTargetsForTest(target);
        for (const auto& [name, problem] : timed_problems()) {
            SCOPED_TRACE(name);
            expect_plain_results(problem, false);
        }
    }
}

TEST(ClassicRouting, RefusesByNameWhatItCannotPlanWith) {
    const auto refusal = [](const auto& change) -> std::string {
        try {
            require_classic(with(scattered(5), change));
        } catch (const jm::BadInput& error) {
            return error.what();
        }
        return "";
    };
    EXPECT_EQ(refusal([](Problem& p) { p.fleet.push_back(p.fleet[0]); }), "");
    EXPECT_NE(refusal([](Problem& p) { p.fleet.push_back({.capacities = {9}}); }).find("differ"),
              std::string::npos);
    EXPECT_NE(refusal([](Problem& p) { p.penalties.assign(6, 1); }).find("optional stops"),
              std::string::npos);
}

TEST(ClassicRouting, ConstructionFavoursCustomersWhoAreDueSoon) {
    // With scores 110 U and 200 U, the first is lower with probability 1 - 110 / 400.
    Problem problem = scattered(2);
    problem.metric = Metric(Formula::euclidean, {{0, 0}, {20, 0}, {10, 0}});
    problem.windows = {{30, 1000}, {0, 120}, {0, 220}};
    Bench bench(problem, false);
    int urgent_first = 0;
    for (int draw = 0; draw < 4000; ++draw) {
        bench.engine.construct(bench.solution, nullptr);
        urgent_first += bench.solution[0][0] == 1 ? 1 : 0;
    }
    EXPECT_NEAR(urgent_first / 4000.0, 0.725, 0.025);
}

TEST(ClassicRouting, NeverAddsViolationAndLocalSearchNeverWorsens) {
    std::map<std::string, Problem> problems = varied_problems();
    problems["unrounded"] = with(scattered(40, 8, Formula::euclidean, Rounding::none),
                                 [](Problem& p) { p.fleet[0].max_duration = 40; });
    problems["windows"] = timed(scattered(40, 8, Formula::euclidean, Rounding::none), 90, 20, 0);
    const HeuristicSet set = classic_set(true);
    for (const auto& [name, problem] : problems) {
        SCOPED_TRACE(name);
        Bench bench(problem);
        // An overloaded start, as a user may give.
        Routes merged = bench.solution.routes();
        if (merged.size() > 1) {
            merged[0].insert(merged[0].end(), merged.back().begin(), merged.back().end());
            merged.pop_back();
        }
        bench.engine.workspace().set(bench.solution, merged);
        jm::Random random(5);
        for (int call = 0; call < 1000; ++call) {
            const std::uint32_t heuristic = random.below(10);
            const auto before = bench.violation_and_cost();
            ASSERT_GT(bench.apply(heuristic, random.uniform(), random.uniform()), 0U);
            const auto after = bench.violation_and_cost();
            ASSERT_LE(after.first, before.first);
            if (set.heuristics[heuristic].kind == JM_LOCAL_SEARCH) {
                ASSERT_LE(after, before);
            }
        }
    }
}

TEST(ClassicRouting, InsertsLastOnlyIfAllowed) {
    Problem line = with(scattered(3), [](Problem& p) { p.fleet[0].end = open_end; });
    line.metric = Metric(Formula::euclidean, {{0, 0}, {1, 0}, {2, 0}, {3, 0}});
    // Customer 3 is alone on the first route, so heuristic 7 ejects it.
    for (const auto& [allowed, expected] :
         {std::pair{true, Routes{{1, 2, 3}}}, {false, {{1, 3, 2}}}}) {
        Bench bench(line, allowed);
        bench.engine.workspace().set(bench.solution, {{3}, {1, 2}});
        bench.apply(7, 0, 0);
        EXPECT_EQ(bench.solution.routes(), expected);
    }
}

TEST(ClassicRouting, ConstructionClosesARouteOnlyWhenNobodyQualifies) {
    std::map<std::string, Problem> problems = timed_problems();
    problems.merge(varied_problems());
    for (const auto& [name, problem] : problems) {
        SCOPED_TRACE(name);
        const Bench bench(problem);
        const auto qualifies = [&](const std::vector<int>& stops) {
            Load load = 0;
            for (const int customer : stops) {
                load += problem.loads[0][customer];
            }
            return load < problem.fleet[0].capacities[0] &&
                   total(bench.instance, {stops}).violation == 0;
        };
        const Routes routes = bench.solution.routes();
        for (auto route = routes.begin(); route != routes.end(); ++route) {
            EXPECT_TRUE(qualifies(*route) || route->size() == 1);
            std::vector<int> longer = *route;
            longer.push_back(depot);
            for (auto later = route + 1; later != routes.end(); ++later) {
                for (const int customer : *later) {
                    longer.back() = customer;
                    EXPECT_FALSE(qualifies(longer));
                }
            }
        }
    }
}

TEST(ClassicRouting, ConstructionFavoursNearCustomersOnlyUnderARouteLimit) {
    // With scores 110 U and 200 U, the first is lower with probability 1 - 110 / 400.
    for (const auto& [limit, share] : {std::pair{100.0, 0.725}, {unlimited, 0.5}}) {
        Problem problem = scattered(2);
        problem.metric = Metric(Formula::euclidean, {{0, 0}, {10, 0}, {100, 0}});
        problem.fleet[0].end = open_end;
        problem.fleet[0].max_duration = limit;
        problem.service = {0, 0, 0};
        Bench bench(problem);
        int near_first = 0;
        for (int draw = 0; draw < 4000; ++draw) {
            bench.engine.construct(bench.solution, nullptr);
            near_first += bench.solution[0][0] == 1 ? 1 : 0;
        }
        EXPECT_NEAR(near_first / 4000.0, share, 0.025);
    }
}

TEST(ClassicRouting, ConstructionHasTheOddsOfOneDrawPerCustomer) {
    Problem problem = scattered(5);
    problem.metric =
        Metric(Formula::euclidean, {{0, 0}, {1, 0}, {20, 0}, {0, 1}, {60, 0}, {99, 0}});
    problem.fleet[0].end = open_end;
    problem.fleet[0].max_length = 100;
    problem.loads[0] = {0, 1, 1, problem.fleet[0].capacities[0], 1, 1};
    const std::map<int, double> urgencies{{1, 101}, {2, 120}, {4, 160}, {5, 199}};
    Bench bench(problem);
    jm::Random random(1);
    constexpr int draws = 10000;
    std::map<int, double> excess;
    for (int draw = 0; draw < draws; ++draw) {
        bench.engine.construct(bench.solution, nullptr);
        ++excess[bench.solution[0][0]];
        std::map<double, int> scores;
        for (const auto& [customer, urgency] : urgencies) {
            scores[urgency * random.uniform()] = customer;
        }
        --excess[scores.begin()->second];
    }
    EXPECT_FALSE(excess.contains(3)) << "a full load does not qualify";
    for (const auto& [customer, count] : excess) {
        EXPECT_NEAR(count / draws, 0, 0.02) << customer;
    }
}

TEST(ClassicRouting, LongCallsEndAtTheDeadlineWithAValidSolution) {
    bool expired = false;
    const jm_domain_host host{
        sizeof host, &expired,
        [](void* state) -> std::uint32_t { return *static_cast<bool*>(state) ? 1 : 0; }, nullptr,
        nullptr};
    Problem problem = scattered(3000, 1000);
    problem.fleet[0].capacities[0] = 9000;
    problem.fleet[0].max_duration = 1e6;
    Bench bench(problem, true, jm::Host(host));
    const Solution start = bench.solution;
    for (const std::uint32_t heuristic : {2, 3, 8}) {
        std::array<std::uint64_t, 2> work{};
        for (const bool late : {false, true}) {
            expired = late;
            bench.solution = start;
            bench.engine.workspace().random() = jm::Random(1);
            work[late ? 1 : 0] = bench.apply(heuristic, 1, 1);
            EXPECT_EQ(bench.violation_and_cost().first, 0);
        }
        EXPECT_LT(work[1], work[0] / 2) << "heuristic " << heuristic;
    }
    bench.engine.construct(bench.solution, nullptr);
    EXPECT_EQ(bench.violation_and_cost().first, 0);
}

}  // namespace
}  // namespace routing
