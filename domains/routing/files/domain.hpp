// What every routing domain shares. A plugin derives from these two classes, and adds what
// journeyman/domain.hpp asks for besides; cost_domain.hpp does so for a single objective.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "routing/files/loaded_instance.hpp"
#include "routing/files/route_numbers.hpp"
#include "routing/search/engine.hpp"

namespace routing {

class Domain {
public:
    using Solution = routing::Solution;

    // Fills in the parameters, formats and matrices. `about.parameters` come first.
    static jm::DomainAbout described(jm::About about, const char* recommended_solver);

    static std::vector<std::string> labels(jm::Files files);

    // Throws BadInput if the instance is proved impossible.
    Domain(LoadedInstance&& loaded, HeuristicSet heuristics);

    const Instance& instance() const { return instance_; }
    const Problem& problem() const { return instance_.problem(); }
    const Metadata& metadata() const { return metadata_; }
    const HeuristicSet& heuristics() const { return heuristics_; }

    // The objectives have these names. They are lengths, but for a cost that the input sets.
    jm::InstanceInfo info_with(const std::vector<std::string>& objectives) const;
    double cost_scale() const { return cost_scale_; }
    // "coordinates" and "demands" have a row per node, the depot first. "capacity" is one number,
    // which only a problem with one kind of vehicle and of load has.
    jm_matrix matrix(std::string_view name) const;

private:
    Instance instance_;
    Metadata metadata_;
    HeuristicSet heuristics_;
    std::vector<double> coordinates_;
    std::vector<double> demands_;
    double capacity_;
    double cost_scale_ = 1;
};

class Context : public Engine {
public:
    Context(const Domain& domain, jm::Host host, std::uint64_t seed);

    std::string write(const Solution& solution, std::string_view format) const;
    void read(jm::File file, Solution& solution, jm::Sink warn);
    std::string json(const Solution& solution) const;
    std::string summary(const Solution& solution) const;
    void draw(const Solution& solution, jm::Canvas canvas) const;

    // A domain with other objectives hides these two, and takes its own from `audited`.
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
    jm::Value recompute(const Solution& solution) const;
    jm::Value evaluate(jm::File file, jm::Sink violation) const;

    Totals audited(const Solution& solution) const;
    Totals audited(jm::File file, jm::Sink violation) const;

private:
    NumberedTrips numbered(const Solution& solution) const;
    // With the unserved stops too.
    NumberedTrips explained(const Solution& solution) const;

    const Domain& domain_;
    RouteNumbers numbers_;  // Of the solution that was read last.
};

}  // namespace routing
