#include "flowshop/insertion.hpp"

#include <algorithm>

namespace flowshop {
namespace {

// Keeps a beam's heads and tails within about 256 MB.
int widest_beam(const Problem& problem) {
    return std::max(1, 8'000'000 / ((problem.jobs + 64) * (problem.machines + 1)));
}

}  // namespace

Insertion::Insertion(const Problem& problem, hyflex::WorkCounter& work_counter)
    : problem_(problem), work_counter_(work_counter), widest_(widest_beam(problem)) {}

void Insertion::complete(std::span<const int> kept, std::span<const int> jobs, int width,
                         Schedule& result) {
    width = std::min(width, widest_);
    while (std::ssize(beam_) < width) {
        beam_.push_back(HeadsAndTails::make(problem_));
        next_beam_.push_back(HeadsAndTails::make(problem_));
    }
    beam_[0]->load(kept);
    work_counter_.add(kept.size() * problem_.machines / 4);
    for (int parents = 1; !jobs.empty() && !work_counter_.expired(); jobs = jobs.subspan(1)) {
        choose_children(parents, jobs.front(), jobs.size() > 1 ? width : 1);
        parents = 0;
        for (const Child& child : children_) {
            next_beam_[parents++]->insert(*beam_[child.parent], jobs.front(), child.position);
        }
        beam_.swap(next_beam_);
        work_counter_.add(parents * work_of_a_trial(problem_, beam_[0]->order().size()));
    }
    result.order = beam_[0]->order();
    result.order.insert(result.order.end(), jobs.begin(), jobs.end());
    result.makespan = jobs.empty() ? children_.front().makespan : problem_.makespan(result.order);
}

// Leaves them in order, the best first.
void Insertion::choose_children(int parents, int job, std::size_t width) {
    children_.clear();
    int limit = max_total_time;
    for (int parent = 0; parent < parents; ++parent) {
        HeadsAndTails::Trials trials = beam_[parent]->try_everywhere(job);
        if (width == 1) {
            limit = std::min(limit, trials.least);
        }
        for (int position = 0; trials.least <= limit && position < std::ssize(trials.makespans);
             ++position) {
            if (trials.makespans[position] > limit) {
                continue;
            }
            const Child child{trials.makespans[position], static_cast<std::int16_t>(parent),
                              static_cast<std::int16_t>(position)};
            if (children_.size() == width) {
                children_.pop_back();
            }
            children_.insert(std::ranges::upper_bound(children_, child), child);
            if (children_.size() == width) {
                limit = children_.back().makespan - 1;
            }
        }
    }
}

}  // namespace flowshop
