#pragma once

#include <array>
#include <optional>
#include <vector>

#include "binpacking/packing.hpp"
#include "hyflex/work_counter.hpp"

namespace binpacking {

enum Index : std::uint32_t {
    item_swap,
    repack_fullest,
    repack_emptiest,
    dissolve_emptiest,
    relieve_emptiest,
    bin_split,
    swap_descent,
    exon_shuffle
};

// HyFlex's construction and eight heuristics.
class Heuristics {
public:
    static std::vector<jm::Heuristic> list();
    Heuristics(const Problem& problem, jm::Host host, std::uint64_t seed);

    void construct(Packing& packing);
    void apply(jm::Move& move, Packing& packing, const Packing* mate);

private:
    struct Swap {
        int larger;
        int smaller;
        int from;  // The larger one's bin.
        int to;
        bool fits;
    };

    std::optional<Swap> draw_swap(const Packing& packing);
    void swap_items(Packing& packing);
    void swap_if_better(Packing& packing);
    void repack(Packing& packing, int bins, bool fullest);
    void relieve(Packing& packing);
    std::optional<std::array<int, 2>> draw_pair(int least, int most);
    void split(Packing& packing);
    void shuffle_exons(Packing& packing, const Packing& mate);

    // Lists a bin's items in `items_`, the largest first.
    void look_into(const Packing& packing, int bin);
    void trade(Packing& packing, int bin, Packing::Items given, int other, Packing::Items received);
    void best_fit_decreasing(Packing& packing);

    const Problem& problem_;
    jm::Random random_;
    hyflex::WorkCounter work_counter_;
    std::vector<int> items_;
    std::vector<std::int64_t> wheel_;
    std::vector<std::uint8_t> placed_;
    Packing child_;
};

}  // namespace binpacking
