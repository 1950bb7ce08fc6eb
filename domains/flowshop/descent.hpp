#pragma once

#include <memory>
#include <span>

#include "flowshop/heads_and_tails.hpp"
#include "hyflex/work_counter.hpp"

namespace flowshop {

// Local search in the insertion neighbourhood, with strictly improving moves only.
class Descent {
public:
    enum class Target { best_position, earliest_position };

    Descent(const Problem& problem, hyflex::WorkCounter& work_counter);

    // Moves the first job that has a better position, until there is none.
    void settle(Schedule& schedule, Target target);
    // Tries the job that stands in each of these positions when its turn comes.
    void pass(Schedule& schedule, std::span<const int> positions, Target target);

private:
    void load(const Order& order);
    void improve(Schedule& schedule, int position, Target target);

    const Problem& problem_;
    hyflex::WorkCounter& work_counter_;
    std::unique_ptr<HeadsAndTails> whole_;
    std::unique_ptr<HeadsAndTails> rest_;
};

}  // namespace flowshop
