#include "cnh/training/validation.hpp"

#include <algorithm>

#include "evolution/weights.hpp"

namespace cnh {
namespace {

constexpr std::size_t preference_count = 15;

}  // namespace

// Sums slices along the last objective.
double dominated_share(std::vector<Vector> points, const Vector& reference,
                       std::size_t objectives) {
    if (objectives == 0) {
        return 1;
    }
    const std::size_t last = objectives - 1;
    std::ranges::sort(points, {}, [last](const Vector& point) { return point[last]; });
    double share = 0;
    for (double top = reference[last]; !points.empty(); points.pop_back()) {
        if (const double bottom = points.back()[last]; bottom < top) {
            share += (top - bottom) / reference[last] * dominated_share(points, reference, last);
            top = bottom;
        }
    }
    return share;
}

double validate(const std::vector<ScoredTask>& scored_tasks, const ModelConfig& config,
                const Backend& backend) {
    const Problem& problem = config.problem;
    const std::vector<Vector> preferences =
        evolution::lattice(problem.objectives, preference_count);
    const auto instances = static_cast<double>(scored_tasks.size());
    const std::unique_ptr<RolloutEngine> engine = backend();
    jm::Random random(0);

    std::vector<Vector> means(preferences.size());
    double customers = 0;
    for (const auto& [task, evaluator] : scored_tasks) {
        std::vector<RolloutRequest> requests(
            preferences.size(), {task, {}, draw_starts(task, task.customers(), random), {}});
        for (std::size_t index = 0; index < preferences.size(); ++index) {
            requests[index].preference = preferences[index];
        }
        const std::span<const Rollouts> built = engine->build(requests);
        for (std::size_t index = 0; index < preferences.size(); ++index) {
            const std::vector<Score> scores =
                evaluator(built[index], preferences[index], config.scalarisation);
            const Score& best = *std::min_element(scores.begin(), scores.end());
            for (std::size_t k = 0; k < problem.objectives; ++k) {
                means[index][k] += best.objectives[k] / instances;
            }
        }
        customers += static_cast<double>(task.customers()) / instances;
    }

    // These are the paper's reference points at 50 customers.
    const double tour = 0.6 * customers;
    return dominated_share(
        means, problem.capacitated ? Vector{0.8 * customers, 3} : Vector{tour, tour, tour},
        problem.objectives);
}

}  // namespace cnh
