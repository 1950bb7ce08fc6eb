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
        const int place = whole_->find_misplaced(first);
        work_counter_.add(problem_.times.size() / 2);
        if (place < 0) {
            first += HeadsAndTails::batch;
        } else {
            improve(schedule, place, target);
            first = 0;
        }
    }
    schedule.order = whole_->order();
    schedule.locally_optimal = first >= problem_.jobs;
}

void Descent::pass(Schedule& schedule, std::span<const int> places, Target target) {
    load(schedule.order);
    for (const int place : places) {
        if (work_counter_.expired()) {
            break;
        }
        improve(schedule, place, target);
    }
    schedule.order = whole_->order();
}

void Descent::load(const Order& order) {
    if (order != whole_->order()) {
        whole_->load(order);
        work_counter_.add(problem_.times.size() / 4);
    }
}

void Descent::improve(Schedule& schedule, int place, Target target) {
    const int job = whole_->order()[place];
    rest_->remove(*whole_, place);
    const HeadsAndTails::Trials trials = rest_->try_everywhere(job);
    work_counter_.add(work_of_a_trial(problem_, problem_.jobs));
    if (trials.least < schedule.makespan) {
        const int better = trials.first_within(
            target == Target::best_place ? trials.least : schedule.makespan - 1);
        schedule.makespan = trials.makespans[better];
        whole_->insert(*rest_, job, better);
        work_counter_.add(work_of_a_trial(problem_, problem_.jobs));
    }
}

}  // namespace flowshop
