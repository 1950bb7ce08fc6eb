#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "java/verdict_inference.hpp"
#include "journeyman/search.hpp"

namespace java {

// A heuristic as a HyperHeuristic sees it.
struct OfferedHeuristic {
    std::uint32_t heuristic;  // Ours.
    jm_heuristic description;
};

// The domain's heuristics under their own numbers. Each of HyFlex's domains has all four kinds, and
// hyper-heuristics count on it, so one of them is offered again for each kind that is missing.
std::vector<OfferedHeuristic> offer_heuristics(const jm::Brief& brief);

// A search, as Search.java asks for it. Slots and heuristics have been checked there.
class HyflexSearch {
public:
    HyflexSearch(jm::Search& search, const std::vector<OfferedHeuristic>& heuristics);

    void reserve(int slots);
    double construct(int slot);
    double apply(int heuristic, int source, int mate, int target, double intensity, double depth);
    void copy(int source, int target);
    bool equal(int first, int second);
    std::int64_t identify(int slot);

    std::int64_t time_limit() const { return limit_; }  // In milliseconds.
    int milliseconds(int heuristic) const;              // That its calls have taken.
    // The clock stands at zero until it is started and read.
    void start_clock() { started_ = true; }
    std::int64_t nanoseconds();
    bool done() { return search_.expired(); }

private:
    // Our first slots hold the solutions that were last identified.
    static constexpr jm::Slot remembered = 64;
    struct Identity {
        std::int64_t number = 0;  // 0 for an empty slot.
        double cost = 0;
    };

    static jm::Slot slot_of(int slot) { return remembered + slot; }
    double seconds() const;
    void tell(VerdictInference::Report report, int source);

    jm::Search& search_;
    const std::vector<OfferedHeuristic>& heuristics_;
    VerdictInference verdicts_;
    std::vector<double> durations_;
    std::array<Identity, remembered> identities_{};
    std::int64_t identified_ = 0;

    bool timed_;
    std::int64_t limit_;
    bool started_ = false;
    double origin_ = -1;  // Negative until the first reading.
    std::int64_t late_readings_ = 0;
};

}  // namespace java
