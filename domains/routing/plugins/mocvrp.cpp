#include <fmt/format.h>

#include "formats/limits.hpp"
#include "journeyman/domain.hpp"
#include "layouts/points.hpp"
#include "routing/balance/balance.hpp"
#include "routing/files/domain.hpp"

namespace {

jm::Value value_of(const routing::Totals& totals) {
    return jm::Value::of({totals.cost, totals.longest}, totals.violation);
}

// The capacities of Fan et al. (2024) are 30, 40, 50, 60 and 70 at 20, 50, 100, 150 and 200
// customers. Their training keeps 30 up to 40 customers and 40 up to 70.
std::int64_t usual_capacity(std::int64_t customers) {
    return customers <= 40 ? 30 : customers <= 70 ? 40 : 30 + 10 * ((customers + 49) / 50);
}

// Distances are rounded as in `cvrp` or `ovrp`.
routing::Variant variant_for(jm::Files files, const jm::Settings& settings) {
    const bool open = settings.has("open")
                          ? settings.boolean("open")
                          : routing::recognise_instance(files, "ovrp") == JM_RECOGNISED;
    return {.open = open,
            .euclidean = open ? geometry::Rounding::none : geometry::Rounding::nearest};
}

routing::LoadedInstance load(jm::Files files, const jm::Settings& settings, jm::Sink warn) {
    routing::LoadedInstance loaded =
        routing::load_instance(files, settings, variant_for(files, settings), warn);
    if (settings.string("balance") == "time") {
        const routing::Units& units = loaded.metadata.units;
        if (!units.timed() && !units.time.empty()) {
            throw jm::BadInput(fmt::format(
                "{}: `balance=time` needs travel times; give --set speed=DISTANCE_PER_HOUR, or a "
                "matrix of times",
                files[0].name));
        }
        loaded.problem.workload_per_time = units.timed() ? 1 / units.pace : 1;
    }
    return loaded;
}

class Mocvrp : public routing::Domain {
public:
    class Context : public routing::Context {
    public:
        using routing::Context::Context;

        // The longest route belongs to no part of a solution, so threads cannot share one out.
        void divide() = delete;
        void combine() = delete;

        jm::Value value(const Solution& solution) { return value_of(workspace().totals(solution)); }
        // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): there are two objectives.
        jm::Value recompute(const Solution& solution) const { return value_of(audited(solution)); }
        jm::Value evaluate(jm::File file, jm::Sink violation) const {
            return value_of(audited(file, violation));
        }
        // NOLINTEND(bugprone-derived-method-shadowing-base-method)
    };

    static jm::DomainAbout about() {
        jm::DomainAbout about = described(
            {"mocvrp",
             "Vehicle routing that trades the total length against the longest route.",
             {jm::parameter::choice("balance", "length", "length|time",
                                    "What makes a route the longest: its length, or its working "
                                    "time, with service and waiting."),
              jm::parameter::search_only(jm::parameter::choice(
                  "heuristics", "modern", "modern",
                  "HyFlex's classic set cannot follow a preference, so there is one set."))}},
            "pls");
        about.generator_parameters = {
            jm::parameter::integer("capacity", "", 9, 1e9,
                                   "What a vehicle holds; by default 30 or more, by the size."),
            layouts::layout_parameter()};
        return about;
    }

    static std::uint32_t recognise(jm::Files files) {
        return routing::recognise_instance(files, "mocvrp");
    }

    // The depot and the customers lie in the unit square, with demands from 1 to 9.
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        if (size < 1 || size >= formats::max_nodes) {
            throw jm::BadInput(fmt::format("the size must be from 1 to {} customers, but is {}",
                                           formats::max_nodes - 1, size));
        }
        jm::Random random(seed);
        std::vector<geometry::Point> points;
        std::string demands;
        for (std::uint64_t node = 1; node <= size + 1; ++node) {
            points.push_back({random.uniform(), random.uniform()});
            demands += fmt::format("{} {}\n", node, node == 1 ? 0 : random.between(1, 9));
        }
        if (const auto layout = settings.choice<layouts::Layout>("layout");
            layout != layouts::Layout::uniform) {
            std::ranges::copy(layouts::draw_points(static_cast<int>(size), layout, random),
                              points.begin() + 1);
        }
        std::string places;
        for (int node = 1; const geometry::Point& point : points) {
            places += fmt::format("{} {:.6f} {:.6f}\n", node++, point.x, point.y);
        }
        return fmt::format(
            "NAME : mocvrp-n{}-s{}\nCOMMENT : Generated by Journeyman\nTYPE : MOCVRP\n"
            "DIMENSION : {}\nEDGE_WEIGHT_TYPE : EXACT_2D\nCAPACITY : {}\nNODE_COORD_SECTION\n{}"
            "DEMAND_SECTION\n{}DEPOT_SECTION\n1\n-1\nEOF\n",
            size, seed, size + 1,
            settings.has("capacity") ? settings.integer("capacity")
                                     : usual_capacity(static_cast<std::int64_t>(size)),
            places, demands);
    }

    Mocvrp(jm::Files files, const jm::Settings& settings, jm::Sink warn)
        : Domain(load(files, settings, warn), routing::balance_set()) {}

    jm::InstanceInfo info() const {
        jm::InstanceInfo info =
            info_with({metadata().priced ? "cost" : "total length", "longest route"});
        if (instance().balances_time()) {
            info.objectives.back().unit = metadata().units.time;
        }
        return info;
    }
};

}  // namespace

JOURNEYMAN_DOMAIN(Mocvrp)
