// The table `runs`, read once for all comparisons.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "comparison/comparison.hpp"

namespace journeyman {

// How a run was set up, apart from its instance and seed. Many runs share one.
struct RunSetup {
    std::string solver;
    std::string domain;
    std::string budget;           // In words; empty if unknown.
    double amount = no_value;     // Of the budget, in steps if it repeats exactly.
    std::string instance_grants;  // Search features are there for any solver that asks.
    std::string model_file;
    std::string model_hash;
    bool repeats_exactly = false;
    // All that can tell two runs of the solver apart, the domain's settings included.
    std::map<std::string, std::string> traits;
    std::map<std::string, std::string> domain_settings;
};

struct StoredRun {
    ComparedRun result;  // A front's value and status are set when it is measured.
    bool ended = false;
    bool finished = false;
    std::string origin;
    std::string identity;
    std::string name;
    std::string instance;
    std::string instance_hash;
    std::string problem_hash;
    const RunSetup* setup = nullptr;
};

class StoredRuns {
public:
    // Keeps the runs that have one of the tags, or all without tags.
    StoredRuns(Database& database, const std::vector<std::string>& tags);
    StoredRuns(const StoredRuns&) = delete;
    StoredRuns& operator=(const StoredRuns&) = delete;

    const std::vector<StoredRun>& all() const { return runs_; }
    const StoredRun& operator[](const ComparedRun& run) const;
    // The first that finished, or else the last; null if there is none.
    const StoredRun* with_identity(const std::string& identity) const;

private:
    std::map<std::string, RunSetup> setups_;
    std::vector<StoredRun> runs_;  // By id.
    std::map<std::string_view, const StoredRun*> by_identity_;
};

}  // namespace journeyman
