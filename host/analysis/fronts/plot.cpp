#include "fronts/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "common/text.hpp"
#include "figures/markup.hpp"
#include "pareto/choice.hpp"

namespace journeyman {
namespace {

constexpr std::size_t most_lines = 400;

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
        return front_.heading(objective_) +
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
        svg_.heading(front_.name, counted(front_.points.size(), "point"));
        if (front_.width() == 2) {
            scatter(Axis(front_, 0, 96, width - 30, 10), Axis(front_, 1, 560, 80, 10), true);
        } else if (front_.width() == 3) {
            for (const std::size_t panel : {0, 1, 2}) {
                const double left = 84 + 294.0 * panel;
                scatter(Axis(front_, panel / 2, left, left + 210, 4),
                        Axis(front_, std::min<std::size_t>(panel + 1, 2), 300, 80, 5), false);
            }
            parallel_axes(400, 720);
        } else {
            parallel_axes(110, 590);
        }
        return svg_.finish(front_.width() == 3 ? 750 : 620);
    }

private:
    static constexpr double width = Svg::width;
    static constexpr const char* title_font = R"(font-size="14")";

    static const char* colour_of(const MarkedPoint& mark) {
        return mark.chosen ? palette::highlight : palette::text;
    }

    std::string tip(std::size_t row) const {
        return (any_chosen(marks_) ? "" : fmt::format("point {}, ", row + 1)) +
               front_.describe(row);
    }

    void grid(const Axis& x, const Axis& y) {
        for (const auto& [pixel, label] : x.ticks()) {
            svg_.line({pixel, y.from()}, {pixel, y.to()}, {palette::grid});
            svg_.text({pixel, y.from() + 17}, "middle", label, palette::faint_text);
        }
        double indent = 0;
        for (const auto& [pixel, label] : y.ticks()) {
            indent = std::max(indent, 20 + 7.5 * label.size());
            svg_.line({x.from(), pixel}, {x.to(), pixel}, {palette::grid});
            svg_.text({x.from() - 7, pixel + 4}, "end", label, palette::faint_text);
        }
        svg_.line({x.from(), y.from()}, {x.to(), y.from()}, {palette::axis});
        svg_.line({x.from(), y.from()}, {x.from(), y.to()}, {palette::axis});
        svg_.text({(x.from() + x.to()) / 2, y.from() + 40}, "middle", x.title(), palette::text,
                  title_font);
        svg_.text({-(y.from() + y.to()) / 2, std::max(x.from() - indent, 14.0)}, "middle",
                  y.title(), palette::text, "font-size=\"14\" transform=\"rotate(-90)\"");
    }

    // Points that fall on one spot are drawn once, which bounds the size of the file.
    void scatter(const Axis& x, const Axis& y, bool labelled) {
        grid(x, y);
        const double radius = std::clamp(
            (labelled ? 40 : 25) / std::sqrt(static_cast<double>(front_.points.size())), 1.4, 4.0);
        std::set<std::pair<long, long>> spots;
        for (std::size_t row = 0; row < front_.points.size(); ++row) {
            const Pixel at{x.pixel(row), y.pixel(row)};
            if (spots.emplace(std::lround(at.x / radius), std::lround(at.y / radius)).second) {
                svg_.circle(at, radius, palette::colour(0), tip(row), R"(fill-opacity="0.8")");
            }
        }
        for (const auto& [row, name, chosen] : marks_) {
            svg_.circle({x.pixel(row), y.pixel(row)}, chosen ? 5 : 7,
                        chosen ? palette::highlight : "none", tip(row),
                        fmt::format(R"(stroke="{}" stroke-width="1.5" pointer-events="all")",
                                    chosen ? "white" : palette::text));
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
        svg_.text({left, y}, "start", mark.label, colour_of(mark));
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
        const auto trace = [&](std::size_t row, Svg::Stroke stroke) {
            std::vector<Pixel> corners(axes.size());
            for (std::size_t k = 0; k < axes.size(); ++k) {
                corners[k] = {x(k), axes[k].pixel(row)};
            }
            svg_.polyline(corners, stroke, tip(row));
        };
        const Rows shown = thin(front_.points, most_lines);
        for (const std::size_t row : shown) {
            trace(row, {palette::colour(0), 1, shown.size() > 50 ? 0.16 : 0.5});
        }
        for (const MarkedPoint& mark : marks_) {
            trace(mark.row, {colour_of(mark), 1.8});
        }
        for (std::size_t k = 0; k < axes.size(); ++k) {
            svg_.line({x(k), top}, {x(k), bottom}, {palette::axis});
            svg_.text({x(k), top - (axes.size() > 5 && k % 2 == 1 ? 30 : 12)}, "middle",
                      axes[k].title(), palette::text, title_font);
            for (const auto& [pixel, tick] : axes[k].ticks()) {
                svg_.line({x(k) - 4, pixel}, {x(k), pixel}, {palette::axis});
                svg_.text({x(k) - 7, pixel + 4}, "end", tick, palette::faint_text);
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
    Svg svg_;
};

}  // namespace

std::string front_svg(const Front& front, const std::vector<MarkedPoint>& marks) {
    return Picture(front, marks).draw();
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
