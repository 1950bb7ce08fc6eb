#include "cnh/training/batch_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "cnh/training/labels.hpp"

namespace cnh {
namespace {

// A label of routes costs as much as training on it, so each set is used several times with new
// augmentations, `sets_per_round` batches apart.
constexpr std::uint64_t label_repeats = 3;
constexpr std::uint64_t sets_per_round = 64;
constexpr std::size_t targets_per_label = 4;

enum Stream : std::uint8_t { labelling, augmenting, reinforcing };

jm::Random generator(std::uint64_t seed, Stream stream, std::uint64_t number) {
    return jm::Random(jm::Random::derive(jm::Random::derive(seed, stream), number));
}

// Advantages over the shared baseline, the instance's mean cost. Dividing by the standard deviation
// weights all instances equally, whatever their size and preference.
std::vector<float> advantages(const std::vector<Score>& scores, bool scaled, double share) {
    const auto count = static_cast<double>(scores.size());
    double mean = 0;
    for (const Score& score : scores) {
        mean += score.cost / count;
    }
    double variance = 0;
    for (const Score& score : scores) {
        variance += (score.cost - mean) * (score.cost - mean) / count;
    }
    const double unit = scaled ? std::sqrt(variance) + 1e-3 : 1;
    std::vector<float> weights(scores.size());
    std::ranges::transform(scores, weights.begin(), [&](const Score& score) {
        return static_cast<float>((mean - score.cost) / unit / count * share);
    });
    return weights;
}

}  // namespace

std::vector<Label> BatchSampler::labels(std::uint64_t set) const {
    jm::Random random = generator(recipe_.seed, labelling, set);
    return source_.labels(recipe_, scalarisation_, random);
}

std::vector<Sample> BatchSampler::imitation(std::uint64_t number) {
    const std::uint64_t round_start = number / (label_repeats * sets_per_round) * sets_per_round;
    const std::uint64_t set = round_start + number % sets_per_round;
    labelled_.erase(labelled_.begin(), labelled_.lower_bound(round_start));
    if (!labelled_.contains(set)) {
        labelled_[set] = labels(set);
    }

    jm::Random random = generator(recipe_.seed, augmenting, number);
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

std::vector<Sample> BatchSampler::reinforcement(std::uint64_t number,
                                                const Backend& backend) const {
    jm::Random random = generator(recipe_.seed, reinforcing, number);
    const std::size_t objectives = source_.problem().objectives;
    const std::vector<ScoredTask> scored_tasks = source_.scored_tasks(recipe_, random);
    std::vector<RolloutRequest> requests;
    for (const auto& [task, evaluator] : scored_tasks) {
        const std::size_t starts = recipe_.reinforce_starts;
        requests.push_back({task.augmented(random.below(task.symmetries())),
                            recipe_.draw_preference(objectives, random),
                            draw_starts(task, starts != 0 ? starts : task.customers(), random),
                            {}});
        requests.back().enable_sampling(random);
    }

    const std::unique_ptr<RolloutEngine> engine = backend();
    const std::span<const Rollouts> built = engine->build(requests);
    std::vector<Sample> samples;
    for (std::size_t index = 0; index < requests.size(); ++index) {
        const RolloutRequest& request = requests[index];
        const std::vector<Score> scores = scored_tasks[index].evaluator(
            built[index], summing_to_one(request.preference, objectives), scalarisation_);
        samples.push_back({request.task, request.preference, built[index],
                           advantages(scores, recipe_.scaled_advantages, 1.0 / recipe_.batch)});
    }
    return samples;
}

}  // namespace cnh
