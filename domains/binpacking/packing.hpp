#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "binpacking/problem.hpp"

namespace binpacking {

// Items in bins. A bin keeps its number, and has a rank: the fullest is first, and a change keeps
// the order of equals as a stable sort would. A heuristic may leave items loose, that is
// unassigned, while it works.
class Packing {
public:
    using Items = std::span<const int>;

    // Makes every item loose.
    void clear(const Problem& problem);
    // Copies only the bins that differ.
    void copy(const Packing& other);

    int used() const { return used_; }
    double cost() const;

    int bin_at(int rank) const { return ranking_[rank]; }
    int bin_of(int item) const { return links_[item].bin; }
    int rank_of(int bin) const;
    // The first rank whose load is at most that. It is used() if no bin in use qualifies.
    int first_rank_within(int most) const;

    int load(int bin) const { return bins_[bin].load; }
    int count(int bin) const { return bins_[bin].count; }
    // In an order that copies need not share.
    template <class Visit>
    void for_each_item(int bin, Visit visit) const {
        for (int item = bins_[bin].first; item != no_item; item = links_[item].next) {
            visit(item);
        }
    }
    // By bin, the sum of its items' keys.
    std::span<const std::uint64_t> fingerprints() const { return fingerprints_; }
    // By rank, each with its largest item first.
    Bins lists() const;

    // Adds loose items to the bin of that rank. The rank used() is a new bin.
    void add(int rank, Items items);
    // Makes the bin's items loose, and appends them to `loose`.
    void empty(int rank, std::vector<int>& loose);
    // Exchanges items between two bins, listed in rising order. The second may be new_bin().
    void trade(int bin, Items given, int other, Items received);
    int new_bin();

private:
    static constexpr int no_item = -1;

    struct Bin {
        int load = 0;
        int count = 0;
        int first = no_item;
    };
    struct Link {
        int bin;
        int next;
    };

    // These return the items' total size, and leave the load as it is.
    int attach(int bin, Items items);
    int detach(int bin, Items items);
    void set_load(int rank, int load);

    const Problem* problem_ = nullptr;
    std::vector<Bin> bins_;
    std::vector<std::uint64_t> fingerprints_;
    std::vector<int> ranking_;  // The empty bins too.
    std::vector<Link> links_;   // By item.
    int used_ = 0;
    std::uint64_t squared_loads_ = 0;
};

}  // namespace binpacking
