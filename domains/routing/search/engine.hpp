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
    // The share of customers whose predecessor differs. A route's first has its vehicle's type for
    // one.
    double distance(const Solution& a, const Solution& b);
    // The number of customers whose route slot or position differs.
    double position_distance(const Solution& a, const Solution& b);

    bool divide(Solution& solution, std::uint32_t part, std::uint32_t count, std::uint64_t seed);
    void combine(jm::Span<const Solution* const> parts, Solution& result);

    // The customers in order, with a 0 between routes. Decoding allows further zeros anywhere.
    // In a mixed fleet, -1 minus the kind stands before each route instead.
    jm::Span<const std::int32_t> encode(const Solution& solution);
    void decode(jm::Span<const std::int32_t> items, Solution& solution);

    // Takes a plan on which no customer stands twice, and inserts the missing ones, apart from its
    // unserved. Routes keep their kinds while vehicles of those remain, and routes beyond the fleet
    // are dissolved.
    void assign(Solution& solution, const RoutePlan& plan);
    // No route is empty. Where routes can trade vehicles at no cost, as many customers as possible
    // have the kind that they had in the plan that was assigned last.
    RoutePlan plan(const Solution& solution) const;

    Workspace& workspace() { return workspace_; }

private:
    template <class Mark>
    int count_differing(const Solution& a, const Solution& b, Mark mark);
    void note_feasibility(Solution& solution) const {
        solution.set_never_feasible(workspace_.totals(solution).violation > 0);
    }

    Workspace workspace_;
    std::unique_ptr<Heuristics> heuristics_;
    bool divisible_;
    std::vector<int> predecessors_;  // All `absent` between calls.
    std::vector<int> earlier_kinds_;
    std::vector<std::int32_t> sequence_;
};

}  // namespace routing
