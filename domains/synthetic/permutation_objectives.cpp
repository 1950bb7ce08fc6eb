#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "synthetic/objectives.hpp"

namespace synthetic {
namespace {

struct Points {
    Points(int count, jm::Random& random)
        : x(draw_numbers(count, 0, 1000, random)), y(draw_numbers(count, 0, 1000, random)) {}

    double apart(std::int64_t a, std::int64_t b) const {
        return std::sqrt((x[a] - x[b]) * (x[a] - x[b]) + (y[a] - y[b]) * (y[a] - y[b]));
    }

    std::vector<double> x;
    std::vector<double> y;
};

Function tour(int size, jm::Random& random) {
    return {[points = Points(size, random)](Items order) -> jm::Value {
        double length = points.apart(order.back(), order.front());
        for (std::size_t place = 1; place < order.size(); ++place) {
            length += points.apart(order[place - 1], order[place]);
        }
        return length;
    }};
}

// A path with deadlines, which the order 0, 1, 2, ... meets.
Function deadlines(int size, jm::Random& random) {
    const Points points(size, random);
    std::vector<double> due(size);
    for (int node = 1; node < size; ++node) {
        due[node] = due[node - 1] + points.apart(node - 1, node);
    }
    const double slack = random.uniform(0.02, 0.1) * due.back();
    return {.value = [=](Items order) -> jm::Value {
                double length = 0;
                double lateness = 0;
                for (std::size_t place = 1; place < order.size(); ++place) {
                    length += points.apart(order[place - 1], order[place]);
                    lateness += std::max(length - due[order[place]] - slack, 0.0);
                }
                return {length, lateness / 500};
            },
            .constrained = true};
}

// Quadratic assignment with sparse flows.
Function layout(int size, jm::Random& random) {
    const Points points(size, random);
    return {[=, flows = draw_edges(size, 3 * size, 10, random)](Items location) -> jm::Value {
        double cost = 0;
        for (const auto& [from, to, weight] : flows) {
            cost += weight * points.apart(location[from], location[to]);
        }
        return cost;
    }};
}

// The minimum feedback arc set.
Function ordering(int size, jm::Random& random) {
    const int heaviest = random.chance(0.5) ? 1 : 100;
    return {[arcs = draw_edges(size, 5 * size, heaviest, random)](Items place) -> jm::Value {
        double cost = 0;
        for (const auto& [from, to, weight] : arcs) {
            cost += place[from] > place[to] ? weight : 0;
        }
        return cost;
    }};
}

// Total weighted tardiness on one machine, with set-up times.
Function tardiness(int size, jm::Random& random) {
    const Points setups(size, random);
    const std::vector<double> times = draw_numbers(size, 200, 2000, random);
    const std::vector<double> weights = draw_numbers(size, 1, 9, random);
    const std::vector<double> due = draw_numbers(size, 100 * size, 1100 * size, random);
    return {[=](Items order) -> jm::Value {
        double now = 0;
        double cost = 0;
        std::int64_t last = order.front();
        for (const std::int64_t job : order) {
            now += times[job] + std::round(setups.apart(std::exchange(last, job), job));
            cost += weights[job] * std::max(now - due[job], 0.0);
        }
        return cost;
    }};
}

// A job shop's makespan. Each item schedules the next operation of the job item / machines.
Function job_shop(int size, jm::Random& random) {
    const int machines = std::max(static_cast<int>(std::sqrt(size / 1.5)), 1);
    const int jobs = (size + machines - 1) / machines;
    std::vector<int> machine_of(static_cast<std::size_t>(jobs) * machines);
    for (auto first = machine_of.begin(); first != machine_of.end(); first += machines) {
        std::iota(first, first + machines, 0);
        random.shuffle(std::span(first, machines));
    }
    return {[=, times = draw_numbers(jobs * machines, 1, 99, random)](Items order) -> jm::Value {
        std::vector<std::pair<int, double>> job_states(jobs);
        std::vector<double> free_at(machines);
        for (const std::int64_t item : order) {
            const int job = static_cast<int>(item) / machines;
            auto& [done, ready] = job_states[job];
            const int operation = job * machines + done++;
            double& machine = free_at[machine_of[operation]];
            ready = machine = std::max(ready, machine) + times[operation];
        }
        return std::ranges::max(free_at);
    }};
}

}  // namespace

std::span<const Family> permutation_families() {
    static constexpr std::array<Family, 6> families{{{"tour", tour},
                                                     {"deadlines", deadlines},
                                                     {"layout", layout},
                                                     {"ordering", ordering},
                                                     {"tardiness", tardiness},
                                                     {"job-shop", job_shop}}};
    return families;
}

}  // namespace synthetic
