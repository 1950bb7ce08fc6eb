// Fronts as the object that `solve --json` prints. Each solution may carry its `file` too, so that
// one can be taken out later without the instance.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/errors.hpp"
#include "common/json.hpp"
#include "formats/json_depth.hpp"
#include "fronts/formats.hpp"

namespace journeyman {
namespace {

// Takes each solution out of the document as it is parsed, since a tree of them all would need
// many times the file's size.
class JsonReader {
public:
    JsonReader(std::string_view file, Keep keep) : file_(file), keep_(keep) {}

    Front read(std::string_view text) {
        try {
            Json head = parse_json(text, [this](int depth, Json::parse_event_t event, Json& json) {
                return visit(depth, event, json);
            });
            if (points_.empty()) {
                fail("it has no 'solutions' with 'objectives', such as 'solve --json' prints");
            }
            describe(head);
        } catch (const Json::exception& error) {
            const std::string_view cause = error.what();
            fail(fmt::format("{:.200}", cause.substr(cause.find("] ") + 2)));
        }
        for (std::size_t row = 0; row < points_.size(); ++row) {
            front_.add_natural(points_[row]);
        }
        front_.details = row_texts(std::move(details_));
        if (files_.size() == points_.size()) {
            front_.files = row_texts(std::move(files_));
        }
        return std::move(front_);
    }

private:
    bool visit(int depth, Json::parse_event_t event, Json& json) {
        using enum Json::parse_event_t;
        if (depth > formats::max_json_depth) {
            fail(fmt::format("it is nested more than {} deep", formats::max_json_depth));
        }
        if (depth == 1 && event == key) {
            in_solutions_ = json == "solutions";
        }
        if (!in_solutions_ || depth != 2 || event == object_start) {
            return true;
        }
        if (event != object_end) {
            fail("'solutions' must be a list of objects");
        }
        take(json);
        return false;
    }

    void take(Json& solution) {
        const Json& values = solution["objectives"];
        const auto sound = [](const Json& value) {
            return value.is_number() && std::abs(value.get<double>()) <= max_objective_magnitude;
        };
        if (!values.is_array() || !std::ranges::all_of(values, sound) || values.size() < 2 ||
            values.size() > jm::max_objectives) {
            fail(fmt::format("solution {}: 'objectives' must list from 2 to {} numbers within {}",
                             points_.size() + 1, jm::max_objectives, max_objective_magnitude));
        }
        if (points_.empty()) {
            points_ = Points(values.size());
        }
        if (values.size() != points_.objectives()) {
            fail(fmt::format("solution {} has {} objectives, and the first has {}",
                             points_.size() + 1, values.size(), points_.objectives()));
        }
        if (!solution.value("feasible", true)) {
            fail(fmt::format("solution {} is not feasible", points_.size() + 1));
        }
        points_.add(solution["objectives"].get<std::vector<double>>());
        if (keep_ == Keep::solutions) {
            if (solution.contains("file")) {
                files_.push_back(solution["file"].get<std::string>());
            }
            for (const char* key : {"objectives", "feasible", "file"}) {
                solution.erase(key);
            }
            details_.push_back(to_text(solution));
        }
    }

    void describe(Json& head) {
        const Json infos = head.value("objective_info", Json::array());
        for (std::size_t k = 0; k < points_.objectives(); ++k) {
            const Json info = k < infos.size() ? infos.at(k) : Json::object();
            front_.objectives.push_back({info.value("name", fmt::format("objective {}", k + 1)),
                                         info.value("unit", ""), info.value("sense", "") == "max"});
        }
        front_.file_format = head.value("file_format", "");
        if (head.contains("input") && keep_ == Keep::solutions) {
            front_.input = to_text(head["input"]);
        }
        head.erase("input");
        head.erase("solutions");
        front_.origin = to_text(head);
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw BadInput(fmt::format("{}: {}", file_, cause));
    }

    std::string_view file_;
    Keep keep_;
    bool in_solutions_ = false;
    Points points_;  // In their natural sign.
    std::vector<std::string> details_;
    std::vector<std::string> files_;
    Front front_;
};

std::string solution_json(const Front& front, std::size_t row) {
    Json solution{{"objectives", Json::array()}, {"feasible", true}};
    for (std::size_t k = 0; k < front.width(); ++k) {
        solution["objectives"].push_back(front.natural(row, k));
    }
    if (front.files) {
        solution["file"] = front.files(row);
    }
    const std::string details = front.details ? front.details(row) : "";
    // A spreadsheet's cell may hold anything.
    const bool object = details.starts_with('{') && is_json(details);
    if (!object && !details.empty()) {
        solution["solution"] = details;
    }
    std::string text = to_text(solution);
    if (object && details.find('"') != std::string::npos) {
        text.back() = ',';
        text += details.substr(1);
    }
    return text;
}

}  // namespace

Front read_front_json(std::string_view file, std::string_view text, Keep keep) {
    return JsonReader(file, keep).read(text);
}

void write_front_json(const Front& front, const Append& append) {
    Json head = front.origin.empty() ? Json::object() : parse_json(front.origin);
    head.erase("solutions");
    head["objective_info"] = Json::array();
    for (const ObjectiveInfo& info : front.objectives) {
        head["objective_info"].push_back(
            {{"name", info.name}, {"unit", info.unit}, {"sense", info.maximised ? "max" : "min"}});
    }
    if (!front.columns.empty()) {
        head["columns"] = front.columns;
        head["unused_columns"] = front.unused_columns;
    }
    if (front.files) {
        head["file_format"] = front.file_format;
    }
    std::string text = to_text(head);
    text.back() = ',';
    append(text + "\"solutions\":[");
    for (std::size_t row = 0; row < front.points.size(); ++row) {
        append((row > 0 ? ",\n" : "\n") + solution_json(front, row));
    }
    append(front.input.empty() ? "\n]}\n" : "\n],\"input\":" + front.input + "}\n");
}

}  // namespace journeyman
