#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "routing/search/workspace.hpp"

namespace routing {

// One thread's heuristics, with their scratch.
class Heuristics {
public:
    virtual ~Heuristics() = default;

    // Fills a solution that has no routes.
    virtual void construct(Solution& solution, const jm_preference* preference) = 0;
    // The instance has at least one customer. The engine drops any routes that are left empty.
    virtual void apply(jm::Move& move, Solution& solution, const Solution* mate) = 0;
};

// What a domain offers under one value of its parameter `heuristics`.
struct HeuristicSet {
    std::string name;
    std::vector<jm::Heuristic> heuristics;
    std::function<std::unique_ptr<Heuristics>(Workspace&)> make;
    bool respects_subproblems = false;  // Only then are solutions divided among threads.
};

}  // namespace routing
