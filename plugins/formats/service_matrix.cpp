#include "formats/service_matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/json.hpp"
#include "formats/text.hpp"
#include "formats/units.hpp"

namespace formats {
namespace {

using Json = nlohmann::json;

// Null if it is absent. Google's client libraries write `other`, in snake case.
const Json& member(const Json& object, const char* key, const char* other = nullptr) {
    static const Json absent;
    if (const auto found = object.find(key); found != object.end()) {
        return *found;
    }
    return other != nullptr ? member(object, other) : absent;
}

std::string shown(const Json& value) {
    return in_quotes(value.is_string() ? value.get<std::string>() : value.dump());
}

class ServiceReader {
public:
    ServiceReader(jm::File file, jm::Sink warn) : file_(file), warn_(warn) {}

    Roads read() {
        // Google's elements are taken as they come, since each is large as a JSON value.
        const auto keep = [&](int depth, Json::parse_event_t event, const Json& value) {
            const bool element = depth == 1 && event == Json::parse_event_t::object_end;
            if (element) {
                add_element(value);
            }
            return !element;
        };
        const bool list = trim(without_bom(file_.content)).starts_with('[');
        const Json document = list ? parse_json(file_, keep) : parse_json(file_);
        if (!elements_.empty()) {
            return from_elements();
        }
        if (list) {
            return {square(document, "the list", ""), {}};
        }
        check_answer(document);
        return document.contains("rows") ? from_rows(document["rows"]) : from_tables(document);
    }

private:
    struct Element {
        int from = 0;
        int to = 0;
        double distance = jm::infinity;
        double time = jm::infinity;
    };

    void check_answer(const Json& answer) const {
        const Json& code = member(answer, "code", "status");
        const Json& error = member(answer, "error");
        if (!error.is_null() || (code.is_string() && lower(code.get<std::string>()) != "ok")) {
            const Json& told =
                member(error.is_object() ? error : answer, "message", "error_message");
            fail(fmt::format(
                "the service answered with the error {}{}",
                shown(error.is_null()     ? code
                      : error.is_object() ? member(error, "status", "code")
                                          : error),
                told.is_string() ? ": " + shortened(told.get<std::string>(), 200) : ""));
        }
    }

    template <class Place>
    double amount(const Json& value, const Place& place) const {
        // OSRM rounds the way between two places on one spot to a little below zero.
        if (!value.is_number() || value.get<double>() <= -1 ||
            value.get<double>() > max_magnitude) {
            fail(fmt::format("{} is {}, but must be a number from 0 to {}", place(), shown(value),
                             max_magnitude));
        }
        return std::max(value.get<double>(), 0.0);
    }

    void check_size(std::size_t size) const {
        if (size > max_matrix_nodes) {
            fail(fmt::format("the matrix is beyond the limit of {} stops", max_matrix_nodes));
        }
    }
    void check_square(std::size_t rows, std::size_t columns) const {
        check_size(rows);
        if (rows != columns || rows == 0) {
            fail(
                fmt::format("the matrix is not square: it has {} origins and {} destinations; ask "
                            "for the way from every stop to every stop",
                            rows, columns));
        }
    }

    MatrixTable square(const Json& rows, std::string_view what, std::string unit) const {
        if (!rows.is_array() || !std::ranges::all_of(rows, &Json::is_array)) {
            fail(fmt::format("{} is no list of rows of numbers", what));
        }
        check_square(rows.size(), rows.empty() ? 1 : rows.size());
        MatrixTable matrix{
            static_cast<int>(rows.size()), {}, {}, std::move(unit), std::string(file_.name)};
        for (std::size_t from = 0; from < rows.size(); ++from) {
            check_square(rows.size(), rows[from].size());
            for (std::size_t to = 0; to < rows.size(); ++to) {
                const Json& value = rows[from][to];
                const auto place = [&] { return fmt::format("{}[{}][{}]", what, from, to); };
                matrix.weights.push_back(from == to        ? 0
                                         : value.is_null() ? jm::infinity
                                                           : amount(value, place));
            }
        }
        return matrix;
    }

    static std::vector<Waypoint> waypoints(const Json& list) {
        std::vector<Waypoint> found;
        for (const Json& waypoint : list) {
            const Json& location = member(waypoint, "location");
            const Json& moved = member(waypoint, "distance", "snapped_distance");
            if (!location.is_array() || location.size() < 2 || !location[0].is_number() ||
                !location[1].is_number()) {
                return {};
            }
            found.push_back({{location[0].get<double>(), location[1].get<double>()},
                             moved.is_number() ? moved.get<double>() : 0});
        }
        return found;
    }

    Roads from_tables(const Json& answer) const {
        const Json& stated = member(member(member(answer, "metadata"), "query"), "units");
        const auto unit = unit_named(stated.is_string() ? stated.get<std::string>() : "m");
        Roads roads;
        if (const Json& rows = member(answer, "distances"); !rows.is_null()) {
            roads.distances = square(rows, "distances", std::string(unit ? unit->symbol : ""));
        }
        if (const Json& rows = member(answer, "durations"); !rows.is_null()) {
            roads.times = square(rows, "durations", "s");
        }
        if (!roads.distances && !roads.times) {
            fail(
                "this JSON is no matrix: expected the \"durations\" or \"distances\" of OSRM's "
                "table service, or the elements or \"rows\" of Google's");
        }
        const std::vector<Waypoint> sources = waypoints(member(answer, "sources"));
        const std::vector<Waypoint> destinations = waypoints(member(answer, "destinations"));
        const auto same = [](const Waypoint& a, const Waypoint& b) {
            return std::hypot(a.place.x - b.place.x, a.place.y - b.place.y) < 1e-3;
        };
        if (!sources.empty() && !destinations.empty() &&
            !std::ranges::equal(sources, destinations, same)) {
            fail(
                "its sources and destinations differ; ask for the way from every stop to every "
                "stop, in one order");
        }
        for (std::optional<MatrixTable>* matrix : {&roads.distances, &roads.times}) {
            if (*matrix) {
                (*matrix)->from_service = true;
                if (std::ssize(sources) == (*matrix)->size) {
                    (*matrix)->waypoints = sources;
                }
            }
        }
        if (const Json& guessed = member(answer, "fallback_speed_cells"); !guessed.empty()) {
            warn_(
                fmt::format("{}: for {} pairs OSRM found no road, and gave the straight line at "
                            "its fallback_speed",
                            file_.name, guessed.size()));
        }
        return roads;
    }

    Roads from_rows(const Json& rows) {
        for (int from = 0; const Json& row : rows) {
            const Json& elements = member(row, "elements");
            check_square(rows.size(), elements.size());
            for (int to = 0; const Json& given : elements) {
                Element& element = elements_.emplace_back(Element{from, to++});
                const auto place = [&] {
                    return fmt::format("rows[{}].elements[{}]", from, to - 1);
                };
                const Json& status = member(given, "status");
                if (status == "OK") {
                    element.distance = amount(member(member(given, "distance"), "value"), place);
                    element.time = amount(
                        member(member(given, "duration_in_traffic", "duration"), "value"), place);
                } else if (status != "ZERO_RESULTS") {
                    fail(fmt::format("{} has the status {}, so its road is unknown; ask again",
                                     place(), shown(status)));
                }
            }
            ++from;
        }
        has_distances_ = has_times_ = true;
        return from_elements();
    }

    // Members that are zero are left out, as protocol buffers have it.
    void add_element(const Json& given) {
        check_answer(given);
        const auto place = [&] { return fmt::format("element {}", elements_.size() + 1); };
        const auto index = [&](const char* key, const char* other) {
            const Json& value = member(given, key, other);
            indexed_ = indexed_ || !value.is_null();
            const double number = value.is_null() ? 0 : amount(value, place);
            check_size(static_cast<std::size_t>(number) + 1);
            return static_cast<int>(number);
        };
        Element element{index("originIndex", "origin_index"),
                        index("destinationIndex", "destination_index")};
        if (const Json& code = member(member(given, "status"), "code");
            !code.is_null() && code != 0) {
            fail(fmt::format(
                "the element from {} to {} has the error {}, so its road is unknown; "
                "ask again",
                element.from, element.to, shown(member(given["status"], "message", "code"))));
        }
        const Json& condition = member(given, "condition");
        const Json& metres = member(given, "distanceMeters", "distance_meters");
        const Json& duration = member(given, "duration", "staticDuration");
        if (condition != "ROUTE_NOT_FOUND" && condition != 2 &&
            (condition == "ROUTE_EXISTS" || !metres.is_null() || !duration.is_null())) {
            const std::string text = duration.is_string() ? duration.get<std::string>() : "";
            const auto seconds =
                text.ends_with('s') ? to_number(text.substr(0, text.size() - 1)) : std::nullopt;
            element.distance = metres.is_null() ? 0 : amount(metres, place);
            element.time =
                duration.is_null() ? 0 : amount(seconds ? Json(*seconds) : duration, place);
            has_distances_ = has_distances_ || !metres.is_null();
            has_times_ = has_times_ || !duration.is_null();
            if (!partial_ && (element.distance == 0 ? element.time > 60 : duration.is_null())) {
                partial_ = element;
            }
        }
        elements_.push_back(element);
    }

    Roads from_elements() const {
        if (elements_.empty() || (!has_distances_ && !has_times_)) {
            fail("no element has a distance or a duration; ask for distanceMeters and duration");
        }
        if (partial_ && has_distances_ && has_times_) {
            fail(fmt::format("the element from {} to {} lacks its distance or its duration",
                             partial_->from, partial_->to));
        }
        const std::size_t size = std::ranges::max(elements_, {}, &Element::from).from + 1;
        const std::size_t columns = std::ranges::max(elements_, {}, &Element::to).to + 1;
        if (size == 1 && columns == 1 && elements_.size() > 1 && !indexed_) {
            fail(
                "the elements do not say which pairs they are for; ask for originIndex and "
                "destinationIndex");
        }
        check_square(size, columns);
        std::vector<bool> listed(size * size);
        for (const Element& element : elements_) {
            if (listed[element.from * size + element.to]) {
                fail(
                    fmt::format("two elements are from {} to {}; where answers are joined, add "
                                "each request's offsets to its indices",
                                element.from, element.to));
            }
            listed[element.from * size + element.to] = true;
        }
        std::size_t absent = 0;
        for (std::size_t pair = 0; pair < listed.size(); ++pair) {
            absent += !listed[pair] && pair % (size + 1) != 0 ? 1 : 0;
        }
        if (absent > 0) {
            warn_(fmt::format("{}: {} pairs have no element, and so no road", file_.name, absent));
        }
        const auto matrix_of = [&](double Element::* value, const char* unit) {
            MatrixTable matrix{
                static_cast<int>(size),  {},  std::vector<double>(size * size, jm::infinity), unit,
                std::string(file_.name), true};
            for (const Element& element : elements_) {
                matrix.weights[element.from * size + element.to] = element.*value;
            }
            for (std::size_t node = 0; node < size; ++node) {
                matrix.weights[node * size + node] = 0;
            }
            return std::optional(std::move(matrix));
        };
        return {has_distances_ ? matrix_of(&Element::distance, "m") : std::nullopt,
                has_times_ ? matrix_of(&Element::time, "s") : std::nullopt};
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw jm::BadInput(fmt::format("{}: {}", file_.name, cause));
    }

    jm::File file_;
    jm::Sink warn_;
    std::vector<Element> elements_;
    std::optional<Element> partial_;  // The first that has only one of the two.
    bool indexed_ = false;
    bool has_distances_ = false;
    bool has_times_ = false;
};

}  // namespace

bool is_json(jm::File file) {
    std::string_view text = trim(without_bom(file.content));
    // A matrix may have [km] in its corner.
    return text.starts_with('{') || lower(file.name).ends_with(".json") ||
           (text.starts_with('[') && trim(text.substr(1)).find_first_of("[{]") == 0);
}

Roads read_service_matrix(jm::File file, jm::Sink warn) { return ServiceReader(file, warn).read(); }

}  // namespace formats
