#pragma once

#include <cstdint>
#include <string>
#include <vector>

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
        std::vector<std::uint32_t> points;
        std::string title;
        std::vector<std::vector<std::string>> rows;  // The first is the heading.
    };

    std::string title;
    std::string subtitle;
    std::vector<Point> points;
    std::vector<Line> lines;
};

// The solution's domain must have a drawing table.
Drawing draw(const Solution& solution, std::string title, std::string subtitle);

// Whether the lines' titles stand below the picture, if they are few.
enum class Key { shown, hidden };

// All of the drawing, or one line close up with its points labelled.
std::string to_svg(const Drawing& drawing, Key key = Key::shown);
std::string to_svg(const Drawing& drawing, std::size_t line);

// A page with the whole picture, then a printable sheet for each line that has a table.
std::string to_page(const Drawing& drawing);

}  // namespace journeyman
