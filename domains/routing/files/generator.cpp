#include "routing/files/generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formats/limits.hpp"
#include "layouts/node_sections.hpp"

namespace routing {
namespace {

using geometry::Point;

enum class Demands { varied, small, large, skewed, unit };

int draw_demand(Demands kind, jm::Random& random) {
    switch (kind) {
        case Demands::varied:
            return random.between(1, 40);
        case Demands::small:
            return random.between(1, 9);
        case Demands::large:
            return random.between(50, 100);
        case Demands::skewed:
            return random.chance(0.85) ? random.between(1, 10) : random.between(50, 100);
        case Demands::unit:
            break;
    }
    return 1;
}

// Sizes the vehicles, and tops the demands up so that they fill the fleet as asked.
long long fit_capacity(std::vector<int>& demands, const jm::Settings& settings,
                       jm::Random& random) {
    const auto customers = static_cast<double>(demands.size());
    const double fleet = std::ceil(customers / settings.real("route_size"));
    const double room = fleet * settings.real("fill");
    double total = std::accumulate(demands.begin(), demands.end(), 0.0);
    const double capacity = std::ceil(total / room);
    const int heaviest = std::ranges::max(demands);
    if (heaviest >= capacity) {
        return heaviest;
    }
    const bool varied = settings.choice<Demands>("demands") != Demands::unit;
    while (varied && total + 1 <= room * capacity) {
        if (int& demand = demands[random.below(demands.size())]; demand < capacity) {
            ++demand;
            ++total;
        }
    }
    return std::llround(capacity);
}

// Every customer can be served alone, and a route of the usual size often just fails to fit.
std::string route_limit(const geometry::Metric& metric, double side, double route_size, bool open) {
    double farthest = 0;
    for (int node = 0; node < metric.size(); ++node) {
        farthest = std::max({farthest, metric(0, node), metric(node, 0)});
    }
    const double service = std::ceil(0.7 * side / std::sqrt(metric.size()));
    const double reach = (open ? 1 : 2) * (farthest + 2);
    return fmt::format("DISTANCE : {}\nSERVICE_TIME : {}\n",
                       std::ceil(reach + service * (1 + route_size)), service);
}

}  // namespace

std::vector<Point> draw_points(std::uint64_t customers, Layout layout, DepotPlace place,
                               jm::Random& random) {
    if (customers < 1 || customers >= formats::max_nodes) {
        throw jm::BadInput(fmt::format("the size must be from 1 to {} customers, but is {}",
                                       formats::max_nodes - 1, customers));
    }
    const Point home = place == DepotPlace::centre   ? Point{0.5, 0.5}
                       : place == DepotPlace::corner ? Point{}
                                                     : Point{random.uniform(), random.uniform()};
    std::vector<Point> points = layouts::draw_points(static_cast<int>(customers), layout, random);
    points.insert(points.begin(), home);
    return points;
}

jm::Parameters generator_parameters() {
    namespace parameter = jm::parameter;
    return {layouts::layout_parameter(),
            layouts::roads_parameter(),
            parameter::choice("depot", "centre", "centre|corner|random", "Where the depot lies."),
            parameter::choice("demands", "varied", "varied|small|large|skewed|unit",
                              "About 1 to 40; 1 to 9; 50 to 100; mostly small with a few large; "
                              "or all 1."),
            parameter::real("route_size", "12", 1, formats::max_nodes,
                            "The mean number of customers that fit a vehicle."),
            parameter::real("fill", "0.95", 0.1, 1,
                            "The share of the fleet's capacity that the demands take. At 1 they "
                            "fill it exactly."),
            parameter::boolean("route_limit", false,
                               "Adds service times and a limit on each route's duration.")};
}

std::string generate(std::uint64_t customers, std::uint64_t seed, const jm::Settings& settings,
                     bool open) {
    jm::Random random(seed);
    const auto layout = settings.choice<Layout>("layout");
    const std::vector<Point> points =
        draw_points(customers, layout, settings.choice<DepotPlace>("depot"), random);
    std::vector<int> demands(customers);
    const auto kind = settings.choice<Demands>("demands");
    std::ranges::generate(demands, [&] { return draw_demand(kind, random); });
    const long long capacity = fit_capacity(demands, settings, random);

    // Open routes stay short beside a vehicle's cost. Closed ones are long enough to be rounded,
    // which takes more where customers lie in groups.
    const double root = std::sqrt(customers);
    const double side = open ? std::clamp(7 * root, 70.0, 700.0)
                             : std::max(1000.0, 50 * root) * (layout >= Layout::towns ? 10 : 1);
    const layouts::NodeSections nodes = layouts::write_nodes(
        points, side, open ? 3 : 0, settings.choice<layouts::Roads>("roads"), random);

    std::string text = fmt::format(
        "NAME : {}-n{}-s{}\nCOMMENT : Generated by Journeyman\nTYPE : {}\nDIMENSION : {}\n"
        "{}CAPACITY : {}\n",
        settings.string("layout"), customers, seed, open ? "OVRP" : "CVRP", points.size(),
        nodes.keywords, capacity);
    if (settings.boolean("route_limit")) {
        text += route_limit(nodes.metric, side, settings.real("route_size"), open);
    }
    text += nodes.section + "DEMAND_SECTION\n1 0\n";
    for (std::size_t customer = 0; customer < demands.size(); ++customer) {
        text += fmt::format("{} {}\n", customer + 2, demands[customer]);
    }
    return text + "DEPOT_SECTION\n1\n-1\nEOF\n";
}

}  // namespace routing
