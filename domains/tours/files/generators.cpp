#include "tours/files/generators.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "journeyman/random.hpp"
#include "tours/files/layers.hpp"

namespace tour {
namespace {

constexpr int side = 1'000'000;

void check_size(std::uint64_t size, std::uint64_t limit) {
    if (size < 1 || size > limit) {
        throw jm::BadInput(fmt::format("the size is {}; it must be from 1 to {}", size, limit));
    }
}

std::vector<geometry::Point> whole_points(std::uint64_t count, layouts::Layout layout,
                                          jm::Random& random) {
    std::vector<geometry::Point> points =
        layouts::draw_points(static_cast<int>(count), layout, random);
    for (geometry::Point& point : points) {
        point = {std::floor(point.x * side), std::floor(point.y * side)};
    }
    return points;
}

}  // namespace

std::string generate_tsplib(std::uint64_t size, std::uint64_t seed, layouts::Layout layout,
                            layouts::Roads roads) {
    check_size(size, max_nodes);
    jm::Random random(seed);
    const layouts::NodeSections nodes =
        layouts::write_nodes(whole_points(size, layout, random), 1, 0, roads, random);
    return fmt::format("NAME : {}{}-{}\nTYPE : {}\nDIMENSION : {}\n{}{}EOF\n",
                       layouts::name_of(layout), size, seed,
                       roads == layouts::Roads::asymmetric ? "ATSP" : "TSP", size, nodes.keywords,
                       nodes.section);
}

std::string generate_table(std::uint64_t size, std::uint64_t seed, int objectives,
                           layouts::Layout layout) {
    check_size(size, max_multi_objective_nodes);
    jm::Random random(seed);
    std::string text = "node";
    for (int objective = 1; objective <= objectives; ++objective) {
        text += fmt::format(",x{0},y{0}", objective);
    }
    int written = 0;
    for (const geometry::Point& point : whole_points(size * objectives, layout, random)) {
        if (written++ % objectives == 0) {
            text += fmt::format("\n{}", 1 + written / objectives);
        }
        text += fmt::format(",{:.6f},{:.6f}", point.x / side, point.y / side);
    }
    return text + "\n";
}

}  // namespace tour
