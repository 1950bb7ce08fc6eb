#include "flowshop/heuristics.hpp"

#include <utility>

namespace flowshop {
namespace {

int share(double parameter, double count) { return static_cast<int>(parameter * count); }

}  // namespace

std::vector<jm::Heuristic> Heuristics::list() {
    return {{"move a job", JM_MUTATION, 0},
            {"swap two jobs", JM_MUTATION, 0},
            {"shuffle all", JM_MUTATION, 0},
            {"shuffle some", JM_MUTATION, JM_USES_INTENSITY},
            {"rebuild by NEH", JM_MUTATION, 0},
            {"reinsert random jobs", JM_RUIN_RECREATE, JM_USES_INTENSITY},
            {"reinsert by beam search", JM_RUIN_RECREATE, JM_USES_INTENSITY | JM_USES_DEPTH},
            {"descent to best places", JM_LOCAL_SEARCH, 0},
            {"descent to earliest places", JM_LOCAL_SEARCH, 0},
            {"pass to best places", JM_LOCAL_SEARCH, JM_USES_DEPTH},
            {"pass to earliest places", JM_LOCAL_SEARCH, JM_USES_DEPTH},
            {"order crossover", JM_CROSSOVER, 0},
            {"precedence crossover", JM_CROSSOVER, 0},
            {"place crossover", JM_CROSSOVER, 0},
            {"prefix crossover", JM_CROSSOVER, 0}};
}

Heuristics::Heuristics(const Problem& problem, jm::Host host, std::uint64_t seed)
    : problem_(problem),
      random_(seed),
      work_counter_(host),
      insertion_(problem, work_counter_),
      descent_(problem, work_counter_),
      crossover_(problem.jobs, random_),
      positions_(hyflex::numbers_below(problem.jobs)) {}

void Heuristics::construct(Schedule& schedule) {
    insertion_.complete({}, draw_positions(problem_.jobs), 1, schedule);
    schedule.locally_optimal = false;
    work_counter_.take();
}

void Heuristics::apply(jm::Move& move, Schedule& schedule, const Schedule* mate) {
    const std::uint32_t heuristic = move.heuristic();
    if (problem_.jobs < 2) {
        return;
    }
    if (heuristic >= best_descent && heuristic <= earliest_pass) {
        descend(move, schedule);
    } else {
        before_ = schedule.order;
        if (heuristic >= neh && heuristic <= beam_reinsertion) {
            rebuild(move, schedule);
        } else {
            rearrange(move, schedule.order, mate);
            if (schedule.order != before_) {
                schedule.makespan = problem_.makespan(schedule.order);
                work_counter_.add(problem_.times.size() / 6);
            }
        }
        schedule.locally_optimal = schedule.locally_optimal && schedule.order == before_;
    }
    move.add_work(20 + problem_.jobs / 8 + work_counter_.take());
}

void Heuristics::rearrange(const jm::Move& move, Order& order, const Schedule* mate) {
    switch (move.heuristic()) {
        case job_move: {
            const std::span<const int> positions = draw_positions(2);
            order.erase(order.begin() + positions[0]);
            order.insert(order.begin() + positions[1], before_[positions[0]]);
            return;
        }
        case job_swap: {
            const int position = random_.below(problem_.jobs);
            return std::swap(order[position], order[random_.below(problem_.jobs)]);
        }
        case full_shuffle:
            return random_.shuffle(order);
        case partial_shuffle: {
            const auto positions = draw_positions(2 + share(move.intensity(), problem_.jobs - 2));
            for (std::size_t left = positions.size(); left > 1; --left) {
                std::swap(order[positions[left - 1]], order[positions[random_.below(left)]]);
            }
            return;
        }
        case order_crossover:
            return crossover_.by_order(before_, mate->order, order);
        case precedence_crossover:
            return crossover_.by_precedence(before_, mate->order, order);
        case pmx_crossover:
            return crossover_.by_place(before_, mate->order, order);
        default:
            return crossover_.by_prefix(before_, mate->order, order);
    }
}

void Heuristics::rebuild(const jm::Move& move, Schedule& schedule) {
    if (move.heuristic() == neh) {
        return insertion_.complete({}, before_, 1, schedule);
    }
    constexpr int gone = -1;
    const int count = 1 + share(move.intensity(), (problem_.jobs - 1) / 2.0);
    taken_.clear();
    for (const int position : draw_positions(count)) {
        taken_.push_back(std::exchange(schedule.order[position], gone));
    }
    std::erase(schedule.order, gone);
    const int width = move.heuristic() == reinsertion ? 1 : 1 + share(move.depth(), count - 1);
    insertion_.complete(schedule.order, taken_, width, schedule);
}

void Heuristics::descend(const jm::Move& move, Schedule& schedule) {
    if (schedule.locally_optimal) {
        return;
    }
    const std::uint32_t heuristic = move.heuristic();
    const auto target = heuristic == best_descent || heuristic == best_pass
                            ? Descent::Target::best_position
                            : Descent::Target::earliest_position;
    if (heuristic <= earliest_descent) {
        descent_.settle(schedule, target);
    } else {
        descent_.pass(schedule, draw_positions(1 + share(move.depth(), problem_.jobs - 1)), target);
    }
}

std::span<const int> Heuristics::draw_positions(int count) {
    return hyflex::draw_some(random_, positions_, count);
}

}  // namespace flowshop
