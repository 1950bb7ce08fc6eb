#include "binpacking/generator.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "binpacking/problem.hpp"

namespace binpacking {
namespace {

// Each of these fills in the sizes and returns the capacity.

int even_sizes(std::vector<int>& sizes, jm::Random& random, int least, int most, int capacity) {
    std::ranges::generate(sizes, [&] { return random.between(least, most); });
    return capacity;
}

// Every three fill a bin exactly, as in Falkenauer's instances.
int triplets(std::vector<int>& sizes, jm::Random& random) {
    constexpr int capacity = 1000;
    const std::size_t count = sizes.size();
    sizes.clear();
    while (sizes.size() < count) {
        const int first = random.between(380, 490);
        const int second = random.between(250, (capacity - first) / 2);
        sizes.insert(sizes.end(), {first, second, capacity - first - second});
    }
    sizes.resize(count);
    random.shuffle(sizes);
    return capacity;
}

// A mixture of two nearly normal distributions.
int bimodal(std::vector<int>& sizes, jm::Random& random) {
    constexpr int capacity = 100;
    const std::array means{random.uniform(20, 35), random.uniform(45, 55)};
    const double deviation = random.uniform(4, 8);
    for (int& size : sizes) {
        double normal = -6;
        for (int term = 0; term < 12; ++term) {
            normal += random.uniform();
        }
        size =
            std::clamp<int>(std::lround(means[random.below(2)] + deviation * normal), 1, capacity);
    }
    return capacity;
}

int draw_sizes(Kind kind, std::vector<int>& sizes, jm::Random& random) {
    switch (kind) {
        case Kind::uniform:
            return even_sizes(sizes, random, 20, 100, 150);
        case Kind::small:
            return even_sizes(sizes, random, 10, 30, 150);
        case Kind::large:
            return even_sizes(sizes, random, 50, 90, 150);
        case Kind::wide:
            return even_sizes(sizes, random, 1, 700, 1000);
        case Kind::triplets:
            return triplets(sizes, random);
        default:
            return bimodal(sizes, random);
    }
}

}  // namespace

std::string generate(std::uint64_t items, std::uint64_t seed, Kind kind) {
    if (items > max_items) {
        throw jm::BadInput(fmt::format("binpacking takes at most {} items", max_items));
    }
    jm::Random random(seed);
    if (kind == Kind::any) {
        kind = static_cast<Kind>(random.between(1, static_cast<int>(Kind::bimodal)));
    }
    std::vector<int> sizes(items);
    const int capacity = draw_sizes(kind, sizes, random);
    return fmt::format("# Items, capacity, then the sizes: {}, seed {}\n{}\n{}\n{}\n",
                       jm::split(kind_names)[static_cast<int>(kind)], seed, items, capacity,
                       fmt::join(sizes, "\n"));
}

}  // namespace binpacking
