#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "loader/registry.hpp"
#include "search/options.hpp"
#include "search/strategy.hpp"

namespace journeyman {

// Stands in for reading a run's files, for a caller that keeps instances between runs.
using InstanceLoader = std::function<std::shared_ptr<const Instance>(const Plugin&, Settings)>;

// Options that have been checked against the plugins, and their instance. No solver is created yet,
// so a model's content is not read.
struct CheckedRun {
    // Throws BadInput for whatever is wrong. An instance that is already `loaded` stands in for the
    // files and the domain.
    CheckedRun(Registry plugins, RunOptions given, std::shared_ptr<const Instance> loaded = {},
               const InstanceLoader& load = {});

    Registry registry;
    RunOptions options;  // Without the files and the model, which the members below have taken.
    std::shared_ptr<const Instance> instance;
    Budget budget;
    std::optional<SolverChoice> solver;
    std::optional<SolverChoice> decomposer;  // Offered to a solver of one objective.
};

// A run whose solver has been created, and which is ready to start.
struct PreparedRun {
    // `front` has the solutions in the options' `start`, where that is a saved front.
    explicit PreparedRun(CheckedRun checked, std::vector<InputFile> front = {});
    PreparedRun(const Registry& plugins, RunOptions given)
        : PreparedRun(CheckedRun(plugins, std::move(given))) {}
    // With no solver, for whoever drives the search by hand.
    PreparedRun(Registry plugins, std::shared_ptr<const Instance> loaded, const Budget& limits,
                std::uint64_t seed);

    // The strategy that each thread starts.
    const Strategy& root() const { return decomposer ? *decomposer : *named; }
    // Whether the search may well end before its budget is spent.
    bool open_ended() const {
        return budget.stall || budget.target ||
               (root().choice().plugin->solver().traits & JM_FINISHES) != 0;
    }

    // Such as "domain 'tsp' and the solver 'anneal'".
    std::string plugin_names() const;

    std::uint32_t threads() const { return options.threads.value_or(1); }
    std::size_t archive_cap() const { return options.archive_cap.value_or(0); }

    Registry registry;
    RunOptions options;
    std::shared_ptr<const Instance> instance;
    Budget budget;
    std::unique_ptr<Strategy> named;
    std::unique_ptr<Strategy> decomposer;  // Runs `named` where that handles only one objective.
    std::vector<InputFile> start_front;
};

// The named domain or, with no name, the one that recognises the files.
const Plugin& choose_domain(const Registry& registry, const std::string& name,
                            const std::vector<InputFile>& files);

// The installed model of that name, if there is one.
std::optional<InputFile> shipped_model(const Registry& registry, const std::string& stem);

// The solver with its default settings and, for a learner, the model shipped for the problem.
SolverChoice default_choice(const Registry& registry, const Plugin& solver,
                            const Instance& instance);

}  // namespace journeyman
