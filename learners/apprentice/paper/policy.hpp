#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "apprentice/paper/model.hpp"
#include "journeyman/random.hpp"

namespace apprentice::paper {

// A model's decisions in one search. A network runs at most once for each state of the history.
class Policy {
public:
    // Greedy selection may repeat for ever without effect. After this many calls that leave the
    // cost unchanged, the guard uses roulette-wheel selection on the outputs until it changes.
    static constexpr std::uint64_t guard_patience = 8;

    // The model must outlive the policy.
    Policy(const Model& model, std::uint64_t seed);

    // Returns an index into the model's choices.
    std::size_t select();
    bool accepts(std::size_t choice, double gain);

    // One of these follows each call.
    void accepted(double gain, double distance);
    void stayed() { ++idle_calls_; }

    std::uint64_t guard_activations() const { return guard_activations_; }
    std::uint64_t guarded_choices() const { return guarded_choices_; }

private:
    void consult_selection();

    const Model& model_;
    Scaling scaling_;
    jm::Random random_;
    History history_;

    Inputs scaled_{};
    std::vector<float> outputs_;
    std::vector<double> weights_;  // The outputs again, for the guard.
    std::size_t best_ = 0;
    std::vector<std::optional<AcceptanceClass>> verdicts_;

    std::uint64_t idle_calls_ = 0;
    std::uint64_t guard_activations_ = 0;
    std::uint64_t guarded_choices_ = 0;
};

}  // namespace apprentice::paper
