#include "routing/search/engine.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "routing/search/construction.hpp"
#include "routing/search/parts.hpp"

namespace routing {
namespace {

bool share_slot(const Solution& a, const Solution& b, int slot) {
    return slot < a.size() && slot < b.size() && a.shared(slot) == b.shared(slot);
}

// Says why the routes do not serve each customer once, or nothing if they do.
std::string coverage_fault(const Routes& routes, int customers) {
    std::vector<bool> seen(customers + 1);
    for (const std::vector<int>& route : routes) {
        for (const int customer : route) {
            if (customer < 1 || customer > customers) {
                return fmt::format("there is no customer {}", customer);
            }
            if (seen[customer]) {
                return fmt::format("customer {} is served twice", customer);
            }
            seen[customer] = true;
        }
    }
    const auto missing = std::find(seen.begin() + 1, seen.end(), false);
    return missing == seen.end() ? ""
                                 : fmt::format("customer {} is not served", missing - seen.begin());
}

}  // namespace

Engine::Engine(const Instance& instance, const HeuristicSet& set, jm::Host host, std::uint64_t seed)
    : workspace_(instance, host, seed),
      heuristics_(set.make(workspace_)),
      divisible_(set.respects_subproblems),
      predecessors_(instance.customers() + 1) {}

void Engine::construct(Solution& solution, const jm_preference* preference) {
    workspace_.set(solution, {});
    if (workspace_.instance().customers() > 0) {
        heuristics_->construct(solution, preference);
        workspace_.drop_empty_routes(solution);
    }
}

void Engine::apply(jm::Move& move, Solution& solution, const Solution* mate) {
    if (solution.size() > 0) {
        heuristics_->apply(move, solution, mate);
        workspace_.drop_empty_routes(solution);
    }
}

jm::Value Engine::recompute(const Solution& solution) const {
    const Routes lists = solution.routes();
    const std::string fault = coverage_fault(lists, workspace_.instance().customers());
    if (!fault.empty()) {
        throw std::logic_error(fault);
    }
    const Totals totals = total(workspace_.instance(), lists);
    return {totals.cost, totals.violation};
}

void Engine::adopt(const Solution& from, Solution& to) {
    workspace_.set(to, from.routes());
    workspace_.set_subproblem(to, from.subproblem());
}

bool Engine::equal(const Solution& a, const Solution& b) {
    return a.size() == b.size() && distance(a, b) == 0;
}

// The routes that two solutions do not share serve the same customers in both.
double Engine::distance(const Solution& a, const Solution& b) {
    for (int slot = 0; slot < a.size(); ++slot) {
        if (!share_slot(a, b, slot)) {
            for (int position = 0; position < a[slot].size(); ++position) {
                predecessors_[a[slot][position]] = a[slot][position - 1];
            }
        }
    }
    int differing = 0;
    for (int slot = 0; slot < b.size(); ++slot) {
        if (!share_slot(a, b, slot)) {
            for (int position = 0; position < b[slot].size(); ++position) {
                differing += predecessors_[b[slot][position]] != b[slot][position - 1] ? 1 : 0;
            }
        }
    }
    return static_cast<double>(differing) / std::max(workspace_.instance().customers(), 1);
}

double Engine::position_distance(const Solution& a, const Solution& b) {
    int differing = 0;
    for (int slot = 0; slot < a.size(); ++slot) {
        if (!share_slot(a, b, slot)) {
            differing += a[slot].size();
            const int common = slot < b.size() ? std::min(a[slot].size(), b[slot].size()) : 0;
            for (int position = 0; position < common; ++position) {
                differing -= a[slot][position] == b[slot][position] ? 1 : 0;
            }
        }
    }
    return differing;
}

bool Engine::divide(Solution& solution, std::uint32_t part, std::uint32_t count,
                    std::uint64_t seed) {
    return divisible_ && restrict_to_part(workspace_, solution, static_cast<int>(part),
                                          static_cast<int>(count), seed);
}

void Engine::combine(jm::Span<const Solution* const> parts, Solution& result) {
    workspace_.set(result, {});
    for (const Solution* part : parts) {
        for (int slot = part->subproblem().fixed; slot < part->size(); ++slot) {
            workspace_.append(result, part->shared(slot));
        }
    }
}

jm::Span<const std::int32_t> Engine::encode(const Solution& solution) {
    sequence_.clear();
    for (int slot = 0; slot < solution.size(); ++slot) {
        if (slot > 0) {
            sequence_.push_back(depot);
        }
        const auto customers = solution[slot].customers();
        sequence_.insert(sequence_.end(), customers.begin(), customers.end());
    }
    return sequence_;
}

void Engine::decode(jm::Span<const std::int32_t> items, Solution& solution) {
    Routes lists(1);
    for (const std::int32_t item : items) {
        if (item != depot) {
            lists.back().push_back(item);
        } else if (!lists.back().empty()) {
            lists.emplace_back();
        }
    }
    const std::string fault = coverage_fault(lists, workspace_.instance().customers());
    if (!fault.empty()) {
        throw jm::BadInput("the sequence is no solution: " + fault);
    }
    workspace_.set(solution, lists);
}

void Engine::assign(Solution& solution, const Routes& routes) {
    complete(workspace_, solution, routes);
}

}  // namespace routing
