#pragma once

#include <cstdint>
#include <vector>

#include "mshh/options.hpp"
#include "mshh/scores.hpp"
#include "mshh/threshold.hpp"

namespace mshh {

// A solution in one of the search's slots.
struct StoredSolution {
    jm::Slot slot;
    double cost = 0;
};

// What the bursts and the stages both work on.
struct SearchState {
    static constexpr jm::Slot candidate = 4;
    static constexpr jm::Slot slot_count = 5;

    StoredSolution current{0};
    StoredSolution stage_best{1};
    StoredSolution survey_input{2};
    StoredSolution survey_output{3};
    double improved_at = 0;  // When the stage best last improved, on the search's clock.
};

// The labels of recorded calls.
enum Stage : std::uint16_t { stage_one = 1, stage_two = 2 };

// Applies one operator repeatedly for a short time, with move acceptance after each application.
class Bursts {
public:
    // All must outlive it.
    Bursts(jm::Search& search, const Options& options, jm::Random& random, SearchState& state,
           const Threshold& threshold);

    // In stage two it returns the least accepted cost other than the survey's input's, or infinity,
    // and keeps that solution as the survey's output if it is the cheapest yet.
    double run(const Operator& chosen, Stage stage);

private:
    double call(int heuristic, jm::Slot source, Stage stage, std::uint16_t flags);
    // Returns whether the result was accepted.
    bool apply(const Operator& chosen, Stage stage, std::uint16_t flags);
    bool keep_if_cheaper(StoredSolution& kept);

    jm::Search& search_;
    const Options& options_;
    jm::Random& random_;
    SearchState& state_;
    const Threshold& threshold_;
    strategy::HeuristicCaller caller_;
    std::vector<double> levels_;  // Each heuristic's intensity and depth.
};

}  // namespace mshh
