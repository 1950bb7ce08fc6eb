#include "cnh/task.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cnh/vehicle.hpp"
#include "journeyman/preference.hpp"

namespace cnh {

Vector summing_to_one(Vector weights, std::size_t objectives) {
    const double sum = std::reduce(weights.begin(), weights.begin() + objectives);
    std::for_each_n(weights.begin(), objectives, [sum](double& weight) { weight /= sum; });
    return weights;
}

Task Task::augmented(std::size_t symmetry) const {
    Task result = *this;
    for (std::size_t node = 0; node < nodes; ++node) {
        float* point = &result.features[node * problem.features()];
        for (std::size_t bits = symmetry; bits != 0; bits >>= 3, point += 2) {
            point[0] = (bits & 1) != 0 ? 1 - point[0] : point[0];
            point[1] = (bits & 2) != 0 ? 1 - point[1] : point[1];
            if ((bits & 4) != 0) {
                std::swap(point[0], point[1]);
            }
        }
    }
    return result;
}

float Task::distance(std::size_t from, std::size_t to, std::size_t pair) const {
    const float across = row(from)[2 * pair] - row(to)[2 * pair];
    const float up = row(from)[2 * pair + 1] - row(to)[2 * pair + 1];
    return std::sqrt(across * across + up * up);
}

float Task::longest_trip() const {
    float farthest = 0;
    for (std::size_t node = 1; node < nodes; ++node) {
        farthest = std::max(farthest, distance(0, node));
    }
    return 2 * farthest;
}

Task random_task(const Problem& problem, std::size_t customers, jm::Random& random) {
    const std::size_t nodes = customers + (problem.capacitated ? 1 : 0);
    Task task{problem, nodes, std::vector<float>(nodes * problem.features()), {}};
    std::ranges::generate(task.features, [&] { return static_cast<float>(random.uniform()); });
    const std::size_t capacity = customers <= 40   ? 30
                                 : customers <= 70 ? 40
                                                   : 30 + 10 * ((customers + 49) / 50);
    for (std::size_t node = 0; problem.capacitated && node < nodes; ++node) {
        task.demands.push_back(node == 0 ? 0
                                         : random.between(1, 9) / static_cast<double>(capacity));
        task.features[3 * node + 2] = static_cast<float>(task.demands.back());
    }
    return task;
}

bool solves(const Task& task, const Sequence& sequence) {
    std::vector<bool> visited(task.nodes);
    std::size_t served = 0;
    std::size_t last = 0;
    Vehicle vehicle;
    for (const std::size_t node : sequence) {
        if (task.problem.capacitated && node == 0) {
            if (last == 0) {
                return false;
            }
            vehicle.reload();
        } else if (node >= task.nodes || visited[node] ||
                   (task.problem.capacitated && !vehicle.fits(task.demands[node]))) {
            return false;
        } else {
            vehicle.serve(task.problem.capacitated ? task.demands[node] : 0, 0, 0);
            visited[node] = true;
            ++served;
        }
        last = node;
    }
    return served == task.customers() && last >= task.first_customer();
}

Vector objectives_of(const Task& task, const Sequence& sequence) {
    Vector objectives{};
    if (task.problem.capacitated) {
        double route = 0;
        for (std::size_t at = 0; at <= sequence.size(); ++at) {
            const std::size_t to = at < sequence.size() ? sequence[at] : 0;
            const double arc = task.distance(at > 0 ? sequence[at - 1] : 0, to);
            objectives[0] += arc;
            objectives[1] = std::max(objectives[1], route + arc);
            route = to == 0 ? 0 : route + arc;
        }
        return objectives;
    }
    for (std::size_t pair = 0; pair < task.problem.pairs(); ++pair) {
        for (std::size_t at = 0; at < sequence.size(); ++at) {
            objectives[pair] +=
                task.distance(sequence[at], sequence[(at + 1) % sequence.size()], pair);
        }
    }
    return objectives;
}

jm_preference preference_of(const Vector& weights, Scalarisation scalarisation) {
    return scalarisation == Scalarisation::tchebycheff ? jm::tchebycheff(weights.data())
                                                       : jm::weighted_sum(weights.data());
}

}  // namespace cnh
