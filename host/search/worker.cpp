#include "search/worker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/interrupt.hpp"
#include "journeyman/random.hpp"

namespace journeyman {
namespace {

constexpr double review_interval = 1e-3;

std::uint64_t share_of_steps(const Plan& plan, std::uint32_t member) {
    if (plan.budget.timed()) {
        return std::numeric_limits<std::uint64_t>::max();
    }
    return plan.budget.steps / plan.threads + (member < plan.budget.steps % plan.threads ? 1 : 0);
}

Worker& worker_of(void* state) { return *static_cast<Worker*>(state); }

// A child's deadline counts too, but not the step budget: a counted call runs to its end.
std::uint32_t expired(void* state) {
    Worker& worker = worker_of(state);
    return worker.stopwatch.read() >= worker.search_deadline || interrupted() ||
           worker.crew.dismissed.load(std::memory_order_relaxed);
}

std::uint32_t wanted(void* state, const double* objectives) {
    Worker& worker = worker_of(state);
    try {
        Objectives minimised;
        worker.context.minimise(objectives, minimised);
        return worker.archive && worker.archive->admits(minimised);
    } catch (...) {
        worker.fail();
        return 0;
    }
}

void offer(void* state, const jm_solution* solution, const double* objectives) {
    Worker& worker = worker_of(state);
    try {
        Value value;
        worker.context.minimise(objectives, value.objectives);
        if (worker.archive) {
            worker.archive->offer(solution, value);
        }
    } catch (...) {
        worker.fail();
    }
}

}  // namespace

Worker::Worker(const Plan& run_plan, Crew& run_crew, std::uint32_t thread)
    : plan(run_plan),
      crew(run_crew),
      member(thread),
      step_budget(share_of_steps(plan, member)),
      stopwatch(plan.budget.clock),
      search_deadline(plan.budget.timed() ? plan.budget.seconds : jm::infinity),
      context(*plan.instance, domain_host(), jm::Random::derive(plan.seed, 2 * member)),
      tally(plan.instance->heuristics().size()),
      progress_rate(1 /
                    (plan.budget.timed() ? plan.budget.seconds : std::max<double>(1, step_budget))),
      step_limit(step_budget) {
    if (plan.instance->objective_count() > 1) {
        archive.emplace(context, plan.archive_cap);
    }
}

jm_domain_host Worker::domain_host() {
    return {sizeof(jm_domain_host), this, expired, wanted, offer};
}

void Worker::review() {
    const double deadline = plan.budget.timed() ? plan.budget.seconds : jm::infinity;
    if (interrupted()) {
        end(Ending::interrupt);
    } else if (seconds >= deadline) {
        end(Ending::budget);
    } else if (seconds >= stall_deadline) {
        end(Ending::stall);
    } else if (crew.dismissed.load(std::memory_order_relaxed)) {
        end(Ending::solver);
    }
    next_review = std::min(seconds + review_interval, deadline);

    if (const double share = progress(); share < 1) {
        if (share >= next_activity) {
            tally.mark_activity(share);
            next_activity = (std::floor(share * activity_marks) + 1) / activity_marks;
        }
        if (share >= next_snapshot) {
            take_snapshot();
            next_snapshot = std::exp2(std::ilogb(share) + 1);
        }
    }

    gauge.progress.store(progress(), std::memory_order_relaxed);
    gauge.steps.store(steps, std::memory_order_relaxed);
    gauge.archived.store(archive ? archive->entries().size() : 0, std::memory_order_relaxed);
}

void Worker::take_snapshot() {
    if (!archive || member != 0) {
        return;
    }
    const std::size_t objectives = plan.instance->objective_count();
    Points front(objectives);
    for (const auto& [id, entry] : archive->entries()) {
        front.add({entry->objectives.data(), objectives});
    }
    tally.add({seconds, steps, std::move(front)});
}

void Worker::conclude() {
    tick();
    tally.mark_activity(std::min(progress(), 1.0));
    take_snapshot();
}

void Worker::improved() {
    if (!plan.budget.stall) {
        return;
    }
    if (plan.budget.timed()) {
        stall_deadline = seconds + *plan.budget.stall;
    } else {
        const double patience = std::ceil(*plan.budget.stall / plan.threads);
        step_limit = std::min(step_budget, steps + static_cast<std::uint64_t>(patience));
    }
}

void Worker::reached(double objective) {
    seconds = stopwatch.read();
    tally.improve({seconds, steps, objective});
    gauge.best.store(objective, std::memory_order_relaxed);
    if (plan.budget.target && objective <= *plan.budget.target * plan.instance->signs()[0]) {
        end(Ending::target);
        // Stopping the others at an unforeseeable step would make a step budget unrepeatable.
        if (plan.budget.timed()) {
            crew.dismissed = true;
        }
    }
}

void Worker::end(Ending cause) {
    if (!done) {
        done = true;
        ending = cause;
    }
}

jm_status Worker::fail() noexcept {
    if (!failure) {
        failure = std::current_exception();
    }
    done = true;
    crew.dismissed = true;
    return JM_FAULT;
}

const Strategy& Worker::child_strategy(std::string_view name) {
    if (name.empty()) {
        if (!plan.decomposer) {
            throw BadInput(
                "this solver runs another in child searches; name a solver of one objective in its "
                "place, and it is used by itself");
        }
        return *plan.named;
    }
    auto found = child_strategies.find(name);
    if (found == child_strategies.end()) {
        auto strategy =
            std::make_unique<Strategy>(default_choice(plan.registry.solver(name), *plan.instance),
                                       *plan.instance, plan.permissions, true);
        found = child_strategies.emplace(name, std::move(strategy)).first;
    }
    return *found->second;
}

}  // namespace journeyman
