#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "routing/search/heuristic_set.hpp"

namespace routing {

// The searching half of a routing domain's Context, which derives from it and adds the files. Its
// members are those that journeyman/domain.hpp describes.
class Engine {
public:
    Engine(const Instance& instance, const HeuristicSet& set, jm::Host host, std::uint64_t seed);

    void construct(Solution& solution, const jm_preference* preference);
    void apply(jm::Move& move, Solution& solution, const Solution* mate);
    jm::Value value(const Solution& solution) const {
        const Totals& totals = workspace_.totals(solution);
        return {totals.cost, totals.violation};
    }
    jm::Value recompute(const Solution& solution) const;

    void adopt(const Solution& from, Solution& to);
    // The order of the routes does not matter.
    bool equal(const Solution& a, const Solution& b);
    // The share of customers whose predecessor differs.
    double distance(const Solution& a, const Solution& b);
    // The number of customers whose route slot or position differs.
    double position_distance(const Solution& a, const Solution& b);

    bool divide(Solution& solution, std::uint32_t part, std::uint32_t count, std::uint64_t seed);
    void combine(jm::Span<const Solution* const> parts, Solution& result);

    // The customers in order, with a 0 between routes. Decoding allows further zeros anywhere.
    jm::Span<const std::int32_t> encode(const Solution& solution);
    void decode(jm::Span<const std::int32_t> items, Solution& solution);

    // Takes routes on which no customer stands twice, and inserts the missing ones. Routes beyond
    // the fleet are dissolved.
    void assign(Solution& solution, const Routes& routes);
    // The same. Routes keep their kinds while vehicles of those remain, and the plan's unserved
    // customers stay so.
    void assign(Solution& solution, const RoutePlan& plan) { assign(solution, plan.routes); }
    // No route is empty. Where routes can trade vehicles at no cost, as many customers as possible
    // have the kind that they had in the plan that was assigned last.
    RoutePlan plan(const Solution& solution) const {
        return {solution.routes(), std::vector<int>(solution.size(), 0)};
    }

    Workspace& workspace() { return workspace_; }

private:
    Workspace workspace_;
    std::unique_ptr<Heuristics> heuristics_;
    bool divisible_;
    std::vector<int> predecessors_;
    std::vector<std::int32_t> sequence_;
};

}  // namespace routing
