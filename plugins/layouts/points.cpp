#include "layouts/points.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

namespace layouts {
namespace {

using geometry::Point;
using Points = std::vector<Point>;

constexpr const char* names = "uniform|clustered|mixed|rings|towns|streets|grids|addresses";
constexpr double turn = 2 * std::numbers::pi;

Point anywhere(jm::Random& random) { return {random.uniform(), random.uniform()}; }

// Density falls exponentially with the distance from the centre.
Point near(const Point& centre, double spread, jm::Random& random) {
    for (;;) {
        const double radius = -spread * std::log((1 - random.uniform()) * (1 - random.uniform()));
        const double angle = turn * random.uniform();
        const Point point{centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)};
        if (std::min(point.x, point.y) >= 0 && std::max(point.x, point.y) <= 1) {
            return point;
        }
    }
}

void add_clusters(Points& points, int count, jm::Random& random) {
    Points centres(random.between(3, 8) + static_cast<int>(std::sqrt(count) / 10));
    std::ranges::generate(centres, [&] { return anywhere(random); });
    const double spread = 0.08 / std::sqrt(centres.size());
    for (int made = 0; made < count; ++made) {
        points.push_back(near(centres[random.below(centres.size())], spread, random));
    }
}

// Concentric circles with their points on common spokes.
void add_rings(Points& points, int count, jm::Random& random) {
    const int spokes = 1 + static_cast<int>(std::sqrt(count) * random.uniform(1.2, 2.5));
    const int rings = (count + spokes - 1) / spokes;
    for (int made = 0; made < count; ++made) {
        const int ring = 1 + made / spokes;
        const double radius = 0.5 * ring / rings;
        const double angle = turn * (made % spokes) / spokes;
        points.push_back({0.5 + radius * std::cos(angle), 0.5 + radius * std::sin(angle)});
    }
}

// Each of the following adds one group of points, within `room` of its centre or about that.

void add_town(Points& points, int count, double room, jm::Random& random) {
    const Point centre = anywhere(random);
    const double spread = room * random.uniform(0.01, 0.05);
    for (int made = 0; made < count; ++made) {
        points.push_back(near(centre, spread, random));
    }
}

// Houses on both sides. Two streets of three run north or east.
void add_street(Points& points, int count, double room, jm::Random& random) {
    const double half = room * random.uniform(0.2, 0.8);
    const Point centre{random.uniform(half, 1 - half), random.uniform(half, 1 - half)};
    const int direction = random.below(3);
    const double angle = turn * (direction < 2 ? direction / 4.0 : random.uniform());
    for (int made = 0; made < count; ++made) {
        const double along = 0.98 * half * random.uniform(-1, 1);
        const double across = half * (random.chance(0.5) ? 0.01 : -0.01);
        points.push_back({centre.x + along * std::cos(angle) - across * std::sin(angle),
                          centre.y + along * std::sin(angle) + across * std::cos(angle)});
    }
}

// Rows of holes, as for a chip on a circuit board.
void add_grid(Points& points, int count, double room, jm::Random& random) {
    const int rows = random.between(2, std::max(2, static_cast<int>(std::sqrt(count))));
    const int columns = (count + rows - 1) / rows;
    const double row_gap = random.between(1, 3);
    const double extent = room * random.uniform(0.2, 0.6);
    const double pitch = extent / std::max<double>(columns, rows * row_gap);
    const Point corner{random.uniform(0, 1 - extent), random.uniform(0, 1 - extent)};
    const bool upright = random.chance(0.5);
    for (int made = 0; made < count; ++made) {
        const int row = made / columns;
        const double along = pitch * (made % columns);
        const double across = pitch * row_gap * row;
        points.push_back(
            {corner.x + (upright ? across : along), corner.y + (upright ? along : across)});
    }
}

void add_address(Points& points, int count, double /*room*/, jm::Random& random) {
    points.insert(points.end(), count, anywhere(random));
}

// Groups of unequal sizes, around a mean of 20 to 80 points, in no order.
template <class AddGroup>
void add_groups(Points& points, int count, jm::Random& random, AddGroup add_group) {
    const double mean = std::min(random.uniform(20, 80), count / 4.0);
    const double room = std::sqrt(mean / count);
    while (std::ssize(points) < count) {
        const auto size = 1 + static_cast<int>(2 * mean * random.uniform());
        add_group(points, std::min<int>(size, count - std::ssize(points)), room, random);
    }
    random.shuffle(points);
}

}  // namespace

jm_parameter layout_parameter(const char* default_value) {
    return jm::parameter::choice("layout", default_value, names, "How the nodes lie in a square.");
}

std::string_view name_of(Layout layout) {
    auto each = std::views::split(std::string_view(names), '|');
    const auto name = *std::ranges::next(each.begin(), static_cast<int>(layout));
    return {name.begin(), name.end()};
}

Points draw_points(int count, Layout layout, jm::Random& random) {
    Points points;
    switch (layout) {
        case Layout::uniform:
            break;
        case Layout::clustered:
        case Layout::mixed:
            add_clusters(points, layout == Layout::mixed ? count / 2 : count, random);
            break;
        case Layout::rings:
            add_rings(points, count, random);
            break;
        case Layout::towns:
            add_groups(points, count, random, add_town);
            break;
        case Layout::streets:
            add_groups(points, count, random, add_street);
            break;
        case Layout::grids:
            add_groups(points, count, random, add_grid);
            break;
        case Layout::addresses:
            add_groups(points, count, random, add_address);
            break;
    }
    while (std::ssize(points) < count) {
        points.push_back(anywhere(random));
    }
    return points;
}

}  // namespace layouts
