#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "hyflex/conventions.hpp"

namespace hyflex {

// HyFlex's four crossovers for orders of the numbers below a size of two or more. The child has
// that size too, and is neither parent.
class OrderCrossover {
public:
    using Order = std::vector<int>;

    OrderCrossover(int size, jm::Random& random) : size_(size), random_(random), rest_(size + 1) {}

    // HyFlex's OX: a segment of the first parent goes where its first element is in the second.
    void by_order(const Order& first, const Order& second, Order& child) {
        const std::span<const int> segment = take(draw_segment(first));
        const auto place = std::count_if(second.begin(), std::ranges::find(second, segment.front()),
                                         [this](int element) { return taken_[element] == 0; });
        splice(segment, place, second, child);
    }
    // HyFlex's PMX: a segment of the first parent keeps its positions.
    void by_place(const Order& first, const Order& second, Order& child) {
        const std::span<const int> segment = take(draw_segment(first));
        splice(segment, segment.data() - first.data(), second, child);
    }
    void by_prefix(const Order& first, const Order& second, Order& child) {
        splice(take(std::span(first).first(random_.below(size_))), 0, second, child);
    }
    // Precedence preservative crossover (PPX): a random parent gives its first unused element.
    void by_precedence(const Order& first, const Order& second, Order& child) {
        take({});
        std::array heads{first.data(), second.data()};
        for (int& element : child) {
            const int*& head = heads[random_.next() >> 63];
            while (taken_[*head] != 0) {
                ++head;
            }
            element = *head++;
            taken_[element] = 1;
        }
    }

private:
    // As in the original, it never includes the last element.
    std::span<const int> draw_segment(const Order& order) {
        const int one = random_.below(size_);
        const int other = draw_other(random_, size_, one);
        return {order.begin() + std::min(one, other), order.begin() + std::max(one, other)};
    }

    std::span<const int> take(std::span<const int> segment) {
        taken_.assign(size_, 0);
        for (const int element : segment) {
            taken_[element] = 1;
        }
        return segment;
    }

    // Puts the segment at that position, and the elements that are not taken around it.
    void splice(std::span<const int> segment, std::ptrdiff_t place, const Order& second,
                Order& child) {
        auto end = rest_.begin();
        for (const int element : second) {
            *end = element;
            end += 1 - taken_[element];
        }
        const auto middle = std::copy_n(rest_.begin(), place, child.begin());
        std::copy(rest_.begin() + place, end, std::ranges::copy(segment, middle).out);
    }

    int size_;
    jm::Random& random_;
    std::vector<std::uint8_t> taken_;
    Order rest_;
};

}  // namespace hyflex
