#include "cnh/training/validation.hpp"

#include <algorithm>

#include "evolution/weights.hpp"

namespace cnh {
namespace {

constexpr std::size_t preference_count = 15;
constexpr std::size_t usual_size = 100;
constexpr std::size_t large_instances = 2;
constexpr std::size_t large_starts = 4;

std::optional<double> mean_hypervolume(std::span<const ScoredTask> scored_tasks, std::size_t starts,
                                       const ModelConfig& config, RolloutEngine& engine,
                                       const std::function<bool()>& should_stop) {
    const Problem& problem = config.problem;
    jm::Random random(0);
    std::vector<RolloutRequest> requests;
    requests.reserve(scored_tasks.size());
    for (const auto& [task, evaluator] : scored_tasks) {
        requests.push_back({task, {}, draw_starts(task, starts, random), {}});
    }
    std::vector<std::vector<Vector>> fronts(requests.size());
    for (const Vector& preference : evolution::lattice(problem.objectives, preference_count)) {
        if (should_stop()) {
            return {};
        }
        for (RolloutRequest& request : requests) {
            request.preference = preference;
        }
        for (std::size_t index = 0; const Rollouts& built : engine.build(requests)) {
            const std::vector<Score> scores =
                scored_tasks[index].evaluator(built.sequences, preference, config.scalarisation);
            fronts[index++].push_back(std::min_element(scores.begin(), scores.end())->objectives);
        }
    }
    double sum = 0;
    for (std::size_t index = 0; index < fronts.size(); ++index) {
        // These are the paper's reference points at 50 customers, scaled by the size.
        const auto size = static_cast<double>(requests[index].task.customers());
        const double tour = 0.6 * size;
        sum += dominated_share(
            fronts[index], problem.capacitated ? Vector{0.8 * size, 3} : Vector{tour, tour, tour},
            problem.objectives);
    }
    return sum / static_cast<double>(scored_tasks.size());
}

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

Validation validate(const Source& source, const Recipe& recipe, const ModelConfig& config,
                    const Backend& backend, const std::function<bool()>& should_stop) {
    const std::unique_ptr<RolloutEngine> engine = backend();
    const std::size_t size = std::min(usual_size, source.most_customers(recipe));
    const std::vector<ScoredTask> large = uniform_source(config.problem)->validation(10 * size);
    return {
        mean_hypervolume(source.validation(size), usual_size, config, *engine, [] { return false; })
            .value_or(0),
        mean_hypervolume(std::span(large).first(large_instances), large_starts, config, *engine,
                         should_stop)};
}

}  // namespace cnh
