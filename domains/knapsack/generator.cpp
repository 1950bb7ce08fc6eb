#include "knapsack/generator.hpp"

#include <fmt/format.h>

#include "journeyman/random.hpp"
#include "knapsack/problem.hpp"

namespace knapsack {
namespace {

Item draw_item(Kind kind, jm::Random& random) {
    constexpr int range = 10'000;
    constexpr int margin = range / 10;
    const int drawn = random.between(1, range);
    switch (kind) {
        case Kind::uncorrelated:
            return {random.between(1, range), drawn};
        case Kind::weak:
            return {random.between(std::max(1, drawn - margin), drawn + margin), drawn};
        case Kind::strong:
            return {drawn + margin, drawn};
        case Kind::inverse:
            return {drawn, drawn + margin};
        default:
            return {drawn, drawn};
    }
}

}  // namespace

std::string generate(std::uint64_t items, std::uint64_t seed, Kind kind) {
    if (items < 1 || items > most_items) {
        throw jm::BadInput(fmt::format("knapsack generates from 1 to {} items", most_items));
    }
    jm::Random random(seed);
    if (kind == Kind::any) {
        kind = static_cast<Kind>(random.between(1, static_cast<int>(Kind::subset_sum)));
    }
    std::string rows;
    std::int64_t weight = 0;
    for (std::uint64_t number = 1; number <= items; ++number) {
        const Item item = draw_item(kind, random);
        rows += fmt::format("{} {} {}\n", number, item.profit, item.weight);
        weight += item.weight;
    }
    return fmt::format("npieces: {}\ncapacity: {}\n{}", items,
                       weight * random.between(10, 50) / 100, rows);
}

}  // namespace knapsack
