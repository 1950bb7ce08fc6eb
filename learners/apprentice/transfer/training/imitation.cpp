#include "apprentice/transfer/training/imitation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace apprentice::transfer {
namespace {

constexpr std::size_t least_samples = 30;
constexpr std::size_t most_held_out = 30'000;
constexpr double usual_picks = 2;  // Of one decision.
constexpr std::size_t batch_size = 256;
constexpr std::size_t patience = 3;
constexpr double least_fall = 0.002;

void thin(std::vector<Example>& examples, std::size_t most, jm::Random& random) {
    random.shuffle(examples);
    examples.resize(std::min(examples.size(), most));
}

// The unnormalised sampling weight of each run on an instance.
std::vector<double> weights_of(const InstanceRuns& instance, const InstanceSplit& split,
                               const jm::Records& records) {
    std::vector<const jm_run_info*> runs(instance.runs.size());
    std::ranges::transform(instance.runs, runs.begin(),
                           [&](std::size_t run) { return &records.info(run); });
    std::vector<double> weights = rank_weights(runs);
    for (double& weight : weights) {
        weight /= static_cast<double>(
            std::ranges::count(split, instance.signature, &InstanceRuns::signature));
    }
    return weights;
}

Network random_network(jm::Random& random) {
    Network network;
    Network::each_layer(network, [&](const char* /*name*/, auto& layer) {
        const double reach = std::sqrt(1.0 * layer.bias.size() / layer.weight.size());
        for (float& weight : layer.weight) {
            weight = static_cast<float>(random.uniform(-reach, reach));
        }
        layer.bias.fill(0.1F);
    });
    return network;
}

std::uint32_t kind_of(const Vector<action_feature::count>& move) {
    if (move[action_feature::opens_with_crossover] != 0) {
        return 5;
    }
    if (move[action_feature::opens_with_local_search] != 0) {
        return 2;
    }
    return (move[action_feature::has_follower] != 0 ? 3 : 0) +
           (move[action_feature::opens_with_ruin] != 0 ? 1 : 0);
}

void evaluate(const std::vector<Example>& examples, Imitation& imitation) {
    std::vector<float> scores;
    std::vector<std::uint32_t> labels;
    for (const Example& example : examples) {
        imitation.uniform_selection_nll += std::log(example.arm_count) / examples.size();
        if (example.picks_a_move != 0) {
            const std::vector<double> probabilities = predict(imitation.network, example);
            Vector<move_kinds.size()> by_kind{};
            for (std::size_t arm = 0; arm < probabilities.size(); ++arm) {
                by_kind[kind_of(example.arm_features[arm])] +=
                    static_cast<float>(probabilities[arm]);
            }
            scores.insert(scores.end(), by_kind.begin(), by_kind.end());
            labels.push_back(kind_of(example.arm_features[0]));
        }
    }
    if (!labels.empty()) {
        imitation.moves = neural::evaluate(scores, labels);
    }
}

}  // namespace

Weights towards(const Taught& taught, Weights weights, float selection, float acceptance) {
    Readout& readout = weights.readout;
    const auto move_control = [&](std::size_t which, float constant, float share) {
        for (std::size_t feature = 0; feature < global_feature::count; ++feature) {
            readout.at(which, feature) = std::lerp(
                readout.at(which, feature), feature == global_feature::one ? constant : 0, share);
        }
    };
    for (std::size_t which = 0; which < control::temperature; ++which) {
        move_control(which, 0, selection);
    }
    // A teacher's crossovers need mates.
    constexpr double notable_share = 0.1;
    move_control(control::population, taught.crossover_share > notable_share ? 2 : 0, acceptance);
    move_control(control::temperature, 0, acceptance);
    move_control(control::scale_drift, 0, acceptance);
    // What the old network added is lost with it.
    const Vector<mixing_weight::count> mixing =
        weights.network == taught.network ? readout.mixing_weights : Vector<mixing_weight::count>{};
    readout.mixing_weights = {std::lerp(mixing[0], 1.0F, selection),
                              std::lerp(mixing[1], 1.0F, acceptance)};
    weights.network = taught.network;
    if (!taught.priors.empty()) {
        std::vector<float>& priors = weights.priors[taught.signature];
        priors.resize(taught.priors.size());
        std::ranges::transform(priors, taught.priors, priors.begin(), [&](float own, float other) {
            return std::lerp(own, other, selection);
        });
    }
    return weights;
}

TrainingData read_training_data(const jm::Training& training, const InstanceSplit& split,
                                const Readout& readout) {
    const auto samples = static_cast<std::size_t>(training.settings().integer("samples"));
    const jm::Records records(training);
    std::vector<std::vector<double>> weights;
    double all_weight = 0;
    for (const InstanceRuns& instance : split) {
        weights.push_back(weights_of(instance, split, records));
        all_weight += instance.part != Part::test
                          ? std::reduce(weights.back().begin(), weights.back().end())
                          : 0;
    }

    jm::Random random(training.seed());
    const auto taught = std::ranges::find_if(
        split, [](const InstanceRuns& instance) { return !instance.runs.empty(); });
    const std::size_t heuristics =
        taught != split.end() ? records.info(taught->runs.front()).brief->heuristic_count : 0;
    const bool has_priors = has_one_set(split) && heuristics <= PriorLayout::most_heuristics;
    TimeShares shares;
    TrainingData training_data;
    for (std::size_t index = 0; index < split.size(); ++index) {
        const InstanceRuns& instance = split[index];
        const bool held_out = instance.part == Part::validation;
        training.progress("reading steps", static_cast<double>(index) / split.size());
        for (std::size_t place = 0; place < instance.runs.size() && instance.part != Part::test;
             ++place) {
            ChainReader reader;
            records.read(instance.runs[place], [&](const jm_steps& steps) {
                if (training.should_stop()) {
                    throw jm::Halt(JM_STOP);
                }
                reader.add(steps);
            });
            replay(reader.chains(), jm::Brief(*records.info(instance.runs[place]).brief), readout,
                   static_cast<double>(samples) / usual_picks * weights[index][place] / all_weight,
                   random, held_out ? training_data.held_out : training_data.training,
                   has_priors && !held_out ? &shares : nullptr);
        }
    }
    thin(training_data.training, samples, random);
    thin(training_data.held_out, most_held_out, random);
    if (training_data.training.size() < least_samples || training_data.held_out.empty()) {
        throw jm::BadInput("the teachers made too few calls that the apprentice could make");
    }
    if (has_priors) {
        training_data.priors = shares.priors(heuristics);
        training_data.crossover_share = shares.crossover_share();
        for (std::vector<Example>* examples : {&training_data.training, &training_data.held_out}) {
            for (Example& example : *examples) {
                std::ranges::transform(
                    example.prior_places, example.priors.begin(), [&](float place) {
                        return place >= 0 ? training_data.priors[static_cast<std::size_t>(place)]
                                          : 0;
                    });
            }
        }
    }
    return training_data;
}

Imitation imitate(TrainingData training_data, const Network& start, std::size_t most_epochs,
                  std::uint64_t seed, const std::function<bool(double)>& watch) {
    jm::Random random(seed);
    TorchNetwork trainer(start == Network{} ? random_network(random) : start);
    std::vector<Example>& examples = training_data.training;
    Imitation best{
        trainer.network(), examples.size(), 0, trainer.nll(training_data.held_out), 0, {}};
    for (std::size_t idle = 0;
         idle < patience && best.epochs < most_epochs && watch(best.nll.sum()); ++best.epochs) {
        random.shuffle(examples);
        for (std::size_t first = 0; first < examples.size(); first += batch_size) {
            trainer.learn({&examples[first], std::min(batch_size, examples.size() - first)});
        }
        const NegativeLogLikelihood nll = trainer.nll(training_data.held_out);
        idle = nll.sum() < best.nll.sum() * (1 - least_fall) ? 0 : idle + 1;
        if (nll.sum() < best.nll.sum()) {
            best.network = trainer.network();
            best.nll = nll;
        }
    }
    evaluate(training_data.held_out, best);
    return best;
}

std::vector<double> predict(const Network& network, const Example& example) {
    Weights weights{network, {}};
    weights.readout.mixing_weights[mixing_weight::score] = 1;
    const ForwardPass forward_pass(weights, example.search_state);
    std::vector<double> probabilities(static_cast<std::size_t>(example.arm_count));
    for (std::size_t arm = 0; arm < probabilities.size(); ++arm) {
        ActionFeatures action_features;
        std::ranges::transform(example.arm_features[arm], action_features.begin(),
                               [](float value) { return Lanes{value}; });
        probabilities[arm] = std::exp2(static_cast<double>(
            forward_pass.scores(Role::move, action_features)[0] + example.priors[arm]));
    }
    const double sum = std::reduce(probabilities.begin(), probabilities.end());
    for (double& probability : probabilities) {
        probability /= sum;
    }
    return probabilities;
}

}  // namespace apprentice::transfer
