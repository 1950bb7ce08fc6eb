#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace journeyman {

// Points in objective space, a row each. Everything in this folder minimises.
class Points {
public:
    using Row = std::span<const double>;

    Points() = default;
    explicit Points(std::size_t objectives) : objectives_(objectives) {}

    std::size_t objectives() const { return objectives_; }
    std::size_t size() const { return values_.size() / objectives_; }
    bool empty() const { return values_.empty(); }
    Row operator[](std::size_t row) const { return {&values_[row * objectives_], objectives_}; }

    void add(Row point) { values_.insert(values_.end(), point.begin(), point.end()); }
    Points subset(std::span<const std::size_t> rows) const;

private:
    std::size_t objectives_ = 1;
    std::vector<double> values_;
};

// The box around some points.
struct Extent {
    explicit Extent(std::size_t objectives);
    explicit Extent(const Points& points);

    void include(Points::Row point);

    std::vector<double> low;
    std::vector<double> high;
};

// Maps objective k to (value - offset[k]) / divisor[k].
struct Scaling {
    static Scaling none(std::size_t objectives);
    // Maps the box to the unit cube. An objective with a single value is only shifted.
    static Scaling to_unit(const Extent& extent);

    std::vector<double> operator()(Points::Row point) const;
    Points operator()(const Points& points) const;

    std::vector<double> offset;
    std::vector<double> divisor;
};

std::vector<std::size_t> all_rows(const Points& points);

// The rows that no other dominates, in lexicographic order. Of equal rows, the first stays.
std::vector<std::size_t> non_dominated(const Points& points);

}  // namespace journeyman
