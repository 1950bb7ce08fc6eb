#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "pareto/pareto_archive.hpp"

namespace journeyman {

// The archive for two objectives: points by rising x and so by falling y, cut into short blocks so
// that an insertion moves little memory. Under a cap, the point that adds least hypervolume leaves.
class BiObjectiveArchive final : public ParetoArchive {
public:
    explicit BiObjectiveArchive(std::size_t cap) : ParetoArchive(cap) {}

    std::size_t size() const override { return size_; }
    bool admits(std::span<const double> point) const override;
    bool insert(std::span<const double> point, Id id, std::vector<Id>& removed) override;

private:
    struct Step {
        double x;
        double y;
        Id id;
    };
    struct Block {
        std::vector<Step> steps;  // Never empty.
        bool measured = false;    // Whether the next two are up to date.
        double least_area = 0;
        std::size_t least_step = 0;
    };

    std::size_t block_of(double x) const;
    void remove_dominated(std::size_t block, std::size_t first, double y, std::vector<Id>& removed);
    void settle(std::size_t block);
    void measure(std::size_t block);
    Id evict();

    std::size_t size_ = 0;
    std::vector<Block> blocks_;
    std::vector<double> starts_;  // The first x of each block.
};

}  // namespace journeyman
