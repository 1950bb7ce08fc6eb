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

// Answered with a Prospect, and the image of its files and model where the worker has not sent
// them before.
struct CheckJob {
    static constexpr const char* kind = "check";

    InstanceSource instance;
    SolverSource solver;
    Terms terms;
    bool awaits_model = false;
};

// What a check finds out. Of a solver that awaits its model, the series has only a provisional
// hash.
struct Prospect {
    std::string instance;
    std::size_t objectives = 1;
    Series series;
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
    std::string series_hash;  // What the check found. If it is empty, any will do.
};

// Answered with a `hash` of all that repeats it but its lessons. Unless it is `only_checked`, the
// answer has the `model_hash`, the `seconds`, `warnings`, and the image of the model's metadata.
struct TrainJob {
    static constexpr const char* kind = "train";

    TrainingOrder order;
    std::optional<double> patience;
    std::string database;
    std::vector<std::int64_t> lessons;
    bool only_checked = false;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Allowance, in_steps, base, per_size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Permissions, allowed, denied)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Terms, budget, clock, stall, patience, threads, archive_cap,
                                   record_cap, assignments, permissions, tags)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InstanceSource, domain, files, size, seed, generator_assignments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SolverSource, solver, model, start)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingOrder, learner, out, from, domain, instances,
                                   assignments, seed, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Series, hash, columns, objectives)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Prospect, instance, objectives, series, seconds, steps, warnings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ListJob, instance, patience)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckJob, instance, solver, terms, awaits_model)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunJob, run, seed, name, series_hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainJob, order, patience, database, lessons, only_checked)

// The worker does it in the plan's folder, where the files that settings name are found.
template <class Job>
Message message_for(const Job& job, const std::string& folder) {
    return {{{"kind", Job::kind}, {"folder", folder}, {"job", job}}, {}};
}

}  // namespace journeyman
