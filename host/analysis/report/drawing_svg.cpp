#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>

#include "common/text.hpp"
#include "report/drawing.hpp"

namespace journeyman {
namespace {

constexpr double width = 900;
constexpr double margin = 36;
constexpr double title_height = 56;
constexpr double text_height = 18;
constexpr std::size_t most_labels = 60;
constexpr std::size_t few_lines = 24;

using Indices = std::vector<std::uint32_t>;

// Fits some of a drawing's points into a picture, keeping their proportions.
class Frame {
public:
    Frame(const Drawing& drawing, const Indices& shown, double top, double tallest) {
        double right = -jm::infinity;
        double bottom = jm::infinity;
        for (const std::uint32_t index : shown) {
            const Drawing::Point& point = drawing.points[index];
            left_ = std::min(left_, point.x);
            right = std::max(right, point.x);
            bottom = std::min(bottom, point.y);
            upper_ = std::max(upper_, point.y);
        }
        const double per_pixel =
            std::max((right - left_) / (width - 2 * margin), (upper_ - bottom) / tallest);
        scale_ = per_pixel > 0 ? 1 / per_pixel : 1;
        x_offset_ = (width - (right - left_) * scale_) / 2;
        y_offset_ = top + margin;
        height_ = y_offset_ + (upper_ - bottom) * scale_ + margin;
    }

    double x(const Drawing::Point& point) const { return x_offset_ + (point.x - left_) * scale_; }
    double y(const Drawing::Point& point) const { return y_offset_ + (upper_ - point.y) * scale_; }
    double height() const { return height_; }

    std::string opening(double footer = 0) const {
        return fmt::format(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {0} {1:.0f}\" width=\"{0}\" "
            "height=\"{1:.0f}\" font-family=\"system-ui, sans-serif\" font-size=\"12\" "
            "fill=\"#1f2933\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
            width, std::ceil(height_ + footer));
    }

private:
    double left_ = jm::infinity;
    double upper_ = -jm::infinity;
    double scale_ = 1;
    double x_offset_ = 0;
    double y_offset_ = 0;
    double height_ = 0;
};

double dot_radius(std::size_t points) {
    return std::clamp(40 / std::sqrt(static_cast<double>(points)), 0.5, 4.5);
}

std::string coordinates(const Drawing& drawing, std::span<const std::uint32_t> points,
                        const Frame& frame) {
    std::string text;
    for (const std::uint32_t index : points) {
        const Drawing::Point& point = drawing.points[index];
        text += fmt::format("{:.1f},{:.1f} ", frame.x(point), frame.y(point));
    }
    return text;
}

std::string polyline(const Drawing& drawing, std::size_t line,
                     std::span<const std::uint32_t> points, const Frame& frame, double radius) {
    return fmt::format(
        "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{:.1f}\" "
        "stroke-linejoin=\"round\"><title>{}</title></polyline>\n",
        coordinates(drawing, points, frame), line_colour(line), std::max(0.5, radius / 2),
        escape_markup(drawing.lines[line].title));
}

// Where many lines meet in a prominent point, their legs to it would hide everything else.
std::string with_faint_ends(const Drawing& drawing, std::size_t line, const Frame& frame,
                            double radius) {
    std::span<const std::uint32_t> points = drawing.lines[line].points;
    std::string ends;
    if (points.size() > 1 && drawing.points[points.front()].prominent) {
        ends += "M" + coordinates(drawing, points.first(2), frame);
        points = points.subspan(1);
    }
    if (points.size() > 1 && drawing.points[points.back()].prominent) {
        ends += "M" + coordinates(drawing, points.last(2), frame);
        points = points.first(points.size() - 1);
    }
    return fmt::format(
               "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"0.5\" "
               "opacity=\"0.3\"/>\n",
               ends, line_colour(line)) +
           polyline(drawing, line, points, frame, radius);
}

// An arrowhead in the middle of each leg that has room for one.
std::string arrows(const Drawing& drawing, std::size_t line, const Frame& frame) {
    constexpr double shortest_leg = 45;
    const Indices& points = drawing.lines[line].points;
    std::string svg;
    for (std::size_t leg = 1; leg < points.size(); ++leg) {
        const Drawing::Point& from = drawing.points[points[leg - 1]];
        const Drawing::Point& to = drawing.points[points[leg]];
        const double across = frame.x(to) - frame.x(from);
        const double down = frame.y(to) - frame.y(from);
        if (std::hypot(across, down) >= shortest_leg) {
            svg += fmt::format(
                "<path d=\"M6,0 -4,4.5 -4,-4.5z\" fill=\"{}\" "
                "transform=\"translate({:.1f} {:.1f}) rotate({:.0f})\"/>\n",
                line_colour(line), frame.x(from) + across / 2, frame.y(from) + down / 2,
                std::atan2(down, across) * 180 / std::numbers::pi);
        }
    }
    return svg;
}

std::string marker(const Drawing::Point& point, const Frame& frame, double radius,
                   const std::string& colour) {
    const std::string label = escape_markup(point.label);
    if (point.prominent) {
        return fmt::format(
            "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"14\" height=\"14\" "
            "stroke=\"white\" stroke-width=\"2\"><title>{}</title></rect>\n",
            frame.x(point) - 7, frame.y(point) - 7, label);
    }
    return fmt::format(
        "<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\" fill=\"{}\"><title>{}</title></circle>\n",
        frame.x(point), frame.y(point), radius, colour, label);
}

struct Box {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    bool overlaps(const Box& other) const {
        return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
    }
};

// Puts the label at the first corner of its point where it stays in the picture and covers
// nothing. With no such corner it is left to the point's tooltip.
std::string caption(const Drawing::Point& point, const Frame& frame, std::vector<Box>& taken) {
    constexpr double gap = 7;
    constexpr double letter_width = 7;
    constexpr double letter_height = 12;
    const auto letters =
        std::ranges::count_if(point.label, [](char c) { return (c & 0xC0) != 0x80; });
    const double length = letter_width * static_cast<double>(letters);
    for (const bool below : {false, true}) {
        for (const bool leftwards : {false, true}) {
            const double x = frame.x(point) + (leftwards ? -gap : gap);
            const double top = frame.y(point) + (below ? gap : -gap - letter_height);
            const Box box{leftwards ? x - length : x, top, leftwards ? x : x + length,
                          top + letter_height};
            if (box.left >= 0 && box.right <= width &&
                std::ranges::none_of(taken,
                                     [&](const Box& other) { return box.overlaps(other); })) {
                taken.push_back(box);
                return fmt::format(
                    "<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" stroke=\"white\" "
                    "stroke-width=\"3\" paint-order=\"stroke\">{}</text>\n",
                    x, box.bottom - 1, leftwards ? "end" : "start", escape_markup(point.label));
            }
        }
    }
    return "";
}

// Prominent points lie on top of the others, and have the first choice of room for a label.
template <class ColourOf>
std::string markers(const Drawing& drawing, Indices shown, const Frame& frame, ColourOf colour_of) {
    std::ranges::stable_partition(shown,
                                  [&](auto index) { return !drawing.points[index].prominent; });
    const double radius = dot_radius(shown.size());
    std::string svg;
    std::vector<Box> taken;
    for (const std::uint32_t index : shown) {
        const Drawing::Point& point = drawing.points[index];
        svg += marker(point, frame, radius, colour_of(index));
        taken.push_back({frame.x(point) - radius, frame.y(point) - radius, frame.x(point) + radius,
                         frame.y(point) + radius});
    }
    for (auto index = shown.rbegin(); index != shown.rend() && shown.size() <= most_labels;
         ++index) {
        svg += caption(drawing.points[*index], frame, taken);
    }
    return svg;
}

// The lines that are named below the picture. One with neither points nor a table is a note.
std::vector<std::size_t> listed_lines(const Drawing& drawing, bool with_key) {
    const bool keyed = with_key && drawing.lines.size() > 1 && drawing.lines.size() <= few_lines;
    std::vector<std::size_t> listed;
    for (std::size_t index = 0; index < drawing.lines.size(); ++index) {
        const Drawing::Line& line = drawing.lines[index];
        if (line.points.empty() ? line.rows.empty() : keyed) {
            listed.push_back(index);
        }
    }
    return listed;
}

std::string footer(const Drawing& drawing, const std::vector<std::size_t>& listed, double y) {
    std::string svg;
    for (const std::size_t index : listed) {
        const Drawing::Line& line = drawing.lines[index];
        if (!line.points.empty()) {
            svg += fmt::format("<path d=\"M{},{:.1f}h18\" stroke=\"{}\" stroke-width=\"4\"/>",
                               margin, y - 4, line_colour(index));
        }
        svg += fmt::format("<text x=\"{}\" y=\"{:.1f}\">{}</text>\n",
                           margin + (line.points.empty() ? 0 : 26), y, escape_markup(line.title));
        y += text_height;
    }
    return svg;
}

}  // namespace

std::string line_colour(std::size_t line) {
    constexpr const char* palette[]{"#1f6fb2", "#e07b00", "#1b9e62", "#d1333f",
                                    "#7d55c7", "#8a5a2b", "#d6549b", "#0f9fb5",
                                    "#8d9a12", "#5b6770", "#17376e", "#c9a100"};
    return palette[line % std::size(palette)];
}

std::string to_svg(const Drawing& drawing, Key key) {
    Indices all(drawing.points.size());
    std::iota(all.begin(), all.end(), 0);
    const Frame frame(drawing, all, title_height, width - 2 * margin);
    const std::vector<std::size_t> listed = listed_lines(drawing, key == Key::shown);
    std::string svg = frame.opening(text_height * static_cast<double>(listed.size()));
    svg += fmt::format(
        "<text x=\"{0}\" y=\"32\" font-size=\"20\" font-weight=\"600\">{1}</text>\n"
        "<text x=\"{0}\" y=\"53\" font-size=\"14\" fill=\"#616e7c\">{2}</text>\n",
        margin, escape_markup(drawing.title), escape_markup(drawing.subtitle));
    const double radius = dot_radius(all.size());
    std::vector<std::string> colours(all.size(), "#9aa5b1");
    for (std::size_t line = 0; line < drawing.lines.size(); ++line) {
        const Indices& points = drawing.lines[line].points;
        if (points.empty()) {
            continue;
        }
        svg += drawing.lines.size() > few_lines ? with_faint_ends(drawing, line, frame, radius)
                                                : polyline(drawing, line, points, frame, radius);
        svg += all.size() <= most_labels ? arrows(drawing, line, frame) : "";
        for (const std::uint32_t index : points) {
            colours[index] = line_colour(line);
        }
    }
    return svg + markers(drawing, all, frame, [&](auto index) { return colours[index]; }) +
           footer(drawing, listed, frame.height()) + "</svg>\n";
}

std::string to_svg(const Drawing& drawing, std::size_t line) {
    const Indices& points = drawing.lines[line].points;
    Indices shown = points;
    std::ranges::sort(shown);
    shown.erase(std::ranges::unique(shown).begin(), shown.end());
    const Frame frame(drawing, shown, 0, width / 3);
    return frame.opening() + polyline(drawing, line, points, frame, dot_radius(shown.size())) +
           arrows(drawing, line, frame) +
           markers(drawing, shown, frame, [&](auto) { return line_colour(line); }) + "</svg>\n";
}

}  // namespace journeyman
