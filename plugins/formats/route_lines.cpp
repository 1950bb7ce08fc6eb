#include "formats/route_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/rounding.hpp"
#include "formats/text.hpp"

namespace formats {

RouteLines::RouteLines(jm::File file) {
    std::size_t number = 1;
    for (std::string_view text = undecoded_text(file); !text.empty(); ++number) {
        std::string_view line = trim(take_line(text));
        const std::string opening = lower(line.substr(0, line.find_first_of(" \t:#=")));
        if (line.starts_with('#')) {
            comments.push_back(line);
        } else if (opening == "cost") {
            line.remove_prefix(std::min(line.find_first_not_of(" \t:=", 4), line.size()));
            cost = take_token(line);
        } else if (opening == "route") {
            const std::size_t colon = line.find(':');
            if (colon == std::string_view::npos) {
                throw jm::BadInput(file.name, number, "expected a colon after the route's number");
            }
            labels.push_back(line.substr(0, colon));
            line.remove_prefix(colon + 1);
            std::vector<int>& route = routes.emplace_back();
            for (std::string_view token; !(token = take_token(line)).empty();) {
                const std::optional<int> customer = to_integer(token);
                if (!customer) {
                    throw jm::BadInput(file.name, number,
                                       in_quotes(token) + " is not a customer's number");
                }
                route.push_back(*customer);
            }
        } else if (!line.empty() && is_digit(line.front())) {
            throw jm::BadInput(file.name, number, "expected 'Route #1:' before " + in_quotes(line));
        }
    }
}

void warn_of_other_rounding(std::string_view file_name, std::string_view cost,
                            const std::vector<std::vector<int>>& routes, bool open,
                            const geometry::Metric& metric, jm::Sink warn) {
    using geometry::Rounding;
    const std::optional<double> stated = to_number(cost);
    if (!stated || !rounding_applies(metric)) {
        return;
    }
    const auto length = [&](Rounding rounding) {
        const geometry::Metric other = with_rounding(metric, rounding);
        double sum = 0;
        for (const std::vector<int>& route : routes) {
            int from = 0;
            for (const int to : route) {
                sum += other(from, to);
                from = to;
            }
            sum += open ? 0 : other(from, 0);
        }
        return sum;
    };
    const std::size_t point = cost.find('.');
    const double decimals = point == std::string_view::npos ? 0.0 : cost.size() - point - 1.0;
    const double tolerance = 0.51 * std::pow(10, -decimals) + 1e-9 * *stated;
    const auto error = [&](Rounding rounding) { return std::abs(length(rounding) - *stated); };
    const Rounding best = std::ranges::min(
        {Rounding::nearest, Rounding::none, Rounding::dimacs, Rounding::up, Rounding::down}, {},
        error);
    if (error(best) <= tolerance && error(metric.rounding()) > tolerance) {
        warn(fmt::format(
            "{}: its Cost of {} agrees with --set rounding={}; under rounding={}, which is in "
            "force, the distance is {:.10g}",
            file_name, cost, name_of(best), name_of(metric.rounding()), length(metric.rounding())));
    }
}

}  // namespace formats
