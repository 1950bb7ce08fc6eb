#pragma once

#include <cstdint>
#include <vector>

#include "journeyman/random.hpp"
#include "journeyman/search.hpp"

namespace strategy {

// The low-level heuristics that an expert selects among, numbered from 0 without gaps.
class HeuristicPool {
public:
    struct Entry {
        std::uint32_t heuristic;  // The domain's number for it.
        bool crossover;
    };

    // Throws jm::BadInput if no heuristic is left.
    HeuristicPool(const jm::Brief& brief, bool crossovers);

    int size() const { return static_cast<int>(entries_.size()); }
    const Entry& operator[](int choice) const { return entries_[choice]; }
    bool has_crossovers() const;

private:
    std::vector<Entry> entries_;
};

// Calls heuristics by their number in a pool. A crossover's second parent is one of five recent
// best solutions, as in AdapHH.
class HeuristicCaller {
public:
    // Reserves the expert's own slots, and those of the mates after them.
    HeuristicCaller(jm::Search& search, const HeuristicPool& pool, jm::Random& random,
                    jm::Slot own_slots);

    jm::Outcome apply(jm::Call call) {
        const HeuristicPool::Entry& entry = pool_[static_cast<int>(call.heuristic)];
        call.heuristic = entry.heuristic;
        if (entry.crossover) {
            call.mate = random_mate();
        }
        return search_.apply(call);
    }

    void reset_mates(jm::Slot constructed);
    void add_mate(jm::Slot best);

private:
    jm::Slot random_mate() { return first_mate_ + random_.below(mates_); }

    jm::Search& search_;
    const HeuristicPool& pool_;
    jm::Random& random_;
    jm::Slot first_mate_;
    jm::Slot mates_;
};

}  // namespace strategy
