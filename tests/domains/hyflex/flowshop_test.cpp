#include <hwy/targets.h>

#include <algorithm>

#include "flowshop/heuristics.hpp"
#include "trial.hpp"

namespace flowshop {
namespace {

Problem random_problem(int jobs, int machines, int longest, jm::Random& random) {
    Problem problem{jobs, machines, std::vector<int>(jobs * machines)};
    std::ranges::generate(problem.times, [&] { return random.between(0, longest); });
    return problem;
}

Schedule random_schedule(const Problem& problem, jm::Random& random) {
    Order order = hyflex::numbers_below(problem.jobs);
    random.shuffle(order);
    return {order, problem.makespan(order)};
}

Order with(Order order, int job, std::ptrdiff_t position) {
    order.insert(order.begin() + position, job);
    return order;
}

Order without(Order order, const Order& jobs) {
    std::erase_if(order, [&](int job) { return std::ranges::count(jobs, job) > 0; });
    return order;
}

// HyFlex's heuristics with every order valued from scratch.
struct Plain {
    Order beam_search(const Order& kept, const Order& jobs, std::size_t width) const {
        std::vector<Order> beam{kept};
        for (const int job : jobs) {
            std::multimap<int, Order> children;
            for (const Order& parent : beam) {
                for (int position = 0; position <= std::ssize(parent); ++position) {
                    const Order child = with(parent, job, position);
                    children.emplace(problem.makespan(child), child);
                }
            }
            beam.clear();
            for (auto child = children.begin(); child != children.end() && beam.size() < width;) {
                beam.push_back(child++->second);
            }
        }
        return beam.front();
    }

    Order improved(const Order& order, int position, bool earliest) const {
        const Order rest = without(order, {order[position]});
        Order best = order;
        int least = problem.makespan(order);
        for (int target = 0; target < problem.jobs && !(earliest && best != order); ++target) {
            const Order moved = with(rest, order[position], target);
            if (const int makespan = problem.makespan(moved); makespan < least) {
                least = makespan;
                best = moved;
            }
        }
        return best;
    }

    Order locally_optimal(Order order, bool earliest) const {
        for (int position = 0; position < problem.jobs;) {
            const Order next = improved(order, position, earliest);
            position = next == order ? position + 1 : 0;
            order = next;
        }
        return order;
    }

    Order some(Order from, int count) const {
        random.shuffle(from);
        from.resize(count);
        return from;
    }

    Order crossed(std::uint32_t heuristic, const Order& first, const Order& second) const {
        Order child;
        if (heuristic == precedence_crossover) {
            while (child.size() < first.size()) {
                child.push_back(without(random.chance(0.5) ? first : second, child).front());
            }
            return child;
        }
        Order cuts = some(hyflex::numbers_below(problem.jobs), 2);
        cuts[0] = heuristic == prefix_crossover ? 0 : cuts[0];
        std::ranges::sort(cuts);
        const Order stretch(first.begin() + cuts[0], first.begin() + cuts[1]);
        if (heuristic == order_crossover) {
            const Order ahead(second.begin(), std::ranges::find(second, stretch[0]));
            cuts[0] = static_cast<int>(without(ahead, stretch).size());
        }
        child = without(second, stretch);
        child.insert(child.begin() + cuts[0], stretch.begin(), stretch.end());
        return child;
    }

    Order apply(std::uint32_t heuristic, double strength, Order order, const Order& mate) const {
        const int size = problem.jobs;
        const auto positions = [&](double count) {
            return some(hyflex::numbers_below(size), static_cast<int>(count));
        };
        const Order before = order;
        if (heuristic == job_move) {
            const Order two = positions(2);
            order = with(without(order, {order[two[0]]}), order[two[0]], two[1]);
        } else if (heuristic == job_swap) {
            std::swap(order[positions(1)[0]], order[positions(1)[0]]);
        } else if (heuristic <= partial_shuffle) {
            const Order from =
                positions(heuristic == full_shuffle ? size : 2 + strength * (size - 2));
            const Order to = some(from, static_cast<int>(from.size()));
            for (std::size_t index = 0; index < from.size(); ++index) {
                order[to[index]] = before[from[index]];
            }
        } else if (heuristic == neh) {
            order = beam_search({}, order, 1);
        } else if (heuristic <= beam_reinsertion) {
            const int count = 1 + static_cast<int>(strength * (size - 1) / 2);
            const Order jobs = some(order, count);
            const int width =
                heuristic == reinsertion ? 1 : 1 + static_cast<int>(strength * (count - 1));
            order = beam_search(without(order, jobs), jobs, width);
        } else if (heuristic <= earliest_descent) {
            order = locally_optimal(order, heuristic == earliest_descent);
        } else if (heuristic <= earliest_pass) {
            for (const int position : positions(1 + strength * (size - 1))) {
                order = improved(order, position, heuristic == earliest_pass);
            }
        } else {
            order = crossed(heuristic, order, mate);
        }
        return order;
    }

    const Problem& problem;
    jm::Random& random;
};

TEST(Flowshop, MakespanOfAWorkedExample) {
    // On the second machine the jobs end at 5, 9 and 10, or backwards at 5, 9 and 11.
    const Problem problem{3, 2, {3, 2, 1, 4, 4, 1}};
    EXPECT_EQ(problem.makespan(Order{0, 1, 2}), 10);
    EXPECT_EQ(problem.makespan(Order{2, 1, 0}), 11);
}

TEST(Flowshop, EachHeuristicHasTheDistributionOfItsPlainVersion) {
    jm::Random random(4);
    const Problem problem = random_problem(5, 5, 99, random);
    const Schedule start = random_schedule(problem, random);
    const Schedule mate = random_schedule(problem, random);
    Heuristics heuristics(problem, {}, 1);
    for (std::uint32_t heuristic = 0; heuristic <= prefix_crossover; ++heuristic) {
        SCOPED_TRACE(heuristic);
        const double strength = heuristic == beam_reinsertion ? 1 : 0.5;
        trial::expect_same_distribution(
            [&] {
                Schedule result = start;
                trial::call(heuristics, heuristic, strength, result, mate);
                return result.order;
            },
            [&] {
                return Plain{problem, random}.apply(heuristic, strength, start.order, mate.order);
            });
    }
}

TEST(Flowshop, InsertionAndDescentEqualBruteForceOnEveryInstructionSet) {
    jm::Random random(1);
    // Sizes around the vectors' widths, and times that tie often, just fit 16 bits, or need 32.
    for (const auto& [jobs, machines, longest] : {std::tuple{2, 1, 9},
                                                  {8, 7, 3},
                                                  {16, 3, 99},
                                                  {31, 3, 1985},
                                                  {32, 2, 9},
                                                  {33, 4, 1'000'000},
                                                  {67, 3, 99}}) {
        const Problem problem = random_problem(jobs, machines, longest, random);
        const Plain plain{problem, random};
        const Schedule start = random_schedule(problem, random);
        const Order taken = plain.some(start.order, std::min(jobs, 6));
        const Order kept = without(start.order, taken);
        const std::array expected{
            plain.beam_search({}, start.order, 1), plain.beam_search(kept, taken, 4),
            plain.locally_optimal(start.order, false), plain.locally_optimal(start.order, true)};
        std::uint64_t first_work = 0;
        for (const std::int64_t target : {HWY_SSE2, HWY_AVX2, HWY_AVX3}) {
            hwy::SetSupportedTargetsForTest(0);
            if ((hwy::SupportedTargets() & target) == 0) {
                continue;
            }
            hwy::SetSupportedTargetsForTest(target);
            hyflex::WorkCounter work_counter({});
            Insertion insertion(problem, work_counter);
            Descent descent(problem, work_counter);
            std::array results{start, start, start, start};
            insertion.complete({}, start.order, 1, results[0]);
            insertion.complete(kept, taken, 4, results[1]);
            descent.settle(results[2], Descent::Target::best_position);
            descent.settle(results[3], Descent::Target::earliest_position);
            for (std::size_t index = 0; index < results.size(); ++index) {
                EXPECT_EQ(results[index].order, expected[index]) << jobs << ' ' << target;
                EXPECT_EQ(results[index].makespan, problem.makespan(expected[index]));
            }
            const std::uint64_t work = work_counter.take();
            first_work = first_work == 0 ? work : first_work;
            EXPECT_EQ(work, first_work) << "work must not depend on the processor";
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Flowshop, CachedMakespansStayTrueEvenPastTheDeadline) {
    jm::Random random(1);
    for (const auto& [jobs, host] :
         {std::pair{1, jm::Host()}, {2, {}}, {40, {}}, {300, trial::past_the_deadline()}}) {
        const Problem problem = random_problem(jobs, 20, 99, random);
        Heuristics heuristics(problem, host, 1);
        const Schedule mate = random_schedule(problem, random);
        Schedule schedule;
        heuristics.construct(schedule);
        for (int step = 0; step < 300; ++step) {
            const std::uint32_t heuristic = random.below(15);
            const int before = schedule.makespan;
            const auto work = trial::call(heuristics, heuristic, random.uniform(), schedule, mate);
            ASSERT_EQ(schedule.makespan, problem.makespan(schedule.order));
            Order sorted = schedule.order;
            std::ranges::sort(sorted);
            ASSERT_EQ(sorted, hyflex::numbers_below(jobs));
            ASSERT_TRUE(schedule.makespan <= before || heuristic < 7 || heuristic > 10);
            ASSERT_TRUE(jobs < 300 || work < 60'000) << "it ran on past the deadline";
            if (schedule.locally_optimal) {
                const Plain plain{problem, random};
                ASSERT_EQ(plain.improved(schedule.order, random.below(jobs), false),
                          schedule.order);
            }
        }
    }
}

}  // namespace
}  // namespace flowshop
