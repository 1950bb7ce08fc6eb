#include "routing/files/listing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "formats/occurrences.hpp"
#include "formats/route_lines.hpp"
#include "formats/text.hpp"
#include "routing/files/json_files.hpp"
#include "routing/files/plain_files.hpp"
#include "routing/files/route_numbers.hpp"

namespace routing {
namespace {

Listing read_listing(jm::File file, const Problem& problem, const Metadata& metadata,
                     jm::Sink warn) {
    const std::string_view text = formats::trim(formats::undecoded_text(file));
    if (text.starts_with('{')) {
        return read_json(file, warn);
    }
    if (formats::upper(text.substr(0, 1 << 12)).find("TOUR_SECTION") != std::string::npos) {
        return read_tour(file, problem.metric.size(), metadata.depot_position);
    }
    return looks_like_route_table(file) ? read_csv(file) : read_sol(file);
}

// The first few of a list.
std::string some_of(const std::vector<std::string>& items) {
    constexpr std::size_t few = 5;
    return fmt::format("{}{}", fmt::join(std::span(items).first(std::min(few, items.size())), ", "),
                       items.size() > few ? fmt::format(" and {} more", items.size() - few) : "");
}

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

}  // namespace

Matched read_solution(jm::File file, const Problem& problem, const Metadata& metadata,
                      jm::Sink warn) {
    const Listing listing = read_listing(file, problem, metadata, warn);
    const formats::NameIndex index = index_for(listing, metadata.stops, problem.metric.size());
    Matched matched;
    std::vector<std::optional<int>> numbers;
    for (const auto& [number, listed] : listing.routes) {
        numbers.push_back(number);
        std::vector<int>& route = matched.routes.emplace_back();
        for (const Listed& stop : listed) {
            const bool by_name = stop.name && (metadata.stops.named() || !stop.number);
            const int node = (by_name ? index.find(*stop.name) : stop.number).value_or(-1);
            if (node < 0 || node > problem.customers()) {
                matched.unknown.push_back(by_name ? "stop " + formats::in_quotes(*stop.name)
                                                  : fmt::format("customer {}", node));
            } else if (node != depot) {
                route.push_back(node);
            } else if (&stop != &listed.front() && &stop != &listed.back()) {
                throw jm::BadInput(fmt::format("{}: route {} has the depot between two stops",
                                               file.name, number.value_or(matched.routes.size())));
            }
        }
    }
    matched.numbers = completed_numbers(numbers);
    formats::warn_of_other_rounding(file.name, listing.cost, matched.routes, problem.open,
                                    problem.metric, warn);
    return matched;
}

Matched read_start(jm::File file, const Problem& problem, const Metadata& metadata, jm::Sink warn) {
    Matched matched = read_solution(file, problem, metadata, warn);
    formats::Occurrences visits(problem.metric.size());
    for (std::vector<int>& route : matched.routes) {
        std::erase_if(route, [&](int customer) { return visits.add(customer) > 1; });
    }
    if (std::ranges::all_of(matched.routes, &std::vector<int>::empty) && !matched.unknown.empty()) {
        throw jm::BadInput(fmt::format("{}: none of its stops is in this instance: {}", file.name,
                                       some_of(matched.unknown)));
    }

    std::vector<std::string> added;
    std::vector<std::string> repeated;
    for (int customer = 1; customer <= problem.customers(); ++customer) {
        if (visits.times(customer) != 1) {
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
    return matched;
}

}  // namespace routing
