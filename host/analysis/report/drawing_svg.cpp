#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>
#include <span>

#include "common/text.hpp"
#include "figures/markup.hpp"
#include "report/drawing.hpp"

namespace journeyman {
namespace {

constexpr double margin = 36;
constexpr double close_up_width = 400;
constexpr double title_height = 56;
constexpr double text_height = 18;
constexpr std::size_t most_labels = 60;
constexpr std::size_t few_lines = 24;

using Indices = std::vector<std::uint32_t>;

// Some of a drawing's points, fitted into a picture with their proportions kept.
class Frame {
public:
    Frame(const Drawing& drawing, Indices shown, double top, double width, double tallest)
        : drawing_(drawing),
          width_(width),
          shown_(std::move(shown)),
          radius_(std::clamp(40 / std::sqrt(static_cast<double>(shown_.size())), 0.5, 4.5)) {
        double right = -jm::infinity;
        double bottom = jm::infinity;
        for (const std::uint32_t index : shown_) {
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

    double height() const { return height_; }

    // Where many lines meet in a prominent point, their arcs to it would hide everything else, so
    // they can have `faint_ends`.
    void line(Svg& svg, std::size_t line, bool faint_ends) const {
        const Indices& points = drawing_.lines[line].points;
        std::vector<Pixel> all(points.size());
        std::ranges::transform(points, all.begin(), [&](auto index) { return at(index); });
        std::span<const Pixel> corners = all;
        const Svg::Stroke faint{palette::colour(line), 0.5, 0.3};
        if (faint_ends && corners.size() > 1 && drawing_.points[points.front()].prominent) {
            svg.line(corners[0], corners[1], faint);
            corners = corners.subspan(1);
        }
        if (faint_ends && corners.size() > 1 && drawing_.points[points.back()].prominent) {
            svg.line(corners.end()[-2], corners.back(), faint);
            corners = corners.first(corners.size() - 1);
        }
        svg.polyline(corners, {faint.colour, std::max(0.5, radius_ / 2)},
                     drawing_.lines[line].title);
    }

    // An arrowhead in the middle of each arc that has room for one.
    void arrows(Svg& svg, std::size_t line) const {
        constexpr double shortest_arc = 45;
        const Indices& points = drawing_.lines[line].points;
        for (std::size_t arc = 1; arc < points.size(); ++arc) {
            const Pixel from = at(points[arc - 1]);
            const double across = at(points[arc]).x - from.x;
            const double down = at(points[arc]).y - from.y;
            if (std::hypot(across, down) >= shortest_arc) {
                svg.shape("path",
                          fmt::format("d=\"M6,0 -4,4.5 -4,-4.5z\" fill=\"{}\" "
                                      "transform=\"translate({:.1f} {:.1f}) rotate({:.0f})\"",
                                      palette::colour(line), from.x + across / 2, from.y + down / 2,
                                      std::atan2(down, across) * 180 / std::numbers::pi));
            }
        }
    }

    // Prominent points lie on top of the others.
    void markers(Svg& svg, const std::function<const char*(std::uint32_t)>& colour_of) {
        std::ranges::stable_partition(
            shown_, [&](auto index) { return !drawing_.points[index].prominent; });
        for (const std::uint32_t index : shown_) {
            const auto [x, y] = at(index);
            if (const Drawing::Point& point = drawing_.points[index]; point.prominent) {
                svg.shape("rect",
                          fmt::format(R"(x="{:.1f}" y="{:.1f}" width="14" height="14" )"
                                      R"(stroke="white" stroke-width="2")",
                                      x - 7, y - 7),
                          point.label);
            } else {
                svg.circle({x, y}, radius_, colour_of(index), point.label);
            }
            taken_.push_back({x - radius_, y - radius_, x + radius_, y + radius_});
        }
    }

    // After `markers`. Prominent points have the first choice of room.
    void label_points(Svg& svg) {
        for (const std::uint32_t index : std::views::reverse(shown_)) {
            caption(svg, index, drawing_.points[index].label);
        }
    }

    // Each with its place on the line, and if they are few with its label too.
    void number_points(Svg& svg, std::size_t line) {
        constexpr std::size_t most_named = 12;
        const Indices& points = drawing_.lines[line].points;
        for (std::size_t at = 0; at < points.size() && (at == 0 || points[at] != points[0]); ++at) {
            const std::string number = std::to_string(at);
            if (points.size() > most_named ||
                !caption(svg, points[at], number + ": " + drawing_.points[points[at]].label)) {
                caption(svg, points[at], number);
            }
        }
    }

    // With the start of its title, at its farthest point. The label may cover points, but no text.
    void name_lines(Svg& svg) {
        taken_.clear();
        for (std::size_t line = 0; line < drawing_.lines.size(); ++line) {
            if (const auto& [points, title, rows] = drawing_.lines[line]; !points.empty()) {
                const Pixel start = at(points.front());
                const std::uint32_t farthest = std::ranges::max(points, {}, [&](auto index) {
                    return std::hypot(at(index).x - start.x, at(index).y - start.y);
                });
                caption(svg, farthest, title.substr(0, title.find(':')), palette::colour(line));
            }
        }
    }

private:
    struct Box {
        double left = 0;
        double top = 0;
        double right = 0;
        double bottom = 0;

        bool overlaps(const Box& other) const {
            return left < other.right && other.left < right && top < other.bottom &&
                   other.top < bottom;
        }
    };

    Pixel at(std::uint32_t index) const {
        const Drawing::Point& point = drawing_.points[index];
        return {x_offset_ + (point.x - left_) * scale_, y_offset_ + (upper_ - point.y) * scale_};
    }

    // Puts the label at the first corner of its point where it stays in the picture and covers
    // nothing. With no such corner it is left to the point's tooltip.
    bool caption(Svg& svg, std::uint32_t index, const std::string& label,
                 const char* colour = palette::text) {
        constexpr double gap = 7;
        constexpr double letter_width = 7;
        constexpr double letter_height = 12;
        const double length = letter_width * static_cast<double>(characters_in(label));
        for (const bool below : {false, true}) {
            for (const bool leftwards : {false, true}) {
                const double x = at(index).x + (leftwards ? -gap : gap);
                const double top = at(index).y + (below ? gap : -gap - letter_height);
                const Box box{leftwards ? x - length : x, top, leftwards ? x : x + length,
                              top + letter_height};
                if (box.left >= 0 && box.right <= width_ &&
                    std::ranges::none_of(taken_,
                                         [&](const Box& other) { return box.overlaps(other); })) {
                    taken_.push_back(box);
                    svg.text({x, box.bottom - 1}, leftwards ? "end" : "start", label, colour);
                    return true;
                }
            }
        }
        return false;
    }

    const Drawing& drawing_;
    double width_;
    Indices shown_;
    double radius_;
    std::vector<Box> taken_;
    double left_ = jm::infinity;
    double upper_ = -jm::infinity;
    double scale_ = 1;
    double x_offset_ = 0;
    double y_offset_ = 0;
    double height_ = 0;
};

// Names lines below the picture, and returns the new height.
double add_key(Svg& svg, const Drawing& drawing, double y) {
    const bool keyed = drawing.lines.size() > 1 && drawing.lines.size() <= few_lines;
    for (std::size_t index = 0; index < drawing.lines.size(); ++index) {
        const Drawing::Line& line = drawing.lines[index];
        if (line.points.empty() ? line.is_note() : keyed) {
            if (!line.points.empty()) {
                svg.line({margin, y - 4}, {margin + 18, y - 4}, {palette::colour(index), 4});
            }
            svg.text({margin + (line.points.empty() ? 0 : 26), y}, "start", line.title);
            y += text_height;
        }
    }
    return y;
}

}  // namespace

std::string to_svg(const Drawing& drawing, Key key) {
    Indices all(drawing.points.size());
    std::iota(all.begin(), all.end(), 0);
    Frame frame(drawing, all, key == Key::shown ? title_height : 0, Svg::width,
                Svg::width - 2 * margin);
    Svg svg;
    if (key == Key::shown) {
        svg.heading(drawing.title, drawing.subtitle);
    }
    std::vector<const char*> colours(all.size(), palette::axis);
    for (std::size_t line = 0; line < drawing.lines.size(); ++line) {
        const Indices& points = drawing.lines[line].points;
        if (!points.empty()) {
            frame.line(svg, line, drawing.lines.size() > few_lines);
        }
        if (all.size() <= most_labels) {
            frame.arrows(svg, line);
        }
        for (const std::uint32_t index : points) {
            colours[index] = palette::colour(line);
        }
    }
    frame.markers(svg, [&](auto index) { return colours[index]; });
    if (all.size() <= most_labels) {
        frame.label_points(svg);
    } else if (drawing.lines.size() > 1 && drawing.lines.size() <= most_labels) {
        frame.name_lines(svg);
    }
    const double height =
        key == Key::shown ? add_key(svg, drawing, frame.height()) : frame.height();
    return svg.finish(height);
}

std::string to_svg(const Drawing& drawing, std::size_t line) {
    Indices shown = drawing.lines[line].points;
    std::ranges::sort(shown);
    shown.erase(std::ranges::unique(shown).begin(), shown.end());
    Frame frame(drawing, std::move(shown), 0, close_up_width, 0.7 * close_up_width);
    Svg svg;
    frame.line(svg, line, false);
    frame.arrows(svg, line);
    frame.markers(svg, [&](auto) { return palette::colour(line); });
    if (drawing.lines[line].points.size() <= 2 * most_labels) {
        frame.number_points(svg, line);
    }
    return svg.finish(frame.height(), close_up_width);
}

}  // namespace journeyman
