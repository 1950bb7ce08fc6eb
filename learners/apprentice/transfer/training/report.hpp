// What training found, for people and as JSON. docs/apprentice.md describes both.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apprentice/transfer/model.hpp"
#include "apprentice/transfer/training/imitation.hpp"
#include "apprentice/transfer/training/matches.hpp"
#include "neural/model_file.hpp"

namespace apprentice::transfer {

struct Report {
    std::uint64_t seed = 0;
    std::string start;  // "untrained", "shipped" or "given".
    std::string start_file;
    Model start_model;
    std::vector<std::string> teachers;  // Of this training alone.
    std::size_t instances = 0;
    std::size_t held_out = 0;
    std::size_t test_instances = 0;  // Among those. With none, the test uses the others.
    std::size_t runs = 0;
    std::size_t rounds = 0;
    std::size_t duels = 0;
    double search_time = 0;
    std::uint64_t search_steps = 0;
    bool cut_short = false;

    Imitation imitation;
    std::vector<Match> matches;
    std::optional<Test> test;  // Of the result against the start, if they differ.
    Readout readout;           // Of the incumbent.
};

// Sets the card's recipe and evaluation.
void describe_in(neural::ModelCard& card, const Report& report);
std::string report_json(const neural::ModelCard& card, const Report& report);
std::string report_text(const Report& report);

}  // namespace apprentice::transfer
