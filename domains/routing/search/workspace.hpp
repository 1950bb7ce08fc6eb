#pragma once

#include <cstdint>
#include <span>

#include "journeyman/domain_types.hpp"
#include "journeyman/random.hpp"
#include "routing/search/index.hpp"
#include "routing/search/solution.hpp"

namespace routing {

// One thread's means of reading and changing solutions, which must not outlive it.
class Workspace {
public:
    Workspace(const Instance& instance, jm::Host host, std::uint64_t seed)
        : instance_(instance), host_(host), random_(seed), pool_(instance), index_(instance) {}

    const Instance& instance() const { return instance_; }
    const Problem& problem() const { return instance_.problem(); }
    const jm::Host& host() const { return host_; }
    jm::Random& random() { return random_; }

    // Each takes time in proportion to the route. Erasing moves later routes down by one slot.
    SharedRoute make(const VehicleType& type, std::span<const int> customers) {
        return pool_.make(type, customers);
    }
    void replace(Solution& solution, int slot, SharedRoute route);
    // The route keeps its type.
    void replace(Solution& solution, int slot, std::span<const int> customers) {
        replace(solution, slot, make(solution[slot].type(), customers));
    }
    void append(Solution& solution, SharedRoute route);
    void erase(Solution& solution, int slot);
    // Fills the slots of empty routes with the last routes, so that few change their slot.
    void drop_empty_routes(Solution& solution);

    // Takes the routes as they are, without the empty ones, and lifts any restriction to a
    // subproblem. Without kinds, all are of the first.
    void set(Solution& solution, const Routes& routes, std::span<const int> kinds = {});
    void set_subproblem(Solution& solution, Solution::Subproblem subproblem);

    const Totals& totals(const Solution& solution) const {
        if (solution.totalled_revision_ != solution.revision_) {
            add_up(solution);
        }
        return solution.totals_;
    }
    // The most routes that the solution may have.
    int max_vehicles(const Solution& solution) const {
        return std::min(instance_.max_vehicles(), solution.subproblem_.max_vehicles);
    }
    static int max_vehicles(const Solution& solution, const VehicleType& type) {
        const auto& share = solution.subproblem_.share;
        return share ? share->max_vehicles[type.number] : type.count;
    }
    // Whether a route may change to this type.
    bool has_spare(const Solution& solution, const VehicleType& type) {
        return index(solution).used(type) < max_vehicles(solution, type);
    }
    // A random type for a further route, or null if there can be none.
    const VehicleType* spare_type(const Solution& solution);

    // There is one index, which describes the solution as it stood at the latest call.
    Index& index(const Solution& solution) {
        if (indexed_revision_ != solution.revision_) {
            index_.follow(solution);
            indexed_revision_ = solution.revision_;
        }
        return index_;
    }
    // A customer on a route that heuristics may change. There must be one.
    int random_customer(const Solution& solution);
    // One on such a route that breaks a limit, or the depot if there is none.
    int customer_in_violation(const Solution& solution);
    // Whether the customer is on no route, and heuristics may put it on one.
    bool is_unserved(const Solution& solution, int customer) {
        const auto& share = solution.subproblem_.share;
        return instance_.has_optional() && index(solution)[customer].slot == nowhere &&
               (!share || share->customers[customer]);
    }

private:
    void revise(Solution& solution) { solution.revision_ = ++revisions_; }
    void add_up(const Solution& solution) const;

    const Instance& instance_;
    jm::Host host_;
    jm::Random random_;
    RoutePool pool_;
    Index index_;
    std::uint64_t revisions_ = 0;
    std::uint64_t indexed_revision_ = 0;
};

}  // namespace routing
