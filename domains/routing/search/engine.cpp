#include "routing/search/engine.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include <fmt/format.h>

#include "routing/search/construction.hpp"
#include "routing/search/parts.hpp"
#include "routing/search/vehicle_keeping.hpp"

namespace routing {
namespace {

constexpr int absent = std::numeric_limits<int>::min();

bool share_slot(const Solution& a, const Solution& b, int slot) {
    return slot < a.size() && slot < b.size() && a.shared(slot) == b.shared(slot);
}

// Says why the routes do not serve each required customer once, or nothing if they do.
std::string coverage_fault(const Routes& routes, const Problem& problem) {
    const int customers = problem.customers();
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
    for (int customer = 1; customer <= customers; ++customer) {
        if (!seen[customer] && !problem.optional(customer)) {
            return fmt::format("customer {} is not served", customer);
        }
    }
    return "";
}

// Calls `act(route, position)` for the customers on those routes of `a` that `b` does not share.
void for_each_unshared(const Solution& a, const Solution& b, const auto& act) {
    for (int slot = 0; slot < a.size(); ++slot) {
        for (int position = share_slot(a, b, slot) ? a[slot].size() : 0; position < a[slot].size();
             ++position) {
            act(a[slot], position);
        }
    }
}

}  // namespace

Engine::Engine(const Instance& instance, const HeuristicSet& set, jm::Host host, std::uint64_t seed)
    : workspace_(instance, host, seed),
      heuristics_(set.make(workspace_)),
      divisible_(set.respects_subproblems),
      predecessors_(instance.customers() + 1, absent) {}

void Engine::construct(Solution& solution, const jm_preference* preference) {
    workspace_.set(solution, {});
    if (workspace_.instance().customers() > 0) {
        heuristics_->construct(solution, preference);
        workspace_.drop_empty_routes(solution);
    }
    note_feasibility(solution);
}

void Engine::apply(jm::Move& move, Solution& solution, const Solution* mate) {
    if (workspace_.instance().customers() > 0) {
        heuristics_->apply(move, solution, mate);
        workspace_.drop_empty_routes(solution);
    }
    if (solution.never_feasible()) {
        note_feasibility(solution);
    }
}

jm::Value Engine::recompute(const Solution& solution) const {
    const RoutePlan lists = solution.plan(workspace_.instance());
    const std::string fault = coverage_fault(lists.routes, workspace_.problem());
    if (!fault.empty()) {
        throw std::logic_error(fault);
    }
    const Totals totals = total(workspace_.instance(), lists);
    return {totals.cost, totals.violation};
}

void Engine::adopt(const Solution& from, Solution& to) {
    workspace_.set(to, {});
    for (int slot = 0; slot < from.size(); ++slot) {
        workspace_.append(to, workspace_.make(from[slot].type(), from[slot].customers()));
    }
    workspace_.set_subproblem(to, from.subproblem());
    to.set_never_feasible(from.never_feasible());
}

bool Engine::equal(const Solution& a, const Solution& b) {
    return a.size() == b.size() && distance(a, b) == 0;
}

double Engine::distance(const Solution& a, const Solution& b) {
    const auto predecessor = [](const Route& route, int position) {
        return position > 0 ? route[position - 1] : -route.type().number;
    };
    return static_cast<double>(count_differing(a, b, predecessor)) /
           std::max(workspace_.instance().customers(), 1);
}

// Counts the customers that only one of the two serves, or whose `mark(route, position)` differs.
template <class Mark>
int Engine::count_differing(const Solution& a, const Solution& b, Mark mark) {
    int differing = 0;
    for_each_unshared(a, b, [&](const Route& route, int position) {
        predecessors_[route[position]] = mark(route, position);
        ++differing;
    });
    for_each_unshared(b, a, [&](const Route& route, int position) {
        const int known = predecessors_[route[position]];
        differing += known == absent ? 1 : known == mark(route, position) ? -1 : 0;
    });
    for_each_unshared(
        a, b, [&](const Route& route, int position) { predecessors_[route[position]] = absent; });
    return differing;
}

double Engine::position_distance(const Solution& a, const Solution& b) {
    const int in_one =
        workspace_.instance().has_optional()
            ? count_differing(a, b, [](const Route& /*route*/, int /*position*/) { return 0; })
            : 0;
    int listed = 0;
    int same = 0;
    for (int slot = 0; slot < std::max(a.size(), b.size()); ++slot) {
        if (share_slot(a, b, slot)) {
            continue;
        }
        const int in_a = slot < a.size() ? a[slot].size() : 0;
        const int in_b = slot < b.size() ? b[slot].size() : 0;
        listed += in_a + in_b;
        for (int position = 0; position < std::min(in_a, in_b); ++position) {
            same += a[slot][position] == b[slot][position] ? 1 : 0;
        }
    }
    const int in_both = (listed - in_one) / 2;
    return in_one + in_both - same;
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
    result.set_never_feasible(std::ranges::any_of(parts, &Solution::never_feasible));
}

jm::Span<const std::int32_t> Engine::encode(const Solution& solution) {
    sequence_.clear();
    for (int slot = 0; slot < solution.size(); ++slot) {
        if (workspace_.instance().mixed()) {
            sequence_.push_back(-1 - solution[slot].type().kinds.front());
        } else if (slot > 0) {
            sequence_.push_back(depot);
        }
        const auto customers = solution[slot].customers();
        sequence_.insert(sequence_.end(), customers.begin(), customers.end());
    }
    return sequence_;
}

void Engine::decode(jm::Span<const std::int32_t> items, Solution& solution) {
    const Instance& instance = workspace_.instance();
    const auto kinds = std::ssize(instance.problem().fleet);
    RoutePlan plan{Routes(1), {any_kind}};
    for (const std::int32_t item : items) {
        const bool names_kind = instance.mixed() && item < 0 && item >= -kinds;
        if (item != depot && !names_kind) {
            plan.routes.back().push_back(item);
        } else if (!plan.routes.back().empty()) {
            plan.routes.emplace_back();
            plan.kinds.push_back(any_kind);
        }
        plan.kinds.back() = names_kind ? -1 - item : plan.kinds.back();
    }
    const std::string fault = coverage_fault(plan.routes, instance.problem());
    if (!fault.empty()) {
        throw jm::BadInput("the sequence is no solution: " + fault);
    }
    if (instance.mixed()) {
        plan.unserved.resize(instance.customers());
        std::iota(plan.unserved.begin(), plan.unserved.end(), 1);
        complete(workspace_, solution, std::move(plan));
    } else {
        workspace_.set(solution, plan.routes);
    }
    note_feasibility(solution);
}

void Engine::assign(Solution& solution, const RoutePlan& plan) {
    earlier_kinds_.assign(workspace_.instance().customers() + 1, any_kind);
    for (std::size_t slot = 0; slot < plan.kinds.size(); ++slot) {
        for (const int customer : plan.routes[slot]) {
            earlier_kinds_[customer] = plan.kinds[slot];
        }
    }
    complete(workspace_, solution, plan);
    note_feasibility(solution);
}

RoutePlan Engine::plan(const Solution& solution) const {
    RoutePlan lists = solution.plan(workspace_.instance());
    if (!earlier_kinds_.empty() && workspace_.problem().fleet.size() > 1) {
        keep_vehicles(workspace_.instance(), earlier_kinds_, lists);
    }
    return lists;
}

}  // namespace routing
