#include "store/run_description.hpp"

#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <map>

#include "common/hash.hpp"
#include "common/text.hpp"

namespace journeyman {
namespace {

Json to_json(const Settings& settings) {
    Json values = Json::object();
    for (const Settings::Entry& entry : settings.entries()) {
        if (!entry.value.text.empty()) {
            values[entry.parameter.key] = stored_value(entry);
        }
    }
    return values;
}

// Defaults are left out, so that a domain can gain a parameter and keep its problems' hashes.
std::string problem_hash(const Instance& instance) {
    const Settings defaults(instance.domain().parameters());
    std::map<std::string, std::string> changed;
    for (std::size_t index = 0; index < defaults.entries().size(); ++index) {
        const Settings::Entry& entry = instance.settings().entries()[index];
        if (!entry.parameter.search_only &&
            entry.value.text != defaults.entries()[index].value.text) {
            changed[entry.parameter.key] = stored_value(entry);
        }
    }
    return hash_of(to_text(Json::array({instance.domain().name(), instance.hash(), changed})));
}

// Of the libraries that the solver may run besides those that the user named; empty for none.
std::string children_hash(const PreparedRun& prepared) {
    const std::vector<std::string> children = prepared.root().choice().plugin->children();
    std::map<std::string, std::string> hashes;
    for (const Plugin& plugin : prepared.registry.plugins()) {
        if (contains(children, plugin.name())) {
            hashes[plugin.name()] = plugin.hash();
        }
    }
    return hashes.empty() ? "" : hash_of(to_text(hashes));
}

void describe_plugin(Json& row, const std::string& role, const Plugin& plugin,
                     const Settings& settings) {
    row[role] = plugin.name();
    row[role + "_hash"] = plugin.hash();
    row[role + "_settings"] = to_json(settings);
}

void describe_strategy(Json& row, const std::string& role, const Strategy& strategy) {
    describe_plugin(row, role, *strategy.choice().plugin, strategy.choice().settings);
    row[role + "_hash"] = strategy.hash();
}

void describe_files(Json& row, const Instance& instance) {
    row["instance"] = instance.name();
    row["files"] = instance.file_names();
    row["file_hashes"] = instance.file_hashes();
    if (instance.dimension() != 0) {
        row["dimension"] = instance.dimension();
    }
}

Json objectives_of(const Instance& instance) {
    Json objectives = Json::array();
    for (const ObjectiveInfo& objective : instance.objectives()) {
        objectives.push_back(
            Json::array({objective.name, objective.unit, objective.maximised ? "max" : "min"}));
    }
    return objectives;
}

void describe_budget(Json& row, const Budget& budget) {
    if (budget.timed()) {
        row["clock"] = budget.clock == ClockKind::cpu ? "cpu" : "wall";
        if (std::isfinite(budget.seconds)) {
            row["budget_seconds"] = budget.seconds;
        }
    } else {
        row["budget_steps"] = budget.steps;
    }
    if (budget.stall) {
        row["stall"] = *budget.stall;
    }
    if (budget.target) {
        row["target"] = *budget.target;
    }
}

std::vector<std::string> recorded_features(const Plugin& domain) {
    std::vector<std::string> features = search_features_of(domain);
    std::erase_if(features, [](const std::string& feature) {
        return feature != JM_FEATURE_DISTANCE && feature != JM_FEATURE_POSITION_DISTANCE;
    });
    return features;
}

std::string processor_name() {
    std::ifstream lines("/proc/cpuinfo");
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("model name") && line.find(": ") != std::string::npos) {
            return line.substr(line.find(": ") + 2);
        }
    }
    return "";
}

}  // namespace

std::string stored_value(const Settings::Entry& entry) {
    return entry.parameter.type == JM_FILE ? hash_of(entry.content) : entry.value.text;
}

std::string RunConfiguration::identity(std::uint64_t seed) const {
    return hash_of(fmt::format("{} {}", hash, seed));
}

RunConfiguration describe_problem(const Instance& instance) {
    Json row{{"instance_hash", instance.hash()}, {"problem_hash", problem_hash(instance)}};
    describe_plugin(row, "domain", instance.domain(), instance.settings());
    describe_files(row, instance);
    return {"", std::move(row), objectives_of(instance)};
}

RunConfiguration describe_configuration(const PreparedRun& prepared,
                                        std::optional<std::uint64_t> record_cap) {
    const Instance& instance = *prepared.instance;
    const SolverChoice& solver = prepared.named->choice();
    Json row{{"instance_hash", instance.hash()},
             {"problem_hash", problem_hash(instance)},
             {"heuristic_set", instance.heuristic_set()},
             {"signature", instance.signature()},
             {"grants", prepared.named->solver_view().grants()},
             {"threads", prepared.threads()}};
    describe_plugin(row, "domain", instance.domain(), instance.settings());
    describe_strategy(row, "solver", *prepared.named);
    if (prepared.decomposer) {
        describe_strategy(row, "decomposer", *prepared.decomposer);
    }
    if (const std::string hash = children_hash(prepared); !hash.empty()) {
        row["children_hash"] = hash;
    }
    describe_budget(row, prepared.budget);
    if (solver.model) {
        row["model_hash"] = hash_of(solver.model->content);
    }
    if (prepared.options.start) {
        row["start_hash"] = hash_of(prepared.options.start->content);
    }
    if (prepared.archive_cap() != 0) {
        row["archive_cap"] = prepared.archive_cap();
    }
    if (record_cap) {
        row["record_cap"] = *record_cap;
        row["recorded_features"] = recorded_features(instance.domain());
    }
    const std::string hash = hash_of(to_text(row));

    static const std::string processor = processor_name();
    row["machine"] = processor;
    row["version"] = JOURNEYMAN_VERSION;
    describe_files(row, instance);
    if (solver.model) {
        row["model"] = solver.model->name;
    }
    return {hash, std::move(row), objectives_of(instance)};
}

std::int64_t insert_run(Database& database, const RunConfiguration& configuration,
                        std::uint64_t seed) {
    std::vector<std::string> columns{"identity", "seed", "status"};
    for (const auto& member : configuration.columns.items()) {
        columns.push_back(member.key());
    }
    Statement insert =
        database.prepare(fmt::format("INSERT INTO runs ({}) VALUES ({})", join(columns),
                                     join(std::vector<std::string>(columns.size(), "?"))));
    insert.bind(configuration.identity(seed), seed, "unfinished");
    for (const Json& value : configuration.columns) {
        if (value.is_number_integer()) {
            insert.bind(value.get<std::int64_t>());
        } else if (value.is_number()) {
            insert.bind(value.get<double>());
        } else {
            insert.bind(value.is_string() ? value.get<std::string>() : to_text(value));
        }
    }
    insert.run();
    const std::int64_t id = database.integer("SELECT last_insert_rowid()");
    database.run(
        "INSERT INTO objectives (run, number, name, unit, sense) "
        "SELECT ?, key, value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)",
        id, to_text(configuration.objectives));
    return id;
}

}  // namespace journeyman
