#include "formats/total_row.hpp"

#include <cmath>
#include <span>

#include "formats/text.hpp"

namespace formats {

// A place may well be named Total, so the numbers have to fit too.
void refuse_total_row(const Table& table, const std::vector<std::string>& labels,
                      const std::vector<geometry::Point>& places, int column) {
    const std::string label = labels.empty() ? "" : folded(labels.back());
    if (places.size() < 3 ||
        (label.find("total") == std::string::npos && !label.starts_with("sum"))) {
        return;
    }
    geometry::Point rest = places.back();
    for (const geometry::Point& point : std::span(places).first(table.rows() - 1)) {
        rest = {rest.x - point.x, rest.y - point.y};
    }
    const geometry::Point& last = places.back();
    if (std::hypot(rest.x, rest.y) < 1e-3 * std::hypot(last.x, last.y)) {
        table.fail(table.rows() - 1, column, "this row is the sum of the others; delete it");
    }
}

}  // namespace formats
