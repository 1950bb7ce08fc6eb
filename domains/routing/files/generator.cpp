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

// Each depot has as many of each kind as would carry its share alone, and one more. The first kind
// has the full capacity, and the last half of it.
std::string fleet_sections(const jm::Settings& settings, std::uint64_t customers,
                           long long capacity, double side) {
    const auto kinds = settings.integer("kinds");
    const auto depots = settings.integer("depots");
    const double each =
        1 + std::ceil(static_cast<double>(customers) / settings.real("route_size") / depots);
    if (each * kinds * depots > 100'000) {
        throw jm::BadInput("this makes more than 100000 vehicles; raise route_size");
    }
    std::string capacities = "CAPACITY_SECTION\n";
    std::string fixed_costs = "VEHICLES_FIXED_COST_SECTION\n";
    std::string distance_costs = "VEHICLES_UNIT_DISTANCE_COST_SECTION\n";
    std::string starts = "VEHICLES_DEPOT_SECTION\n";
    for (int vehicle = 0; vehicle < each * kinds * depots; ++vehicle) {
        const int group = vehicle / static_cast<int>(each);
        const double size =
            kinds > 1 ? 1 - 0.5 * static_cast<double>(group % kinds) / (kinds - 1.0) : 1;
        capacities +=
            fmt::format("{} {}\n", vehicle + 1, std::ceil(size * static_cast<double>(capacity)));
        fixed_costs += fmt::format("{} {}\n", vehicle + 1, std::round(side * size * size / 2));
        distance_costs += fmt::format("{} {:.2f}\n", vehicle + 1, (1 + size) / 2);
        starts += fmt::format("{} {}\n", vehicle + 1, 1 + group / kinds);
    }
    return capacities + fixed_costs + distance_costs + starts;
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
                               "Adds service times and a limit on each route's duration."),
            parameter::integer("kinds", "1", 1, 10,
                               "Kinds of vehicle, of which the smaller are cheaper."),
            parameter::integer("depots", "1", 1, 50, "Depots, each with vehicles of every kind."),
            parameter::real("optional", "0", 0, 1, "The share of customers that have a penalty.")};
}

std::string generate(std::uint64_t customers, std::uint64_t seed, const jm::Settings& settings,
                     bool open) {
    jm::Random random(seed);
    const auto layout = settings.choice<Layout>("layout");
    std::vector<Point> points =
        draw_points(customers, layout, settings.choice<DepotPlace>("depot"), random);
    const int depots = static_cast<int>(settings.integer("depots"));
    for (int added = 1; added < depots; ++added) {
        points.insert(points.begin() + added, {random.uniform(), random.uniform()});
    }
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
    text += nodes.section + "DEMAND_SECTION\n";
    demands.insert(demands.begin(), depots, 0);
    for (int node = 1; const int demand : demands) {
        text += fmt::format("{} {}\n", node++, demand);
    }
    if (const double share = settings.real("optional"); share > 0) {
        text += "PRIZE_SECTION\n";
        for (int node = 0; node < std::ssize(demands); ++node) {
            const bool optional = node >= depots && random.chance(share);
            text += fmt::format("{} {}\n", node + 1,
                                optional ? std::ceil(random.uniform(0.5, 3) * side / root) : 0);
        }
    }
    if (depots > 1 || settings.integer("kinds") > 1) {
        text += fleet_sections(settings, customers, capacity, side);
    }
    text += "DEPOT_SECTION\n";
    for (int node = 1; node <= depots; ++node) {
        text += fmt::format("{}\n", node);
    }
    return text + "-1\nEOF\n";
}

}  // namespace routing
