#include "routing/files/cost_domain.hpp"

#include "formats/limits.hpp"
#include "routing/classic/classic.hpp"
#include "routing/search/modern.hpp"

namespace routing {
namespace {

HeuristicSet chosen_heuristics(const jm::Settings& settings, bool windows) {
    if (settings.string("heuristics") == "classic") {
        return classic_set(!windows && settings.boolean("insert_last"));
    }
    return windows ? timed_modern_set() : modern_set();
}

Variant with_vehicle_cost(Variant variant, const jm::Settings& settings) {
    variant.vehicle_cost_given = settings.has("vehicle_cost");
    variant.vehicle_cost = variant.vehicle_cost_given ? settings.real("vehicle_cost") : 1000;
    return variant;
}

}  // namespace

jm::DomainAbout CostDomain::described(const char* name, const char* summary,
                                      const Variant& variant) {
    namespace parameter = jm::parameter;
    jm::Parameters own{parameter::search_only(
                           parameter::choice("heuristics", "modern", "modern|classic",
                                             "The strongest moves that we know, or HyFlex's ten.")),
                       parameter::real("vehicle_cost", variant.open || variant.windows ? "" : "0",
                                       0, formats::max_magnitude,
                                       "What each vehicle adds to the cost, in the distance's "
                                       "units. Outside cvrp the default is 1000 km, or 1000 min.")};
    if (!variant.windows) {
        own.push_back(parameter::search_only(
            parameter::boolean("insert_last", variant.open,
                               "With heuristics=classic: whether a customer may be inserted "
                               "after the last of a route, which HyFlex forbids.")));
    }
    return Domain::described({name, summary, own}, "anneal");
}

CostDomain::CostDomain(jm::Files files, const jm::Settings& settings, jm::Sink warn,
                       const Variant& variant)
    : Domain(load_instance(files, settings, with_vehicle_cost(variant, settings), warn),
             chosen_heuristics(settings, variant.windows)) {}

}  // namespace routing
