#include "cnh/training/batch_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "cnh/baselines/networks.hpp"
#include "cnh/training/labels.hpp"
#include "cnh/training/losses.hpp"
#include "cnh/training/parallel.hpp"

namespace cnh {
namespace {

// A label of routes costs as much as training on it, so each set is used several times with new
// augmentations, `sets_per_round` batches apart.
constexpr std::uint64_t label_repeats = 3;
constexpr std::uint64_t sets_per_round = 64;
constexpr std::size_t targets_per_label = 4;

}  // namespace

std::vector<Label> BatchSampler::labels(std::uint64_t set) const {
    jm::Random random = recipe_.generator(Stream::labelling, set);
    return source_.labels(recipe_, scalarisation_, random);
}

std::vector<Sample> BatchSampler::imitation(std::uint64_t number) {
    const std::uint64_t round_start = number / (label_repeats * sets_per_round) * sets_per_round;
    const std::uint64_t set = round_start + number % sets_per_round;
    labelled_.erase(labelled_.begin(), labelled_.lower_bound(round_start));
    if (!labelled_.contains(set)) {
        labelled_[set] = labels(set);
    }

    jm::Random random = recipe_.generator(Stream::augmenting, number);
    std::vector<Sample> samples;
    std::size_t decisions = 0;
    for (const Label& label : labelled_[set]) {
        Sample& sample = samples.emplace_back();
        sample.task = label.task.augmented(random.below(label.task.symmetries()));
        sample.preference = label.preference;
        sample.sequences = target_sequences(sample.task, label.solution, targets_per_label, random);
        decisions += sample.sequences.size() * (sample.sequences.front().size() - 1);
    }
    for (Sample& sample : samples) {
        sample.weights.assign(sample.sequences.size(), 1 / static_cast<float>(decisions));
    }
    return samples;
}

std::vector<Sample> BatchSampler::reinforcement(std::uint64_t number, const Backend& backend,
                                                const std::optional<Vector>& shared) const {
    jm::Random random = recipe_.generator(Stream::reinforcing, number);
    const std::size_t objectives = source_.problem().objectives;
    const std::vector<ScoredTask> scored_tasks = source_.scored_tasks(recipe_, random);
    std::vector<RolloutRequest> requests;
    for (const auto& [task, evaluator] : scored_tasks) {
        requests.push_back(
            {task.augmented(random.below(task.symmetries())),
             shared ? constant_preference : recipe_.draw_preference(objectives, random),
             draw_starts(task, recipe_.starts_of(task.customers()), random),
             {}});
        requests.back().enable_sampling(random);
    }

    const std::unique_ptr<RolloutEngine> engine = backend();
    const std::span<const Rollouts> built = engine->build(requests);
    std::vector<Sample> samples(requests.size());
    in_parallel(requests.size(), [&](std::size_t index) {
        const RolloutRequest& request = requests[index];
        const std::vector<Score> scores = scored_tasks[index].evaluator(
            built[index].sequences, summing_to_one(shared.value_or(request.preference), objectives),
            scalarisation_);
        std::vector<float> weights = recipe_.loss == Loss::pairwise
                                         ? pairwise_weights(scores, built[index])
                                         : reinforce_weights(scores, recipe_.scaled_advantages);
        for (float& weight : weights) {
            weight /= static_cast<float>(requests.size());
        }
        samples[index] = {request.task, request.preference, built[index].sequences, weights};
    });
    return samples;
}

}  // namespace cnh
