// A plan as its file has it, with the patterns and grids spelled out. docs/experiments.md gives the
// format. Each `place` is a file and a line.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "plans/planned_options.hpp"

namespace journeyman {

// Where an instance comes from: its files or, if it has none, the domain's generator.
struct InstanceSource {
    std::string domain;
    std::vector<std::string> files;
    std::uint64_t size = 0;
    std::uint64_t seed = 1;
    std::vector<std::string> generator_assignments;
};

// What results are measured against.
struct BestKnownValues {
    std::optional<double> best_known;
    std::map<std::string, double> best_by_name;  // In lower case.
    std::vector<std::vector<double>> known_front;
    std::vector<double> reference;
    std::vector<double> scale;
};

// One instance, or one file of many.
struct PlannedInstance {
    std::string place;
    std::string name;  // Empty for the instance's own.
    std::string family;
    InstanceSource source;
    std::optional<std::uint64_t> first;  // How many to take from a file of many.
    std::shared_ptr<const BestKnownValues> best_values;
    PlannedOptions options;
};

struct PlannedSolver {
    // Empty for none.
    std::string model_for(const PlannedInstance& instance) const;

    std::string place;
    std::string name;
    std::string entry;                          // The name that all points of its grid share.
    std::string solver;                         // Empty for the domain's recommendation.
    std::map<std::string, std::string> models;  // By family, or one under the empty name for all.
    std::string start;
    PlannedOptions options;
};

struct PlannedTraining {
    std::string place;
    std::string name;
    TrainingOptions options;
    std::optional<double> patience;
    // It learns from the recorded runs of these earlier stages. An empty list lets all through.
    std::vector<std::size_t> stages;
    std::vector<std::string> solvers;
    std::vector<std::string> families;
};

struct PlannedStage {
    // Of all the levels together.
    PlannedOptions options_of(const PlannedInstance& instance, const PlannedSolver& solver) const;
    bool records() const;

    std::string name;
    std::string title;
    bool compared = true;
    PlannedOptions options;  // With the plan's.
    std::optional<BudgetOption> imposed_budget;
    std::vector<PlannedTraining> trainings;
    std::vector<PlannedInstance> instances;
    std::vector<PlannedSolver> solvers;
    std::string control{};  // The name of one of them, or empty.
};

struct PlanFile {
    std::string path;
    std::string name;
    std::string folder;  // Where its paths start.
    std::string source;
    std::vector<PlannedStage> stages;
};

// What the command line puts in place of the plan's own.
struct PlanOverrides {
    std::optional<BudgetOption> budget;  // Of every run.
    std::optional<std::uint64_t> seeds;  // At the top of the plan.
};

// Throws BadInput for whatever can be found wrong without the plugins.
PlanFile read_plan(const InputFile& file, const PlanOverrides& overrides = {});

}  // namespace journeyman
