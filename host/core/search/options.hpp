// What a caller asks for, whether through the command line, a plan or the library.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/files.hpp"
#include "search/barrier.hpp"
#include "search/budget.hpp"

namespace journeyman {

// A budget that may grow with the instance's size.
struct BudgetOption {
    static BudgetOption seconds(double amount) { return {false, amount}; }
    static BudgetOption steps(std::uint64_t amount) { return {true, static_cast<double>(amount)}; }

    bool in_steps = false;
    double base = 0;
    double per_size = 0;
};

// What is empty takes its default.
struct RunOptions {
    std::vector<InputFile> files;
    std::string domain;
    std::string solver;
    std::vector<std::string> assignments;  // Each KEY=VALUE.
    // Contents for file parameters, each named by its KEY. Here and in `files`, an array is a file
    // in NumPy's format, as `array_file` makes it.
    std::vector<InputFile> set_files{};
    std::optional<InputFile> model;
    std::optional<InputFile> start;
    Permissions permissions;
    std::optional<BudgetOption> budget;
    std::optional<ClockKind> clock;
    std::optional<double> stall;
    std::optional<double> target;
    std::uint64_t seed = 1;
    std::optional<std::uint64_t> threads;
    std::optional<std::uint64_t> archive_cap;
    // For a run that is stored.
    std::optional<std::uint64_t> record_cap;  // The most steps to keep. Zero also means none.
    std::vector<std::string> tags;
};

// A training in the user's terms. Empty names mean none.
struct TrainingOptions {
    std::string learner;
    std::string out;
    std::string from;
    std::string domain;
    std::vector<std::string> instances;
    std::vector<std::string> assignments;
    std::uint64_t seed = 1;
    double seconds = jm::infinity;
    bool resume = false;
    ClockKind clock = ClockKind::wall;  // The CPU time is that of all threads together.
    std::uint64_t threads = 1;
};

}  // namespace journeyman
