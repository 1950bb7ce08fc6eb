#include "fronts/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "common/text.hpp"
#include "pareto/choice.hpp"

namespace journeyman {
namespace {

constexpr double width = 900;
constexpr std::size_t most_lines = 400;
constexpr const char* point_colour = "#1f6fb2";
constexpr const char* marked_point_colour = "#1f2933";
constexpr const char* chosen_colour = "#e0480b";

// Maps an objective's natural values to pixels, with round ticks.
class Axis {
public:
    Axis(const Front& front, std::size_t objective, double from, double to, int ticks)
        : front_(front), objective_(objective), from_(from), to_(to) {
        const Extent extent(front.points);
        const double sign = front.sign(objective);
        std::tie(low_, high_) =
            std::minmax({sign * extent.low[objective], sign * extent.high[objective]});
        const double magnitude = std::max(std::abs(low_), std::abs(high_));
        const double margin = high_ - low_ > 1e-12 * magnitude + 1e-300
                                  ? (high_ - low_) * 0.04
                                  : std::max(magnitude * 0.01, 1e-6);
        low_ -= margin;
        high_ += margin;
        const double rough = (high_ - low_) / ticks;
        const double power = std::pow(10, std::floor(std::log10(rough)));
        step_ = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    }

    double from() const { return from_; }
    double to() const { return to_; }
    double pixel(std::size_t row) const { return at(front_.natural(row, objective_)); }
    std::string title() const {
        return escape_markup(front_.heading(objective_)) +
               (front_.objectives[objective_].maximised ? ", maximised" : "");
    }

    std::vector<std::pair<double, std::string>> ticks() const {
        std::vector<std::pair<double, std::string>> ticks;
        for (auto count = std::llround(std::ceil(low_ / step_)); count * step_ <= high_; ++count) {
            ticks.emplace_back(at(count * step_), label(count * step_));
        }
        return ticks;
    }

private:
    // Short, as in 2.5M, yet with the digits that tell one tick from the next.
    std::string label(double value) const {
        const auto exponent = [](double number) {
            return static_cast<int>(std::floor(std::log10(number) + 1e-9));
        };
        const int first = exponent(std::max(std::abs(low_), std::abs(high_)));
        const int last = exponent(step_);
        if (first > 11 || first < -4) {
            return fmt::format("{:.{}g}", value, first - last + 1);
        }
        constexpr std::array prefixes{"", "k", "M", "G"};
        const int thousands = first < 5 ? 0 : std::clamp((last + 1) / 3, 0, first / 3);
        return fmt::format("{:.{}f}{}", value / std::pow(1000, thousands),
                           std::max(0, 3 * thousands - last), prefixes[thousands]);
    }

    double at(double value) const {
        return from_ + (value - low_) / (high_ - low_) * (to_ - from_);
    }

    const Front& front_;
    std::size_t objective_;
    double from_;
    double to_;
    double low_ = 0;
    double high_ = 0;
    double step_ = 1;
};

bool any_chosen(const std::vector<MarkedPoint>& marks) {
    return std::ranges::any_of(marks, &MarkedPoint::chosen);
}

class Picture {
public:
    Picture(const Front& front, const std::vector<MarkedPoint>& marks)
        : front_(front), marks_(marks) {}

    std::string draw() {
        double height = 620;
        if (front_.width() == 2) {
            scatter(Axis(front_, 0, 96, width - 30, 10), Axis(front_, 1, 560, 80, 10), true);
        } else if (front_.width() == 3) {
            for (const std::size_t panel : {0, 1, 2}) {
                const double left = 84 + 294.0 * panel;
                scatter(Axis(front_, panel / 2, left, left + 210, 4),
                        Axis(front_, std::min<std::size_t>(panel + 1, 2), 300, 80, 5), false);
            }
            parallel_axes(400, 720);
            height = 750;
        } else {
            parallel_axes(110, 590);
        }
        return fmt::format(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {0} {1}\" width=\"{0}\" "
            "height=\"{1}\" font-family=\"system-ui, sans-serif\" font-size=\"12\" "
            "fill=\"#1f2933\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
            "<text x=\"30\" y=\"32\" font-size=\"20\" font-weight=\"600\">{2}</text>\n"
            "<text x=\"30\" y=\"53\" font-size=\"14\" fill=\"#616e7c\">{3} point{4}</text>\n"
            "{5}</svg>\n",
            width, height, escape_markup(front_.name), grouped(front_.points.size()),
            front_.points.size() == 1 ? "" : "s", body_);
    }

private:
    std::string tip(std::size_t row) const {
        return fmt::format("<title>{}{}</title>",
                           any_chosen(marks_) ? "" : fmt::format("point {}, ", row + 1),
                           escape_markup(front_.describe(row)));
    }

    void line(double x1, double y1, double x2, double y2, const char* colour) {
        body_ += fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\"/>\n", x1, y1,
                             x2, y2, colour);
    }

    // The white edge keeps it legible above points and lines.
    void text(double x, double y, const char* anchor, const std::string& markup,
              const std::string& attributes = "") {
        body_ += fmt::format(
            "<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" stroke=\"white\" "
            "stroke-width=\"3\" paint-order=\"stroke\" {}>{}</text>\n",
            x, y, anchor, attributes, markup);
    }

    void grid(const Axis& x, const Axis& y) {
        for (const auto& [pixel, label] : x.ticks()) {
            line(pixel, y.from(), pixel, y.to(), "#e4e7eb");
            text(pixel, y.from() + 17, "middle", label, "fill=\"#616e7c\"");
        }
        double indent = 0;
        for (const auto& [pixel, label] : y.ticks()) {
            indent = std::max(indent, 20 + 7.5 * label.size());
            line(x.from(), pixel, x.to(), pixel, "#e4e7eb");
            text(x.from() - 7, pixel + 4, "end", label, "fill=\"#616e7c\"");
        }
        line(x.from(), y.from(), x.to(), y.from(), "#7b8794");
        line(x.from(), y.from(), x.from(), y.to(), "#7b8794");
        text((x.from() + x.to()) / 2, y.from() + 40, "middle", x.title(), "font-size=\"14\"");
        text(-(y.from() + y.to()) / 2, std::max(x.from() - indent, 14.0), "middle", y.title(),
             "font-size=\"14\" transform=\"rotate(-90)\"");
    }

    // Points that fall on one spot are drawn once, which bounds the size of the file.
    void scatter(const Axis& x, const Axis& y, bool labelled) {
        grid(x, y);
        const double radius = std::clamp(
            (labelled ? 40 : 25) / std::sqrt(static_cast<double>(front_.points.size())), 1.4, 4.0);
        std::set<std::pair<long, long>> spots;
        body_ += fmt::format("<g fill=\"{}\" fill-opacity=\"0.8\">\n", point_colour);
        for (std::size_t row = 0; row < front_.points.size(); ++row) {
            if (spots
                    .emplace(std::lround(x.pixel(row) / radius), std::lround(y.pixel(row) / radius))
                    .second) {
                body_ +=
                    fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\">{}</circle>\n",
                                x.pixel(row), y.pixel(row), radius, tip(row));
            }
        }
        body_ += "</g>\n";
        for (const MarkedPoint& mark : marks_) {
            body_ += fmt::format(
                "<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\" fill=\"{}\" stroke=\"{}\" "
                "stroke-width=\"1.5\">{}</circle>\n",
                x.pixel(mark.row), y.pixel(mark.row), mark.chosen ? 5 : 7,
                mark.chosen ? chosen_colour : "none", mark.chosen ? "white" : marked_point_colour,
                tip(mark.row));
        }
        for (std::size_t index = 0; labelled && index < marks_.size(); ++index) {
            label(marks_[index], x.pixel(marks_[index].row) + 10, y.pixel(marks_[index].row) - 9);
        }
    }

    // Stays inside the picture, and moves up until it is clear of the earlier labels.
    void label(const MarkedPoint& mark, double x, double y) {
        constexpr double line_height = 14;
        const double length = 7.0 * mark.label.size();
        const double left = std::min(x, width - 8 - length);
        const auto overlaps = [&](const Box& box) {
            return left < box.right && left + length > box.left &&
                   std::abs(y - box.y) < line_height;
        };
        while (std::ranges::any_of(labels_, overlaps)) {
            y -= line_height / 2;
        }
        labels_.push_back({left, left + length, y});
        text(left, y, "start", escape_markup(mark.label),
             fmt::format("fill=\"{}\"", mark.chosen ? chosen_colour : marked_point_colour));
    }

    void parallel_axes(double top, double bottom) {
        const double left = 90;
        const double right = width - 150;
        const auto x = [&](std::size_t k) {
            return left + (right - left) * k / (front_.width() - 1);
        };
        std::vector<Axis> axes;
        axes.reserve(front_.width());
        for (std::size_t k = 0; k < front_.width(); ++k) {
            axes.emplace_back(front_, k, bottom, top, 7);
        }
        const auto trace = [&](std::size_t row, const char* colour, double stroke, double opacity) {
            std::string corners;
            for (std::size_t k = 0; k < axes.size(); ++k) {
                corners += fmt::format("{:.1f},{:.1f} ", x(k), axes[k].pixel(row));
            }
            body_ += fmt::format(
                "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" "
                "stroke-opacity=\"{}\">{}</polyline>\n",
                corners, colour, stroke, opacity, tip(row));
        };
        const Rows shown = thin(front_.points, most_lines);
        for (const std::size_t row : shown) {
            trace(row, point_colour, 1, shown.size() > 50 ? 0.16 : 0.5);
        }
        for (const MarkedPoint& mark : marks_) {
            trace(mark.row, mark.chosen ? chosen_colour : marked_point_colour, 1.8, 1);
        }
        for (std::size_t k = 0; k < axes.size(); ++k) {
            line(x(k), top, x(k), bottom, "#7b8794");
            text(x(k), top - (axes.size() > 5 && k % 2 == 1 ? 30 : 12), "middle", axes[k].title(),
                 "font-size=\"14\"");
            for (const auto& [pixel, tick] : axes[k].ticks()) {
                line(x(k) - 4, pixel, x(k), pixel, "#7b8794");
                text(x(k) - 7, pixel + 4, "end", tick, "fill=\"#3e4c59\"");
            }
        }
        for (const MarkedPoint& mark : marks_) {
            label(mark, right + 8, axes.back().pixel(mark.row) + 4);
        }
    }

    struct Box {
        double left;
        double right;
        double y;
    };

    const Front& front_;
    const std::vector<MarkedPoint>& marks_;
    std::vector<Box> labels_;
    std::string body_;
};

constexpr std::string_view style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1f2933; max-width: 900px; margin: 2em auto; padding: 0 1em }
svg { display: block; max-width: 100%; height: auto }
circle:hover, polyline[stroke-opacity]:hover { stroke: #e0480b; stroke-width: 3; stroke-opacity: 1 }
table { border-collapse: collapse; width: 100%; margin: 1em 0; font-variant-numeric: tabular-nums }
th, td { text-align: right; padding: .3em .6em; border-bottom: 1px solid #e4e7eb }
th:first-child, td:first-child { text-align: left }
div { display: grid; grid-template-columns: repeat(auto-fill, minmax(24em, 1fr)); gap: 1em }
)";

}  // namespace

std::string front_svg(const Front& front, const std::vector<MarkedPoint>& marks) {
    return Picture(front, marks).draw();
}

std::string front_page(const Front& front, const std::vector<MarkedPoint>& marks,
                       const std::vector<std::string>& pictures) {
    std::string rows;
    for (const std::vector<std::string>& row : marked_point_table(front, marks)) {
        const char* tag = rows.empty() ? "th" : "td";
        rows += "<tr>";
        for (const std::string& cell : row) {
            rows += fmt::format("<{0}>{1}</{0}>", tag, escape_markup(cell));
        }
        rows += "</tr>\n";
    }
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n"
        "<style>{}</style>\n{}<p>Rest the pointer on a point to see its values.</p>\n"
        "<table>\n{}</table>\n<div>\n{}</div>\n</html>\n",
        escape_markup(front.name), style, front_svg(front, marks), rows, join(pictures, ""));
}

std::vector<std::vector<std::string>> marked_point_table(const Front& front,
                                                         const std::vector<MarkedPoint>& marks) {
    std::vector<std::vector<std::string>> table{{"", "point"}};
    for (std::size_t k = 0; k < front.width(); ++k) {
        table.front().push_back(front.heading(k));
    }
    for (const MarkedPoint& mark : marks) {
        table.push_back({mark.label, std::to_string(mark.row + 1)});
        for (std::size_t k = 0; k < front.width(); ++k) {
            table.back().push_back(readable(front.natural(mark.row, k)));
        }
    }
    if (any_chosen(marks)) {
        for (std::vector<std::string>& row : table) {
            row.erase(row.begin() + 1);
        }
    }
    return table;
}

}  // namespace journeyman
