#include "comparison/labels.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

namespace journeyman {
namespace {

using Traits = std::map<std::string, std::string>;
using Keys = std::set<std::string>;

void add_differences(const Traits& a, const Traits& b, Keys& keys) {
    for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        for (const auto& [key, value] : *one) {
            if (const auto found = other->find(key);
                found == other->end() || found->second != value) {
                keys.insert(key);
            }
        }
    }
}

std::string label(std::string name, const Traits& traits, const Keys& keys) {
    for (const auto& [key, value] : traits) {
        if (keys.contains(key)) {
            name += fmt::format(" {}={}", key, value);
        }
    }
    return name;
}

// Adds the start of its hash to each name that several hashes have.
void separate_namesakes(std::map<std::string, std::string>& names_by_hash) {
    std::map<std::string, int> uses;
    for (const auto& [hash, name] : names_by_hash) {
        ++uses[name];
    }
    for (auto& [hash, name] : names_by_hash) {
        if (uses[name] > 1) {
            name += "@" + hash.substr(0, 6);
        }
    }
}

}  // namespace

std::map<const RunSetup*, std::string> solver_labels(const std::vector<const StoredRun*>& runs) {
    std::map<std::pair<std::string, std::string>, const RunSetup*> first_on_problem;
    std::set<std::pair<const RunSetup*, const RunSetup*>> rivals;
    std::map<std::string, std::string> models;
    for (const StoredRun* run : runs) {
        const RunSetup* setup = run->setup;
        rivals.emplace(
            first_on_problem.try_emplace({setup->solver, run->problem_hash}, setup).first->second,
            setup);
        if (!setup->model_hash.empty() && !models.contains(setup->model_hash)) {
            models[setup->model_hash] = std::filesystem::path(setup->model_file).stem();
        }
    }
    separate_namesakes(models);

    std::map<std::string, Keys> telling;
    for (const auto& [first, setup] : rivals) {
        add_differences(first->traits, setup->traits, telling[setup->solver]);
    }
    std::map<const RunSetup*, std::string> labels;
    for (const auto& [first, setup] : rivals) {
        Traits traits = setup->traits;
        if (!setup->model_hash.empty()) {
            traits["model"] = models[setup->model_hash];
        }
        labels[setup] = label(setup->solver, traits, telling[setup->solver]);
    }
    return labels;
}

std::map<std::string, std::string> problem_labels(const std::vector<const StoredRun*>& runs) {
    std::map<std::string, const StoredRun*> first_runs;
    for (const StoredRun* run : runs) {
        first_runs.try_emplace(run->problem_hash, run);
    }
    std::map<std::string, const RunSetup*> first_of_name;
    std::map<std::string, Keys> telling;
    for (const auto& [hash, run] : first_runs) {
        const RunSetup* first = first_of_name.try_emplace(run->instance, run->setup).first->second;
        Keys& keys = telling[run->instance];
        if (first->domain == run->setup->domain) {
            add_differences(first->domain_settings, run->setup->domain_settings, keys);
        } else {
            keys.insert("domain");
        }
    }
    std::map<std::string, std::string> labels;
    for (const auto& [hash, run] : first_runs) {
        Traits traits = run->setup->domain_settings;
        traits["domain"] = run->setup->domain;
        labels[hash] = label(run->instance, traits, telling[run->instance]);
    }
    separate_namesakes(labels);
    return labels;
}

}  // namespace journeyman
