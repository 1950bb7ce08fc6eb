#include "fronts/front.hpp"

#include <fmt/format.h>

#include <memory>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

RowTexts entries_at(const RowTexts& texts, const Rows& rows) {
    if (!texts) {
        return nullptr;
    }
    return [texts, rows](std::size_t row) { return texts(rows[row]); };
}

}  // namespace

RowTexts row_texts(std::vector<std::string> list) {
    if (list.empty()) {
        return nullptr;
    }
    return [shared = std::make_shared<std::vector<std::string>>(std::move(list))](std::size_t row) {
        return (*shared)[row];
    };
}

std::vector<double> Front::natural_point(std::size_t row) const {
    std::vector<double> point(width());
    for (std::size_t k = 0; k < point.size(); ++k) {
        point[k] = natural(row, k);
    }
    return point;
}

std::string Front::heading(std::size_t objective) const {
    const ObjectiveInfo& info = objectives[objective];
    return info.unit.empty() ? info.name : fmt::format("{} ({})", info.name, info.unit);
}

std::string Front::describe(std::size_t row) const {
    std::vector<std::string> parts;
    parts.reserve(width());
    for (std::size_t k = 0; k < width(); ++k) {
        parts.push_back(fmt::format("{}: {}", heading(k), readable(natural(row, k))));
    }
    return join(parts);
}

std::string Front::describe_columns() const {
    return join(columns) + (unused_columns.empty() ? "" : "; not used: " + join(unused_columns));
}

std::size_t Front::objective_named(std::string_view text) const {
    const std::string wanted = formats::lower(text);
    Rows exact;
    Rows partial;
    std::vector<std::string> choices;
    for (std::size_t k = 0; k < width(); ++k) {
        if (wanted == std::to_string(k + 1)) {
            return k;
        }
        const std::string own = formats::lower(objectives[k].name);
        if (own == wanted) {
            exact.push_back(k);
        } else if (own.find(wanted) != std::string::npos) {
            partial.push_back(k);
        }
        choices.push_back(fmt::format("{} or '{}'", k + 1, objectives[k].name));
    }
    const Rows& found = exact.empty() ? partial : exact;
    if (found.size() != 1) {
        throw BadInput(fmt::format("'{}' names {}; the objectives are {}", text,
                                   found.empty() ? "no objective" : "several objectives",
                                   join(choices)));
    }
    return found.front();
}

void Front::add_natural(std::span<const double> values) {
    if (points.empty()) {
        points = Points(width());
    }
    Objectives minimised{};
    for (std::size_t k = 0; k < width(); ++k) {
        minimised[k] = sign(k) * values[k];
    }
    points.add(std::span(minimised).first(width()));
}

void Front::maximise(std::size_t objective) {
    Scaling flip = Scaling::none(width());
    flip.divisor[objective] = -sign(objective);
    points = flip(points);
    objectives[objective].maximised = true;
}

Front Front::subset(const Rows& rows) const {
    return {name,
            objectives,
            points.subset(rows),
            entries_at(details, rows),
            entries_at(files, rows),
            file_format,
            origin,
            input,
            columns,
            unused_columns};
}

}  // namespace journeyman
