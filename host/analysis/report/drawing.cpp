#include "report/drawing.hpp"

#include <algorithm>
#include <cmath>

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

}  // namespace

Drawing draw(const Solution& solution, std::string title, std::string subtitle) {
    Drawing drawing{std::move(title), std::move(subtitle), {}, {}};
    solution.owner->draw(solution, {sizeof(jm_canvas), &drawing, add_point, add_line, add_row});
    if (!is_sound(drawing)) {
        solution.owner->instance().domain().error().fault(
            "it drew a point that is not finite, or a line through one that it did not draw");
    }
    return drawing;
}

}  // namespace journeyman
