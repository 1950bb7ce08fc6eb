#include "tours/files/tour_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "formats/occurrences.hpp"
#include "formats/route_lines.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"
#include "formats/tsplib.hpp"

namespace tour {
namespace {

std::vector<int> read_json(jm::File file, std::string_view text) {
    using nlohmann::json;
    json root;
    try {
        root = json::parse(text);
    } catch (const json::exception& error) {
        throw jm::BadInput(fmt::format("{}: {}", file.name, error.what()));
    }
    const json::json_pointer place(root.contains("tour") ? "/tour" : "/solutions/0/tour");
    if (!root.contains(place) || !root[place].is_array()) {
        throw jm::BadInput(
            fmt::format("{}: found no list named `tour`, by itself or in the first "
                        "of `solutions`",
                        file.name));
    }
    std::vector<int> nodes;
    for (const json& node : root[place]) {
        if (!node.is_number_integer() || node < 1 || node > formats::max_nodes) {
            throw jm::BadInput(fmt::format("{}: item {} of `tour` is no node number from 1 to {}",
                                           file.name, nodes.size() + 1, formats::max_nodes));
        }
        nodes.push_back(node.get<int>());
    }
    return nodes;
}

std::vector<int> read_tsplib(jm::File file) {
    const formats::Tsplib tsplib(file);
    if (tsplib.has("TYPE") && tsplib.word("TYPE") != "TOUR") {
        tsplib.fail("TYPE", fmt::format("TYPE is {}, but a solution has TYPE : TOUR",
                                        formats::in_quotes(tsplib.text("TYPE"))));
    }
    return tsplib.node_list("TOUR_SECTION", formats::max_nodes);
}

// Its customers count from 1 after the first node, which is left out.
std::vector<int> read_route_line(jm::File file, const geometry::Metric& metric, jm::Sink warn) {
    const formats::RouteLines lines(file);
    if (lines.routes.size() != 1) {
        throw jm::BadInput(
            fmt::format("{}: it has {} routes, but a tour is one", file.name, lines.routes.size()));
    }
    std::vector<int> nodes{1};
    for (const int customer : lines.routes.front()) {
        if (customer < 0 || customer >= formats::max_nodes) {
            throw jm::BadInput(
                fmt::format("{}: {} is not a customer's number", file.name, customer));
        }
        if (customer > 0 || nodes.size() > 1) {
            nodes.push_back(customer + 1);
        }
    }
    if (std::ranges::max(nodes) <= metric.size()) {
        formats::warn_of_other_rounding(file.name, lines.cost.value_or(""), lines.routes, false,
                                        metric, warn);
    }
    return nodes;
}

// Numbers shift when rows are added or moved, so labels count first. Empty if they tell nothing.
std::vector<int> nodes_by_label(const formats::Table& table,
                                const std::vector<std::string>& labels) {
    const std::optional<int> column = table.column("label");
    if (!column || std::set(labels.begin(), labels.end()).size() != labels.size() ||
        std::ranges::count(labels, "") > 0) {
        return {};
    }
    const formats::NameIndex index(labels);
    std::vector<int> nodes;
    int unknown = 0;
    for (int row = 0; row < table.rows(); ++row) {
        const auto node = index.find(formats::without_formula_guard(table.text(row, *column)));
        nodes.push_back(node ? *node + 1 : static_cast<int>(labels.size()) + ++unknown);
    }
    return unknown < table.rows() ? nodes : std::vector<int>();
}

std::vector<int> read_table(jm::File file, const std::vector<std::string>& labels) {
    const formats::Table table(
        file, [](std::string_view key) { return key == "node"; },
        "the column `node`, or else a TSPLIB file with a TOUR_SECTION");
    std::vector<int> nodes = nodes_by_label(table, labels);
    if (!nodes.empty()) {
        return nodes;
    }
    const int column = *table.column("node");
    for (int row = 0; row < table.rows(); ++row) {
        const double node = table.number(row, column, 1, formats::max_nodes);
        if (node != std::floor(node)) {
            table.fail(row, column, "a node number must be whole");
        }
        nodes.push_back(static_cast<int>(node));
    }
    return nodes;
}

std::string listing(std::span<const int> nodes) {
    constexpr std::size_t shown = 10;
    if (nodes.size() == 1) {
        return fmt::format("node {} is", nodes.front() + 1);
    }
    return fmt::format(
        "nodes {}{} are", numbered(nodes.first(std::min(shown, nodes.size())), ", "),
        nodes.size() > shown ? fmt::format(" and {} more", nodes.size() - shown) : "");
}

}  // namespace

std::vector<int> read_visits(jm::File file, const std::vector<std::string>& labels,
                             const geometry::Metric& metric, jm::Sink warn) {
    const std::string_view text = formats::trim(formats::undecoded_text(file));
    const bool route_line =
        formats::lower(text.substr(0, 1 << 12)).find("route #") != std::string::npos &&
        text.find(':') < text.find('\n');
    std::vector<int> visits = text.starts_with('{') ? read_json(file, formats::checked_text(file))
                              : formats::looks_like_tsplib(file) ? read_tsplib(file)
                              : route_line ? read_route_line(file, metric, warn)
                                           : read_table(file, labels);
    // People often write the way home too.
    if (visits.size() > 1 && visits.front() == visits.back()) {
        visits.pop_back();
    }
    for (int& node : visits) {
        --node;
    }
    return visits;
}

Faults::Faults(std::span<const int> visits, int size) {
    formats::Occurrences visited(size);
    for (const int node : visits) {
        if (const int times = visited.add(node); times <= 2) {
            (times == 0 ? unknown : times == 1 ? repaired : repeated).push_back(node);
        }
    }
    missing = visited.missing();
    repaired.insert(repaired.end(), missing.begin(), missing.end());
}

std::vector<std::string> Faults::messages() const {
    std::vector<std::string> sentences;
    for (const auto& [nodes, fault] :
         {std::pair{&unknown, "not in the instance"},
          std::pair{&repeated, "visited more than once"}, std::pair{&missing, "not visited"}}) {
        if (!nodes->empty()) {
            sentences.push_back(fmt::format("{} {}", listing(*nodes), fault));
        }
    }
    return sentences;
}

std::string write_tour(const Order& order, std::string_view name, std::span<const double> lengths) {
    return fmt::format(
        "NAME : {}\nCOMMENT : Length {}\nTYPE : TOUR\nDIMENSION : {}\nTOUR_SECTION\n{}\n-1\nEOF\n",
        formats::shortened(name, 200), fmt::join(lengths, ", "), order.size(),
        numbered(order, "\n"));
}

std::string numbered(std::span<const int> nodes, std::string_view separator) {
    std::string text;
    for (const int node : nodes) {
        const fmt::format_int number(node + 1LL);
        text.append(text.empty() ? "" : separator).append(number.data(), number.size());
    }
    return text;
}

}  // namespace tour
