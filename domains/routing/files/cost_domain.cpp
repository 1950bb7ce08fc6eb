#include "routing/files/cost_domain.hpp"

#include "formats/limits.hpp"
#include "routing/classic/classic.hpp"
#include "routing/search/modern.hpp"

namespace routing {
namespace {

HeuristicSet chosen_heuristics(const jm::Settings& settings, const Problem& problem,
                               const Variant& variant) {
    const bool windows = !problem.windows.empty();
    if (settings.string("heuristics") == "classic") {
        require_classic(problem);
        return classic_set(!windows && !variant.windows && settings.boolean("insert_last"));
    }
    return modern_set(problem);
}

Variant with_settings(Variant variant, const jm::Settings& settings) {
    variant.vehicle_cost_given = settings.given("vehicle_cost");
    variant.vehicle_cost = settings.has("vehicle_cost") ? settings.real("vehicle_cost") : 1000;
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
                                       "units. Outside cvrp the default is 1000 km, or 1000 min; "
                                       "beside a fleet or penalties it is 0.")};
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
    : CostDomain(load_instance(files, settings, with_settings(variant, settings), warn), settings,
                 variant) {}

CostDomain::CostDomain(LoadedInstance&& loaded, const jm::Settings& settings,
                       const Variant& variant)
    : Domain(std::move(loaded), chosen_heuristics(settings, loaded.problem, variant)) {}

}  // namespace routing
