#include "flowshop/descent.hpp"

namespace flowshop {

Descent::Descent(const Problem& problem, hyflex::WorkCounter& work_counter)
    : problem_(problem),
      work_counter_(work_counter),
      whole_(HeadsAndTails::make(problem)),
      rest_(HeadsAndTails::make(problem)) {}

void Descent::settle(Schedule& schedule, Target target) {
    load(schedule.order);
    int first = 0;
    while (first < problem_.jobs && !work_counter_.expired()) {
        const int position = whole_->find_misplaced(first);
        work_counter_.add(problem_.times.size() / 2);
        if (position < 0) {
            first += HeadsAndTails::batch;
        } else {
            improve(schedule, position, target);
            first = 0;
        }
    }
    schedule.order = whole_->order();
    schedule.locally_optimal = first >= problem_.jobs;
}

void Descent::pass(Schedule& schedule, std::span<const int> positions, Target target) {
    load(schedule.order);
    for (const int position : positions) {
        if (work_counter_.expired()) {
            break;
        }
        improve(schedule, position, target);
    }
    schedule.order = whole_->order();
}

void Descent::load(const Order& order) {
    if (order != whole_->order()) {
        whole_->load(order);
        work_counter_.add(problem_.times.size() / 4);
    }
}

void Descent::improve(Schedule& schedule, int position, Target target) {
    const int job = whole_->order()[position];
    rest_->remove(*whole_, position);
    const HeadsAndTails::Trials trials = rest_->try_everywhere(job);
    work_counter_.add(work_of_a_trial(problem_, problem_.jobs));
    if (trials.least < schedule.makespan) {
        const int better = trials.first_within(
            target == Target::best_position ? trials.least : schedule.makespan - 1);
        schedule.makespan = trials.makespans[better];
        whole_->insert(*rest_, job, better);
        work_counter_.add(work_of_a_trial(problem_, problem_.jobs));
    }
}

}  // namespace flowshop
