#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "loader/registry.hpp"
#include "search/budget.hpp"
#include "search/strategy.hpp"

namespace journeyman {

// A run in the user's terms. Empty names mean the defaults.
struct RunRequest {
    std::vector<InputFile> files;
    std::string domain;
    std::string solver;
    std::vector<std::string> assignments;
    std::optional<InputFile> model;
    std::optional<InputFile> start;
    Permissions permissions;
    Budget budget;
    bool default_budget = false;  // The user chose none.
    std::uint64_t seed = 1;
    std::uint32_t threads = 1;
    std::size_t archive_cap = 0;  // Zero for none.
    // The model is yet to be trained. All else is checked, and the mission gets no strategies.
    bool awaits_model = false;
    // Stands in for reading `files` afresh, for a caller that keeps instances between runs.
    std::function<std::shared_ptr<const Instance>(const Plugin&, Settings)> load;
};

// A run that has been checked and loaded, and is ready to start.
struct Mission {
    // Throws BadInput for whatever is wrong with the request. An instance that is already `loaded`
    // stands in for its files and domain.
    Mission(const Registry& plugins, RunRequest request,
            std::shared_ptr<const Instance> loaded = {});
    // With no solver and no limit, for whoever drives the search by hand.
    Mission(const Registry& plugins, std::shared_ptr<const Instance> loaded);

    // The strategy that each thread starts.
    const Strategy& root() const { return decomposer ? *decomposer : *named; }
    // Whether the search may well end before its budget is spent.
    bool open_ended() const {
        return budget.stall || budget.target ||
               (root().choice().plugin->solver().traits & JM_FINISHES) != 0;
    }

    // Such as "domain 'tsp' and the solver 'anneal'".
    std::string plugin_names() const;

    const Registry& registry;
    std::shared_ptr<const Instance> instance;
    std::unique_ptr<Strategy> named;
    std::unique_ptr<Strategy> decomposer;  // Runs `named` where that handles only one objective.
    std::optional<InputFile> start;
    std::vector<InputFile> start_front;  // The solutions in `start`, where that is a saved front.
    Permissions permissions;
    Budget budget;
    std::uint64_t seed = 1;
    std::uint32_t threads = 1;
    std::size_t archive_cap = 0;
};

// The named domain or, with no name, the one that recognises the files.
const Plugin& choose_domain(const Registry& registry, const std::string& name,
                            const std::vector<InputFile>& files);

// The installed model of that name, if there is one.
std::optional<InputFile> shipped_model(const std::string& stem);

// The solver with its default settings and, for a learner, the model shipped for the problem.
SolverChoice default_choice(const Plugin& solver, const Instance& instance);

}  // namespace journeyman
