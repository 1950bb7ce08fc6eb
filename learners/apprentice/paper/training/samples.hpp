// Turns recorded steps into samples: one for each accepted call that changed the solution.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "apprentice/paper/history.hpp"
#include "journeyman/abi/learner.h"
#include "journeyman/random.hpp"

namespace apprentice::paper {

enum class Effect : std::uint8_t { improved, tied, worsened };

struct Sample {
    Inputs inputs;  // The moves before this one.
    std::uint32_t choice;
    Effect effect;
};

// Holds a uniform selection of at most `capacity` of the samples that it has seen.
class Sampler {
public:
    Sampler(std::vector<std::uint32_t> choices, bool with_distance, std::size_t capacity,
            std::uint64_t seed);

    void begin_run();
    void add(const jm_steps& steps);

    std::uint64_t samples_seen() const { return samples_seen_; }
    // Hands the samples over, in random order.
    std::vector<Sample> take();

private:
    void enter_window(std::uint64_t window);
    void offer(const Sample& sample);

    std::vector<std::uint32_t> choices_;
    bool with_distance_;
    std::size_t capacity_;
    jm::Random random_;

    std::optional<std::uint64_t> window_;
    History history_;
    std::size_t unknown_moves_ = 0;

    std::vector<Sample> kept_;
    std::uint64_t samples_seen_ = 0;
};

}  // namespace apprentice::paper
