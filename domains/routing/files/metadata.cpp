#include "routing/files/metadata.hpp"

#include <fmt/format.h>

#include <cmath>

#include "formats/text.hpp"

namespace routing {
namespace {

std::string with_unit(double number, const std::string& unit) {
    return rounded_text(number) + (unit.empty() ? "" : " ") + unit;
}

}  // namespace

std::string Stops::name(int node) const {
    if (named()) {
        return names[node];
    }
    return node == depot ? "depot" : std::to_string(node);
}

std::string Stops::mention(int customer) const {
    return named() ? "stop " + formats::in_quotes(names[customer]) : "customer " + name(customer);
}

std::string Units::show_distance(double length) const { return with_unit(length, distance); }

std::string Units::show_time(double length) const { return with_unit(length / pace, time); }

std::string Units::show_moment(double length) const {
    return clock ? clock_text(length / pace) : show_time(length);
}

std::string Units::show_load(Load amount) const { return fmt::format("{}", load(amount)); }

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
