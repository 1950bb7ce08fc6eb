#include "report/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>

#include "common/text.hpp"
#include "report/numbers.hpp"

namespace journeyman {
namespace {

Drawing& drawing_of(void* state) { return *static_cast<Drawing*>(state); }

void add_point(void* state, double x, double y, jm_text label, std::uint32_t prominent) {
    drawing_of(state).points.push_back({x, y, std::string(jm::view(label)), prominent != 0});
}

void add_line(void* state, const std::uint32_t* points, std::uint64_t count, jm_text title) {
    drawing_of(state).lines.push_back({{points, points + count}, std::string(jm::view(title)), {}});
}

void add_row(void* state, const jm_text* cells, std::uint64_t count) {
    auto& lines = drawing_of(state).lines;
    auto& row = (lines.empty() ? lines.emplace_back() : lines.back()).rows.emplace_back(count);
    std::transform(cells, cells + count, row.begin(), jm::view);
}

bool is_sound(const Drawing& drawing) {
    const auto finite = [](const Drawing::Point& p) { return std::isfinite(p.x + p.y); };
    const auto known = [&](std::uint32_t point) { return point < drawing.points.size(); };
    return std::ranges::all_of(drawing.points, finite) &&
           std::ranges::all_of(drawing.lines, [&](const Drawing::Line& line) {
               return std::ranges::all_of(line.points, known);
           });
}

std::string source_of(const Instance& instance) {
    std::vector<std::string> names = instance.file_names();
    for (std::string& name : names) {
        name = std::filesystem::path(name).filename();
    }
    const std::time_t now = std::time(nullptr);
    std::tm today{};
    localtime_r(&now, &today);
    return fmt::format("From {}, planned on {}-{:02}-{:02}", join(names), today.tm_year + 1900,
                       today.tm_mon + 1, today.tm_mday);
}

}  // namespace

Drawing draw(const Solution& solution, std::string title, std::string subtitle) {
    Drawing drawing{
        std::move(title), std::move(subtitle), source_of(solution.owner->instance()), {}, {}};
    solution.owner->draw(solution, {sizeof(jm_canvas), &drawing, add_point, add_line, add_row});
    if (!is_sound(drawing)) {
        solution.owner->instance().domain().error().fault(
            "it drew a point that is not finite, or a line through one that it did not draw");
    }
    if (drawing.lines.size() > 1 && drawing.lines.front().is_note()) {
        drawing.subtitle = drawing.lines.front().title;
        drawing.lines.erase(drawing.lines.begin());
    }
    return drawing;
}

Json to_json(const Drawing& drawing) {
    Json json;
    json["prominent"] = Json::array();
    for (std::size_t index = 0; index < drawing.points.size(); ++index) {
        const Drawing::Point& point = drawing.points[index];
        if (point.prominent) {
            json["prominent"].push_back(index);
        }
        json["x"].push_back(rounded(point.x, 7));
        json["y"].push_back(rounded(point.y, 7));
        json["labels"].push_back(point.label);
    }
    Json& lines = json["lines"] = Json::array();
    for (const Drawing::Line& line : drawing.lines) {
        if (!line.points.empty()) {
            Json& shown = lines.emplace_back();
            shown["title"] = line.title;
            shown["points"] = line.points;
        }
    }
    return json;
}

}  // namespace journeyman
