#include "routing/files/listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/occurrences.hpp"
#include "formats/route_lines.hpp"
#include "formats/sheets.hpp"
#include "formats/text.hpp"
#include "routing/files/eligibility.hpp"
#include "routing/files/json_files.hpp"
#include "routing/files/plain_files.hpp"
#include "routing/files/route_numbers.hpp"

namespace routing {
namespace {

Listing read_listing(jm::File file, const Problem& problem, const Metadata& metadata,
                     jm::Sink warn) {
    if (formats::is_workbook(file)) {
        return read_csv(formats::Sheets().need(file, "routes",
                                               [](const formats::Heading&, jm::File rows) {
                                                   return looks_like_route_table(rows) ? 1 : 0;
                                               }),
                        !metadata.fleet.empty());
    }
    const std::string_view text = formats::trim(formats::undecoded_text(file));
    if (text.starts_with('{')) {
        return read_json(file, warn);
    }
    if (formats::upper(text.substr(0, 1 << 12)).find("TOUR_SECTION") != std::string::npos) {
        if (problem.depots > 1) {
            throw jm::BadInput(
                fmt::format("{}: a tour cannot say at which depot each route starts", file.name));
        }
        return read_tour(file, problem.metric.size(), metadata.depot_position);
    }
    return looks_like_route_table(file) ? read_csv(file, !metadata.fleet.empty()) : read_sol(file);
}

// Tells the kind of a route's vehicle.
class Kinds {
public:
    explicit Kinds(const Metadata& metadata) : metadata_(metadata), names_(names_of(metadata)) {
        for (int kind = 0; kind < std::ssize(metadata.fleet); ++kind) {
            for (const int number : metadata.fleet[kind].numbers) {
                by_number_[number] = kind;
            }
        }
    }

    int of(const ListedRoute& route) const {
        if (metadata_.numbers_vehicles()) {
            const auto found = by_number_.find(route.number.value_or(0));
            return found != by_number_.end() ? found->second : any_kind;
        }
        if (metadata_.fleet.empty() || (metadata_.fleet.size() == 1 && route.vehicle.empty())) {
            return 0;
        }
        // "Van 2" is one of the kind Van.
        const std::string_view name = route.vehicle;
        const std::optional<int> kind = find_written(names_, name);
        return kind ? *kind
                    : names_.find(name.substr(0, name.find_last_not_of("0123456789 #") + 1))
                          .value_or(any_kind);
    }

private:
    static formats::NameIndex names_of(const Metadata& metadata) {
        std::vector<std::string> names(metadata.fleet.size());
        std::ranges::transform(metadata.fleet, names.begin(), &Vehicle::name);
        return formats::NameIndex(names);
    }

    const Metadata& metadata_;
    formats::NameIndex names_;
    std::map<int, int> by_number_;
};

// The stops' names, or the ids that the listing knows more of: a table goes by its ids only on
// days when a name is repeated.
formats::NameIndex index_for(const Listing& listing, const Stops& stops, int nodes) {
    std::vector<std::string> names(nodes);
    for (int node = 0; node < nodes; ++node) {
        names[node] = stops.name(node);
    }
    const auto found_in = [&](const formats::NameIndex& index) {
        std::ptrdiff_t found = 0;
        for (const ListedRoute& route : listing.routes) {
            found += std::ranges::count_if(route.stops, [&](const Listed& stop) {
                return stop.name && index.find(*stop.name);
            });
        }
        return found;
    };
    formats::NameIndex best(names);
    for (const Column& column : stops.columns) {
        if (column.identifies && stops.named()) {
            if (formats::NameIndex ids(column.cells); found_in(ids) > 2 * found_in(best)) {
                best = std::move(ids);
            }
        }
    }
    return best;
}

// `unmatched` hears of each route with stops that has no vehicle of the fleet.
template <class Unmatched>
Matched read_solution(jm::File file, const Problem& problem, const Metadata& metadata,
                      jm::Sink warn, const Unmatched& unmatched) {
    const Listing listing = read_listing(file, problem, metadata, warn);
    const formats::NameIndex index = index_for(listing, metadata.stops, problem.nodes());
    const Kinds kinds(metadata);
    Matched matched;
    std::vector<std::optional<int>> numbers;
    for (const ListedRoute& listed : listing.routes) {
        numbers.push_back(listed.number);
        std::vector<int>& route = matched.plan.routes.emplace_back();
        const std::string label =
            fmt::format("route {}", listed.number.value_or(std::ssize(numbers)));
        for (const Listed& stop : listed.stops) {
            const bool by_name = stop.name && (metadata.stops.named() || !stop.number);
            const int node = by_name ? index.find(*stop.name).value_or(-1)
                                     : metadata.stops.node(stop.number.value_or(-1));
            if (node < 0) {
                matched.unknown.push_back(
                    by_name ? "stop " + formats::in_quotes(*stop.name)
                            : fmt::format("customer {}", stop.number.value_or(-1)));
            } else if (problem.is_customer(node)) {
                route.push_back(node);
            } else if (&stop != &listed.stops.front() && &stop != &listed.stops.back()) {
                throw jm::BadInput(
                    fmt::format("{}: {} has {} between two stops, but reloading is not planned",
                                file.name, label, metadata.stops.mention(node)));
            }
        }
        const int kind = kinds.of(listed);
        matched.plan.kinds.push_back(kind == any_kind && route.empty() ? 0 : kind);
        if (matched.plan.kinds.back() == any_kind) {
            unmatched(metadata.numbers_vehicles() ? label + " has the number of no vehicle"
                      : listed.vehicle.empty()
                          ? label + " does not name its vehicle"
                          : fmt::format("{} has the vehicle {}, which is not in the fleet", label,
                                        formats::in_quotes(listed.vehicle)));
        }
    }
    matched.numbers = completed_numbers(numbers);
    if (!metadata.priced) {
        formats::warn_of_other_rounding(file.name, listing.cost, matched.plan.routes,
                                        problem.fleet.front().open(), problem.metric, warn);
    }
    return matched;
}

}  // namespace

Matched read_finished(jm::File file, const Problem& problem, const Metadata& metadata) {
    return read_solution(file, problem, metadata, {}, [&](const std::string& cause) {
        throw jm::BadInput(
            fmt::format("{}: {}, so it has no cost; a table names it in a column vehicle, and JSON "
                        "in route_vehicles",
                        file.name, cause));
    });
}

Matched read_start(jm::File file, const Problem& problem, const Metadata& metadata, jm::Sink warn) {
    std::vector<std::string> without_vehicle;
    Matched matched = read_solution(file, problem, metadata, warn, [&](std::string cause) {
        without_vehicle.push_back(std::move(cause));
    });
    formats::Occurrences visits(problem.nodes());
    for (std::vector<int>& route : matched.plan.routes) {
        std::erase_if(route, [&](int customer) { return visits.add(customer) > 1; });
    }
    if (std::ranges::all_of(matched.plan.routes, &std::vector<int>::empty) &&
        !matched.unknown.empty()) {
        throw jm::BadInput(fmt::format("{}: none of its stops is in this instance: {}", file.name,
                                       some_of(matched.unknown)));
    }

    std::vector<std::string> added;
    std::vector<std::string> repeated;
    for (int customer = 1; customer <= problem.customers(); ++customer) {
        if (visits.times(customer) == 0 && problem.optional(customer)) {
            matched.plan.unserved.push_back(customer);
        } else if (visits.times(customer) != 1) {
            (visits.times(customer) == 0 ? added : repeated)
                .push_back(metadata.stops.mention(customer));
        }
    }
    const auto tell = [&](std::string_view what, const std::vector<std::string>& stops) {
        if (!stops.empty()) {
            warn(fmt::format("{}: {}: {}", file.name, what, some_of(stops)));
        }
    };
    tell("dropped, since they are not in the instance", matched.unknown);
    tell("added, since they are on no route", added);
    tell("served only where they first appear", repeated);
    tell("the search chooses a vehicle", without_vehicle);
    return matched;
}

}  // namespace routing
