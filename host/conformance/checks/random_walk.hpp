#pragma once

#include <exception>

#include "journeyman/random.hpp"
#include "search/context.hpp"
#include "search/stopwatch.hpp"

namespace journeyman::conformance {

// Calls a domain's heuristics in turn, with random arguments of every kind that a solver may give,
// and keeps whatever comes of it.
class RandomWalk {
public:
    RandomWalk(const Instance& instance, std::uint64_t seed);

    // Enough for each heuristic to meet good and bad solutions.
    std::size_t length() const { return 40 * instance_.heuristics().size(); }

    // Draws the next call, which a test may then change.
    jm_move& draw_move();
    Context::CallOutcome apply();
    void construct();

    // From now on, the domain is told that the time is up after so many CPU seconds.
    void allow(double seconds);
    double overrun() { return clock_.read() - allowed_; }

    const jm_move& move() const { return move_; }
    std::uint32_t kind() const { return instance_.heuristics()[move_.heuristic].kind; }
    // Such as "the local search 'swap'".
    std::string culprit() const;
    // Under the planned call's preference.
    double objective_of(const Value& value) const;
    // In the domain's own format. Unlike a copy, it relies on nothing but `write`. Without that,
    // it is the recomputed value and the JSON.
    std::string text_of(const Solution& solution);

    Context& context() { return context_; }
    Solution& current() { return *current_; }
    Solution& mate() { return *mate_; }
    // The first few that the last call offered to the archive.
    std::span<const SolutionPointer> offers() const { return {offers_.data(), offer_count_}; }

private:
    static jm_domain_host host_for(RandomWalk& walk);
    void keep_offer(const jm_solution* solution, const double* objectives) noexcept;
    const jm_preference* preference() const;

    const Instance& instance_;
    jm::Random random_;
    Stopwatch clock_{ClockKind::cpu};
    double allowed_ = jm::infinity;
    Context context_;
    SolutionPointer current_;
    SolutionPointer mate_;
    std::array<SolutionPointer, 3> offers_;
    std::size_t offer_count_ = 0;
    std::exception_ptr failure_;
    Objectives weights_{};
    jm_preference preference_{};
    jm_move move_{};
    std::size_t planned_ = 0;
};

}  // namespace journeyman::conformance
