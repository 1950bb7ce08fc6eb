#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/json.hpp"
#include "search/context.hpp"

namespace journeyman {

// What a domain has put on its canvas.
struct Drawing {
    struct Point {
        double x = 0;
        double y = 0;
        std::string label;
        bool prominent = false;
    };
    struct Line {
        bool is_note() const { return points.empty() && rows.empty(); }

        std::vector<std::uint32_t> points;
        std::string title;
        std::vector<std::vector<std::string>> rows;  // The first is the heading.
    };

    std::string title;
    std::string subtitle;
    std::string source;  // The input's names, and today's date.
    std::vector<Point> points;
    std::vector<Line> lines;
};

// The solution's domain must have a drawing table. A note that it draws before all other lines
// replaces the subtitle.
Drawing draw(const Solution& solution, std::string title, std::string subtitle);

// For the pages' scripts, without the tables.
Json to_json(const Drawing& drawing);

// Whether the picture has its heading, its notes and, if they are few, the lines' titles.
enum class Key { shown, hidden };

// All of the drawing, or one line close up with its points numbered, at the width of a phone.
std::string to_svg(const Drawing& drawing, Key key = Key::shown);
std::string to_svg(const Drawing& drawing, std::size_t line);

// A page with the whole picture, then a printable sheet for each line that has a table. `more` is
// the markup of a further picture.
std::string to_page(const Drawing& drawing, std::string_view more = "");

}  // namespace journeyman
