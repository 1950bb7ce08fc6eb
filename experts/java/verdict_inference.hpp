#pragma once

#include <cstdint>
#include <vector>

#include "journeyman/search.hpp"

namespace java {

// HyFlex has no verdicts, so they are inferred from what a hyper-heuristic does with its slots.
// docs/java.md has the rules. Each function is told of an action before the search makes it.
class VerdictInference {
public:
    // What to tell the search first.
    struct Report {
        enum { none, accepted, rejected } verdict = none;
        // The call starts from a new solution, or from another that is not the current one.
        enum { stays, restarts, switches } jump = stays;
    };

    void reserve(std::size_t slots);
    void construct(jm::Slot target);
    // The mate is the source, unless the heuristic is a crossover.
    Report apply(jm::Slot source, jm::Slot mate, jm::Slot target);
    Report copy(jm::Slot source, jm::Slot target);

private:
    static constexpr jm::Slot no_slot = UINT32_MAX;

    struct Content {
        std::uint64_t solution = 0;  // Numbered as they are made. Copies keep the number.
        std::uint64_t chain = 0;     // That made it; 0 for a construction.
        jm::Slot copied_from = no_slot;
        jm::Slot copied_to = no_slot;  // Most recently.
    };

    bool is_candidate(jm::Slot slot) const { return open_ && slots_[slot].chain == chain_; }
    bool holds_start(jm::Slot slot) const {
        return slot != no_slot && slots_[slot].solution == start_;
    }
    bool keeps_start(jm::Slot slot) const;
    bool can_go_back() const { return holds_start(backups_[0]) || holds_start(backups_[1]); }
    Report close(bool accepted, std::uint64_t current);

    std::vector<Content> slots_;
    std::uint64_t solutions_ = 0;
    std::uint64_t current_ = 0;  // 0 before the first call.

    // The latest chain.
    std::uint64_t chain_ = 0;
    bool open_ = false;
    std::uint64_t start_ = 0;
    jm::Slot source_ = no_slot;
    bool in_place_ = false;
    jm::Slot backups_[2]{no_slot, no_slot};  // Where the start was when its first call was made.
    std::uint64_t stored_ = 0;               // The last candidate that was copied anywhere.
};

}  // namespace java
