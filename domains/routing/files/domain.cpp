#include "routing/files/domain.hpp"

#include <utility>

#include "routing/files/audit.hpp"
#include "routing/files/display.hpp"
#include "routing/files/generator.hpp"
#include "routing/files/impossibility.hpp"
#include "routing/files/json_files.hpp"
#include "routing/files/plain_files.hpp"
#include "routing/files/stop_table.hpp"
#include "routing/files/unserved.hpp"
#include "routing/search/move_scale.hpp"

namespace routing {
namespace {

void refuse_if_proved(const std::string& reason) {
    if (!reason.empty()) {
        throw jm::BadInput("impossible: " + reason);
    }
}

Problem possible_problem(LoadedInstance& loaded) {
    refuse_if_proved(why_impossible(loaded.problem, loaded.metadata));
    return std::move(loaded.problem);
}

}  // namespace

jm::DomainAbout Domain::described(jm::About about, const char* recommended_solver) {
    const jm::Parameters shared = instance_parameters();
    about.parameters.insert(about.parameters.end(), shared.begin(), shared.end());
    return {std::move(about), recommended_solver, "sol|csv|geojson", "coordinates|demands|capacity",
            generator_parameters()};
}

std::vector<std::string> Domain::labels(jm::Files files) { return stop_table_labels(files[0]); }

Domain::Domain(LoadedInstance&& loaded, HeuristicSet heuristics)
    : instance_(possible_problem(loaded)),
      metadata_(std::move(loaded.metadata)),
      heuristics_(std::move(heuristics)),
      capacity_(metadata_.units.load(problem().fleet.front().capacities.front())) {
    refuse_if_proved(why_impossible(instance_, metadata_));
    cost_scale_ = move_scale(instance_);
    for (const geometry::Point& place : metadata_.stops.places) {
        coordinates_.insert(coordinates_.end(), {place.x, place.y});
    }
    for (const Load demand : problem().loads.front()) {
        demands_.push_back(metadata_.units.load(demand));
    }
}

jm::InstanceInfo Domain::info_with(const std::vector<std::string>& objectives) const {
    jm::InstanceInfo info{{},
                          heuristics_.heuristics,
                          heuristics_.name,
                          metadata_.name,
                          instance_.prohibitive_penalty()};
    info.dimension = problem().customers();
    for (const std::string& name : objectives) {
        info.objectives.push_back(
            {name, name == "cost" && metadata_.priced ? "" : metadata_.units.distance});
    }
    return info;
}

jm_matrix Domain::matrix(std::string_view name) const {
    if (name == "demands") {
        return {demands_.data(), demands_.size(), 1};
    }
    if (name == "capacity") {
        if (problem().fleet.size() > 1 || problem().loads.size() > 1 || problem().depots > 1) {
            throw jm::BadInput(
                "this instance has no one capacity, since it has several kinds of vehicle, loads "
                "or depots");
        }
        return {&capacity_, 1, 1};
    }
    if (name != "coordinates" || coordinates_.empty()) {
        throw jm::BadInput("this instance has no " + std::string(name));
    }
    return {coordinates_.data(), coordinates_.size() / 2, 2};
}

Context::Context(const Domain& domain, jm::Host host, std::uint64_t seed)
    : Engine(domain.instance(), domain.heuristics(), host, seed), domain_(domain) {}

std::string Context::write(const Solution& solution, std::string_view format) const {
    if (format == "csv") {
        return write_csv(explained(solution), domain_.problem(), domain_.metadata());
    }
    if (format == "geojson") {
        return write_geojson(explained(solution), domain_.problem(), domain_.metadata());
    }
    return write_sol(numbered(solution), domain_.problem(), domain_.metadata());
}

void Context::read(jm::File file, Solution& solution, jm::Sink warn) {
    Matched start = read_start(file, domain_.problem(), domain_.metadata(), warn);
    numbers_ = {start.plan, start.numbers, domain_.problem().nodes()};
    RoutePlan filled{.routes = {}, .unserved = start.plan.unserved};
    for (std::size_t route = 0; route < start.plan.routes.size(); ++route) {
        if (!start.plan.routes[route].empty()) {
            filled.routes.push_back(std::move(start.plan.routes[route]));
            filled.kinds.push_back(start.plan.kinds[route]);
        }
    }
    assign(solution, filled);
}

NumberedTrips Context::numbered(const Solution& solution) const {
    return numbers_.number(trips_of(domain_.problem(), plan(solution)), domain_.metadata());
}

NumberedTrips Context::explained(const Solution& solution) const {
    NumberedTrips trips = numbered(solution);
    trips.unserved = explain_unserved(trips, domain_.problem(), domain_.metadata());
    return trips;
}

std::string Context::json(const Solution& solution) const {
    return write_json(explained(solution), domain_.problem(), domain_.metadata());
}

std::string Context::summary(const Solution& solution) const {
    return summarise(explained(solution), domain_.problem(), domain_.metadata());
}

void Context::draw(const Solution& solution, jm::Canvas canvas) const {
    routing::draw(explained(solution), domain_.problem(), domain_.metadata(), canvas);
}

jm::Value Context::recompute(const Solution& solution) const {
    const Totals totals = audited(solution);
    return {totals.cost, totals.violation};
}

jm::Value Context::evaluate(jm::File file, jm::Sink violation) const {
    const Totals totals = audited(file, violation);
    return {totals.cost, totals.violation};
}

Totals Context::audited(const Solution& solution) const {
    return audit({plan(solution), {}}, domain_.instance(), domain_.metadata(), {});
}

Totals Context::audited(jm::File file, jm::Sink violation) const {
    return audit(read_finished(file, domain_.problem(), domain_.metadata()), domain_.instance(),
                 domain_.metadata(), violation);
}

}  // namespace routing
