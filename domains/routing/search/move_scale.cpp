#include "routing/search/move_scale.hpp"

#include <algorithm>

#include "routing/search/construction.hpp"

namespace routing {
namespace {

// Clusters matter where the gaps between them are this many typical arcs wide, and where this share
// of the customers is on routes that cross one.
constexpr double wide_gap = 8;
constexpr double crossing_share = 0.12;
constexpr double share_of_gap = 0.6;
// Windows and differing vehicles keep most stops from following their nearest neighbours.
constexpr double fleet_arcs = 3;

double scale_among_clusters(const Instance& instance) {
    double mean_gap = 0;
    for (int customer = 1; customer <= instance.customers(); ++customer) {
        mean_gap += instance.gap(customer) / instance.customers();
    }
    if (mean_gap <= wide_gap * instance.arc_scale()) {
        return instance.cost_scale();
    }
    jm::Random random(1);
    std::ptrdiff_t crossing = 0;
    const TypeChoice types = choose_types(instance, std::vector<int>(instance.types().size(), 1));
    for (const std::vector<int>& route : savings_routes(instance, types, random, {})) {
        const double longest = instance.longest_arc(route);
        crossing += std::ranges::count_if(
            route, [&](int customer) { return instance.leaves_cluster(customer, longest); });
    }
    return static_cast<double>(crossing) > crossing_share * instance.customers()
               ? share_of_gap * mean_gap * instance.distance_cost()
               : instance.cost_scale();
}

}  // namespace

double move_scale(const Instance& instance) {
    const double arcs = instance.mixed() && instance.windowed() ? fleet_arcs : 1;
    return std::max(arcs * instance.cost_scale(), scale_among_clusters(instance));
}

}  // namespace routing
