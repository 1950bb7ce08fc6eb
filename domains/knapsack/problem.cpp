#include "knapsack/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "formats/text.hpp"
#include "hyflex/conventions.hpp"

namespace knapsack {
namespace {

// Sums up to this are exact as doubles.
constexpr std::int64_t largest_sum = 1'000'000'000'000'000;

constexpr const char* weights_first = "the profits must stand before the weights";

template <class Key>
std::vector<int> sorted_by(const std::vector<Item>& items, Key key) {
    std::vector<int> order = hyflex::numbers_below(static_cast<int>(items.size()));
    std::ranges::stable_sort(order, {}, [&](int place) { return key(items[place]); });
    return order;
}

// Passes over any titles, and the keyword of HyFlex's layout if it follows them.
bool accept_count_keyword(jm::Reader& reader) {
    for (; hyflex::title_follows(reader); reader.skip_line()) {
        if (reader.accept("npieces")) {
            return true;
        }
    }
    return false;
}

// A heading in the other order would have weights taken for profits, be it among the titles or in a
// comment.
void check_headings(jm::File file) {
    constexpr std::size_t opening_bytes = 4096;
    constexpr std::array weights{"w", "wi", "wt", "weight", "weights", "size", "volume", "mass"};
    constexpr std::array profits{"p", "pi", "v", "vi", "profit", "profits", "value", "values"};
    const std::string opening = formats::lower(file.content.substr(0, opening_bytes));
    for (std::size_t number = 1; std::string line : jm::split(opening, '\n')) {
        std::ranges::replace_if(line, [](char each) { return each < 'a' || each > 'z'; }, '|');
        const std::vector<std::string> words = jm::split(line);
        const auto profit = std::ranges::find_first_of(words, profits);
        if (profit != words.end() && std::ranges::find_first_of(words, weights) < profit &&
            std::ranges::count_if(words, std::not_fn(&std::string::empty)) <= 5) {
            throw jm::BadInput(file.name, number, weights_first);
        }
        ++number;
    }
}

}  // namespace

Problem::Problem(std::int64_t its_capacity, std::vector<Item> its_items)
    : capacity(its_capacity),
      items(std::move(its_items)),
      lightest_first(sorted_by(items, [](Item item) { return item.weight; })),
      heaviest_first(sorted_by(items, [](Item item) { return -item.weight; })),
      cheapest_first(sorted_by(items, [](Item item) { return item.profit; })),
      most_valuable_first(sorted_by(items, [](Item item) { return -item.profit; })),
      most_efficient_first(sorted_by(items, [](Item item) {
          return item.weight == 0 ? -jm::infinity : -static_cast<double>(item.profit) / item.weight;
      })) {}

Item Problem::total(const hyflex::Subset& packed) const {
    Item sum;
    for (int place = 0; place < size(); ++place) {
        sum.profit += packed[place] * items[place].profit;
        sum.weight += packed[place] * items[place].weight;
    }
    return sum;
}

bool names_its_count(jm::File file) {
    jm::Reader reader(file);
    return accept_count_keyword(reader);
}

Problem read_problem(jm::File file) {
    check_headings(file);
    jm::Reader reader(file);
    const bool numbered = accept_count_keyword(reader);
    const std::int64_t count = reader.integer("the number of items", 1, most_items);
    reader.accept("capacity");
    const std::int64_t capacity = reader.integer("the capacity", 0, largest_sum);
    if (reader.skip_line() > 0) {
        reader.fail("the capacity must end its line");
    }
    // Here the weights' heading tells the order, whatever the profits are called.
    for (; hyflex::heading_follows(reader); reader.skip_line()) {
        jm::Reader heading = reader;
        if (numbered) {
            heading.word("a heading");
        }
        if (heading.accept("weight") || heading.accept("weights")) {
            reader.fail(weights_first);
        }
    }

    std::vector<Item> items(count);
    hyflex::Subset seen(count);
    Item sum;
    for (std::int64_t row = 0; row < count; ++row) {
        if (reader.at_end()) {
            reader.fail(fmt::format("the file ends after {} of its {} items", row, count));
        }
        if (hyflex::values_on_line(reader) != (numbered ? 3 : 2)) {
            reader.fail(numbered ? "an item's line must have its number, profit and weight"
                                 : "an item's line must have its profit and weight");
        }
        const std::int64_t place =
            numbered ? reader.integer("an item's number", 1, count) - 1 : row;
        if (std::exchange(seen[place], 1) != 0) {
            reader.fail(fmt::format("item {} is listed twice", place + 1));
        }
        sum.profit += items[place].profit = reader.integer("a profit", 0, largest_sum);
        sum.weight += items[place].weight = reader.integer("a weight", 0, largest_sum);
        if (std::max(sum.profit, sum.weight) > largest_sum) {
            reader.fail("the profits, and the weights, must add up to at most 10^15");
        }
    }
    if (!reader.at_end()) {
        reader.fail(fmt::format("the file goes on after its {} items", count));
    }
    return {capacity, std::move(items)};
}

}  // namespace knapsack
