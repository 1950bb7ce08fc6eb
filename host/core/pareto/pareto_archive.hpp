#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace journeyman {

// A set of mutually non-dominated points, all minimised, each under an id of the caller's choice.
class ParetoArchive {
public:
    using Id = std::uint64_t;

    // Past a non-zero `cap`, a crowded point makes way. The best in each objective always stay.
    static std::unique_ptr<ParetoArchive> create(std::size_t objectives, std::size_t cap = 0);

    virtual ~ParetoArchive() = default;

    // It must be no less than the size, nor than the number of objectives.
    void set_cap(std::size_t cap) { cap_ = cap; }
    virtual std::size_t size() const = 0;
    // Whether no member dominates or equals the point.
    virtual bool admits(std::span<const double> point) const = 0;
    // Adds the point if it is admitted, and appends the ids of the members that leave to `removed`.
    // Under a cap, the new point's own id may be among them.
    virtual bool insert(std::span<const double> point, Id id, std::vector<Id>& removed) = 0;

protected:
    explicit ParetoArchive(std::size_t cap) : cap_(cap) {}

    std::size_t cap_;
};

}  // namespace journeyman
