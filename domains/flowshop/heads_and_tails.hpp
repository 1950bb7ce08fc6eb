// Taillard's acceleration (1990): the heads and tails of an order give a further job's makespan in
// every position at once.
#pragma once

#include <memory>
#include <span>

#include "flowshop/problem.hpp"

namespace flowshop {

// The heads and tails of an order of some jobs. `from` is always another of the same problem.
class HeadsAndTails {
public:
    static constexpr int batch = 32;

    struct Trials {
        std::span<const int> makespans;  // By position.
        int least;

        int first_within(int limit) const {
            return static_cast<int>(
                std::ranges::find_if(makespans, [&](int makespan) { return makespan <= limit; }) -
                makespans.begin());
        }
    };

    // In the widest vectors of this processor, with 16-bit times where those suffice.
    static std::unique_ptr<HeadsAndTails> make(const Problem& problem);
    virtual ~HeadsAndTails() = default;

    const Order& order() const { return order_; }

    virtual void load(std::span<const int> order) = 0;
    virtual void insert(const HeadsAndTails& from, int job, int position) = 0;
    virtual void remove(const HeadsAndTails& from, int position) = 0;

    // The result lives until the next call.
    virtual Trials try_everywhere(int job) = 0;
    // Of the `batch` positions from `first` on, the first whose job has a better position, or else
    // -1.
    virtual int find_misplaced(int first) = 0;

protected:
    Order order_;
};

// The work of one update of the heads and tails of that many jobs, and of one trial.
inline int work_of_a_trial(const Problem& problem, std::size_t jobs) {
    return problem.machines * (4 + static_cast<int>(jobs) / 24);
}

}  // namespace flowshop
