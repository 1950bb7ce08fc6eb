#include "routing/files/metadata.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <span>

#include "formats/text.hpp"

namespace routing {
namespace {

std::string with_unit(double number, const std::string& unit) {
    return rounded_text(number) + (unit.empty() ? "" : " ") + unit;
}

}  // namespace

int Stops::number(int node) const {
    if (!depots_numbered_first || node == depot) {
        return node;
    }
    return node > customers ? node - customers : node + further_depots;
}

int Stops::node(int number) const {
    if (number < 0 || number > customers + (depots_numbered_first ? further_depots : 0)) {
        return -1;
    }
    if (!depots_numbered_first || number == 0) {
        return number;
    }
    return number > further_depots ? number - further_depots : number + customers;
}

std::string Stops::name(int node) const {
    if (named()) {
        return names[node];
    }
    return node == depot      ? "depot"
           : node > customers ? fmt::format("depot {}", node - customers + 1)
                              : std::to_string(number(node));
}

std::string Stops::mention(int node) const {
    if (node != depot && node <= customers) {
        return named() ? "stop " + formats::in_quotes(names[node]) : "customer " + name(node);
    }
    return further_depots > 0 && named() ? formats::in_quotes(names[node])
           : node == depot               ? "the depot"
                                         : name(node);
}

std::string Units::show_distance(double length) const { return with_unit(length, distance); }

std::string Units::show_time(double length) const { return with_unit(length / pace, time); }

std::string Units::show_moment(double length) const {
    return clock ? clock_text(length / pace) : show_time(length);
}

std::string Units::show_load(Load amount, std::size_t index) const {
    const std::string& name = loads[index].name;
    return loads.size() > 1 && !name.empty() ? fmt::format("{} ({})", load(amount, index), name)
                                             : fmt::to_string(load(amount, index));
}

std::string Metadata::vehicle(int kind, int route) const {
    return fleet.empty()        ? "vehicle"
           : numbers_vehicles() ? fmt::format("vehicle {}", route)
                                : fleet[kind].name;
}

std::string Metadata::mention_kind(int kind) const {
    if (fleet.empty()) {
        return "a vehicle";
    }
    return !numbers_vehicles()              ? formats::in_quotes(fleet[kind].name)
           : fleet[kind].numbers.size() > 1 ? "a vehicle like " + fleet[kind].name
                                            : fleet[kind].name;
}

std::string Metadata::mention_route(int kind, int route) const {
    return fleet.empty() || numbers_vehicles()
               ? fmt::format("route {}", route)
               : fmt::format("route {} ({})", route, formats::shortened(fleet[kind].name, 60));
}

std::string some_of(const std::vector<std::string>& items, std::size_t few) {
    return fmt::format("{}{}", fmt::join(std::span(items).first(std::min(few, items.size())), ", "),
                       items.size() > few ? fmt::format(" and {} more", items.size() - few) : "");
}

std::string clock_text(double minutes) {
    minutes = std::round(minutes);
    return fmt::format("{:02.0f}:{:02.0f}", std::floor(minutes / 60), std::fmod(minutes, 60));
}

std::string rounded_text(double number) {
    if (std::abs(number) < 10) {
        return fmt::format("{:.4g}", number);
    }
    return fmt::format("{}", std::round(number * 100) / 100);
}

}  // namespace routing
