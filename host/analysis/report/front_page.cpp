#include "report/front_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "figures/markup.hpp"
#include "fronts/plot.hpp"
#include "pareto/choice.hpp"
#include "report/page.hpp"

namespace journeyman {
namespace {

constexpr std::size_t bytes_for_solutions = 20'000'000;
constexpr std::size_t most_points_on_page = 5'000;

class PointWriter {
public:
    PointWriter(const Front& front, const FrontSolutions& solutions, std::size_t first)
        : front_(front), solutions_(solutions) {
        if (solutions.draw) {
            map_ = to_json(solutions.draw(first));
        }
    }

    // What the points' drawings have unless they say otherwise.
    const Json& map() const { return map_; }

    // A brief one has only the domain's own format.
    Json point(std::size_t row, bool brief) const {
        Json json{{"number", row + 1}, {"values", front_.natural_point(row)}};
        for (const std::string& format : solutions_.formats) {
            if (!brief || &format == &solutions_.formats.front()) {
                json["files"][format] = solutions_.write(row, format);
            }
        }
        if (solutions_.draw) {
            Drawing drawing = solutions_.draw(row);
            json["map"] = to_json(drawing);
            for (const auto& shared : map_.items()) {
                if (json["map"].value(shared.key(), Json()) == shared.value()) {
                    json["map"].erase(shared.key());
                }
            }
            if (!brief) {
                json["files"]["html"] = solution_page(front_, row, std::move(drawing));
            }
        }
        return json;
    }

private:
    const Front& front_;
    const FrontSolutions& solutions_;
    Json map_;
};

}  // namespace

std::string solution_page(const Front& front, std::size_t row, Drawing drawing,
                          std::string_view more) {
    drawing.subtitle += (drawing.subtitle.empty() ? "" : "; ") + front.describe(row);
    return to_page(drawing, more);
}

std::string front_page(const Front& front, const std::vector<MarkedPoint>& marks,
                       const FrontSolutions& solutions, const std::string& prefix) {
    const std::size_t typical = marks.back().row;
    const PointWriter writer(front, solutions, typical);
    // The shared drawing is the typical point's own, and so is missing from its size.
    const auto room_for = [&](bool brief) {
        return bytes_for_solutions / (to_text(writer.point(typical, brief)).size() +
                                      (solutions.draw ? to_text(writer.map()["lines"]).size() : 0));
    };
    const std::size_t most = std::clamp<std::size_t>(room_for(true), 1, most_points_on_page);
    const std::size_t most_in_full = room_for(false);
    const Rows kept =
        front.points.size() > most ? thin(front.points, most) : all_rows(front.points);
    std::set<std::size_t> rows(kept.begin(), kept.end());

    Json contents{{"name", front.name}, {"size", front.points.size()}, {"map", writer.map()}};
    for (std::size_t k = 0; k < front.width(); ++k) {
        contents["objectives"].push_back(front.heading(k));
    }
    for (const MarkedPoint& mark : marks) {
        rows.insert(mark.row);
        contents["marks"].push_back(
            {{"label", mark.label}, {"number", mark.row + 1}, {"chosen", mark.chosen}});
    }
    for (const std::size_t row : rows) {
        const bool marked = std::ranges::count(marks, row, &MarkedPoint::row) > 0;
        contents["points"].push_back(
            writer.point(row, (marked ? marks.size() : rows.size()) > most_in_full));
    }
    return to_html(
        {"front.html", front.name,
         front_svg(front, marks) + html_table(marked_point_table(front, marks)), to_text(contents)},
        prefix);
}

}  // namespace journeyman
