// A host for experts' tests. A solution is nothing but its cost, a script says what each heuristic
// makes of it, and everything that the expert does is logged.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "journeyman/search.hpp"

namespace support {

struct Script {
    std::vector<std::uint32_t> kinds;
    std::function<double(std::uint32_t heuristic, double cost)> apply;
    std::function<double()> construct = [] { return 1000.0; };
    std::function<double(std::uint32_t heuristic)> work = [](std::uint32_t) { return 1.0; };
    double dearest_feasible = jm::infinity;
    std::uint32_t uses = 0;  // Of every heuristic.
};

class ScriptedSearch {
public:
    struct Call : jm_call {
        double input;
        double mate_cost;
        double output;
        std::optional<bool> accepted;  // Set on the last call of a chain.
    };
    struct Event {
        std::size_t after_step;
        std::string name;
        double value;
    };

    ScriptedSearch(Script script, std::uint64_t steps, std::uint64_t seed = 1);
    ScriptedSearch(const ScriptedSearch&) = delete;
    ScriptedSearch& operator=(const ScriptedSearch&) = delete;

    jm::Brief brief() const { return jm::Brief(brief_); }
    void run(const std::function<void(jm::Search&)>& expert);

    const std::vector<Call>& calls() const { return calls_; }
    // Jumps and notes.
    std::vector<Event> events(std::string_view name) const;
    double share_of(std::uint32_t heuristic) const;
    // Why the log's decisions and jumps are not one consistent trajectory; empty if they are.
    std::string inconsistency() const;

private:
    jm_status apply(const jm_call& call, jm_outcome& outcome);
    void fill(std::uint32_t slot, double cost, jm_outcome& outcome);

    Script script_;
    std::uint64_t steps_;
    std::vector<jm_heuristic> heuristics_;
    jm_brief brief_{};
    jm_clock clock_{};
    jm_search table_{};
    std::vector<std::optional<double>> slots_{std::nullopt, std::nullopt};
    std::vector<Call> calls_;
    std::vector<Event> notes_;
    std::vector<Event> jumps_;
};

}  // namespace support
