// The first stage of training: behavioural cloning of the teachers.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "apprentice/transfer/training/instance_split.hpp"
#include "apprentice/transfer/training/torch_network.hpp"
#include "neural/classification.hpp"

namespace apprentice::transfer {

inline constexpr std::array move_kinds{"mutation",           "ruin",           "local search",
                                       "mutation, followed", "ruin, followed", "crossover"};

struct TrainingData {
    std::vector<Example> training;
    std::vector<Example> held_out;
    // Only where there is one set of heuristics.
    std::vector<float> priors{};
    double crossover_share = 0;
};

struct Imitation {
    Network network;
    std::size_t samples = 0;
    std::size_t epochs = 0;
    // On held-out instances.
    NegativeLogLikelihood nll;
    double uniform_selection_nll = 0;
    std::optional<neural::Evaluation> moves;  // By their kind.
};

// What imitation has learned.
struct Taught {
    Network network;
    std::string signature;
    std::vector<float> priors;  // Empty unless there is one set of heuristics.
    double crossover_share = 0;
};

// Interpolates from a model towards the teachers, by these shares in selection and in acceptance.
Weights towards(const Taught& taught, Weights weights, float selection, float acceptance);

// Stratified: equally many examples for each heuristic set, and for each instance of a set.
TrainingData read_training_data(const jm::Training& training, const InstanceSplit& split,
                                const Readout& readout);

// An all-zero network is initialised at random. `watch` receives the held-out negative
// log-likelihood after each epoch, and returns whether to go on. The network with the lowest is
// kept.
Imitation imitate(TrainingData training_data, const Network& start, std::size_t most_epochs,
                  std::uint64_t seed, const std::function<bool(double)>& watch);

// The probability of each arm of the example, as a search would compute it from the priors and the
// network.
std::vector<double> predict(const Network& network, const Example& example);

}  // namespace apprentice::transfer
