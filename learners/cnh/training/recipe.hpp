// How a model is trained: by imitation, then by reinforcement learning, and then by fine-tuning
// for each of several preferences. Each method has some of these phases.
#pragma once

#include <cstdint>
#include <vector>

#include "cnh/task.hpp"
#include "journeyman/plugin.hpp"

namespace cnh {

// The expert whose solutions are imitated.
inline constexpr const char* teacher_name = "anneal";

inline constexpr std::size_t largest_training_size = 1000;
// Beyond this size a batch has fewer instances and rollouts, since their memory grows with its
// square and its cube.
inline constexpr std::size_t largest_full_size = 200;

jm::Parameters recipe_parameters(Method method);

// The choices stand in the order of the enumerators.
enum class Optimiser : std::uint8_t { adam, muon };
inline constexpr const char* optimiser_choices = "adam|muon";
enum class Loss : std::uint8_t { reinforce, pairwise };
inline constexpr const char* loss_choices = "reinforce|pairwise";

// Each use of random numbers has its own.
enum class Stream : std::uint8_t { labelling, augmenting, reinforcing, shared_preference };

// With the seed and the batch's number, this fixes all that a batch holds.
struct Recipe {
    std::uint64_t seed = 1;
    std::string source{};  // As Source::identity() gives it.
    std::vector<std::size_t> sizes;
    std::size_t batch = 0;
    bool stochastic_preferences = true;
    double skew = 1;
    Optimiser optimiser = Optimiser::adam;

    std::uint64_t imitation_batches = 0;
    double imitation_rate = 0;
    std::uint64_t teacher_effort = 0;  // Steps per customer; zero leaves it to the problem.

    std::uint64_t reinforce_batches = 0;
    double reinforce_rate = 0;
    std::size_t reinforce_starts = 0;  // Zero for every customer.
    bool scaled_advantages = false;
    Loss loss = Loss::reinforce;

    // Reptile's iterations, into which ML-DAM divides the reinforcement learning.
    std::uint64_t tasks = 0;
    std::uint64_t inner_batches = 0;  // Of each task.

    std::uint64_t submodels = 0;
    std::uint64_t finetune_batches = 0;  // Of each submodel.

    // Batches on one loss, for which the optimiser starts afresh.
    struct Stage {
        std::uint64_t first;
        std::uint64_t count;
    };

    std::uint64_t first_finetune_batch() const { return imitation_batches + reinforce_batches; }
    std::uint64_t batches() const { return first_finetune_batch() + submodels * finetune_batches; }
    // Batches count from 0.
    Stage stage_of(std::uint64_t number) const;
    double rate(std::uint64_t number) const;
    std::size_t instances_of(std::size_t customers) const;
    std::size_t starts_of(std::size_t customers) const;
    jm::Random generator(Stream stream, std::uint64_t number) const {
        return jm::Random(jm::Random::derive(
            jm::Random::derive(seed, static_cast<std::uint64_t>(stream)), number));
    }
    std::size_t draw_size(jm::Random& random) const { return sizes[random.below(sizes.size())]; }
    Vector draw_preference(std::size_t objectives, jm::Random& random) const;
};

Recipe read_recipe(const ModelConfig& config, const jm::Settings& settings, std::uint64_t seed);

// The network that the method starts with by default.
ModelConfig default_config(Method method, const Problem& problem, const jm::Settings& settings);

// `config`, changed by those of its settings that the user gave.
ModelConfig adjusted(ModelConfig config, const jm::Settings& settings);

}  // namespace cnh
