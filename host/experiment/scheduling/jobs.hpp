// The jobs of an experiment's workers.
#pragma once

#include <optional>
#include <string>

#include "plans/plan_file.hpp"
#include "store/run_description.hpp"
#include "workers/message.hpp"

template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    static void to_json(journeyman::Json& json, const std::optional<Value>& value) {
        json = value ? journeyman::Json(*value) : journeyman::Json();
    }
    static void from_json(const journeyman::Json& json, std::optional<Value>& value) {
        value = json.is_null() ? std::nullopt : std::optional(json.get<Value>());
    }
};

namespace journeyman {

struct SolverSource {
    std::string solver;
    std::string model;
    std::string start;
};

// Answered with the `labels` of the instances in its files.
struct ListJob {
    static constexpr const char* kind = "list";

    InstanceSource instance;
    std::optional<double> patience;
};

// Answered with a RunEstimate, and the image of its files and model where the worker has not sent
// them before.
struct CheckJob {
    static constexpr const char* kind = "check";

    InstanceSource instance;
    SolverSource solver;
    PlannedOptions options;
    bool awaits_model = false;
};

// What a check finds out. Of a solver that awaits its model, the configuration has only a
// provisional hash.
struct RunEstimate {
    std::string instance;
    std::size_t objectives = 1;
    RunConfiguration configuration;
    double seconds = 0;  // The budget, which is infinite for a solver that ends by itself,
    double steps = 0;    // unless this is not zero.
    std::vector<std::string> warnings;
};

// Answered with its `seconds` and `steps`, and the image of a store that holds it.
struct RunJob {
    static constexpr const char* kind = "run";

    CheckJob run;
    std::uint64_t seed = 1;
    std::string name;
    std::string configuration_hash;  // What the check found. If it is empty, any will do.
};

// Answered with a `hash` of the training's inputs, except the recorded runs. Unless it is
// `only_checked`, the answer has the `model_hash`, the `seconds`, `warnings`, and the image of the
// model's metadata.
struct TrainJob {
    static constexpr const char* kind = "train";

    TrainingOptions options;
    std::optional<double> patience;
    std::string database;
    std::vector<std::int64_t> recorded_runs;
    bool only_checked = false;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BudgetOption, in_steps, base, per_size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Permissions, allowed, denied)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlannedOptions, budget, clock, stall, patience, threads,
                                   archive_cap, record_cap, assignments, permissions, tags)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InstanceSource, domain, files, size, seed, generator_assignments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SolverSource, solver, model, start)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingOptions, learner, out, from, domain, instances,
                                   assignments, seed, seconds, clock, threads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunConfiguration, hash, columns, objectives)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunEstimate, instance, objectives, configuration, seconds, steps,
                                   warnings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ListJob, instance, patience)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckJob, instance, solver, options, awaits_model)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunJob, run, seed, name, configuration_hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainJob, options, patience, database, recorded_runs,
                                   only_checked)

// The worker does it in the plan's folder, where the files that settings name are found.
template <class Job>
Message message_for(const Job& job, const std::string& folder) {
    return {{{"kind", Job::kind}, {"folder", folder}, {"job", job}}, {}};
}

}  // namespace journeyman
