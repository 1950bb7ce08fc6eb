#pragma once

#include <memory>
#include <optional>

#include "search/barrier.hpp"

namespace journeyman {

struct SolverChoice {
    explicit SolverChoice(const Plugin& solver) : plugin(&solver), settings(solver.parameters()) {}

    const Plugin* plugin;
    Settings settings;
    std::optional<InputFile> model;
};

// A solver made ready for one instance. It is immutable, and threads share it.
class Strategy {
public:
    Strategy(SolverChoice choice, const Instance& instance, const Permissions& permissions,
             bool sees_one_objective);

    const SolverChoice& choice() const { return choice_; }
    const SolverView& solver_view() const { return solver_view_; }
    // Of its plugin, and of what else it says that it loaded.
    std::string hash() const;

    jm_status run(const jm_search& search, jm_sink error) const {
        return choice_.plugin->solver().run(handle_.get(), &search, error);
    }

private:
    SolverChoice choice_;
    SolverView solver_view_;
    std::unique_ptr<jm_strategy, void (*)(jm_strategy*)> handle_;
    std::string inputs_hash_;
};

}  // namespace journeyman
