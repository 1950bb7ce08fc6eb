#include "search/runner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "journeyman/random.hpp"

namespace journeyman {
namespace {

constexpr double review_interval = 1e-3;

std::uint64_t share_of_steps(const Mission& mission, std::uint32_t member) {
    if (mission.budget.timed()) {
        return std::numeric_limits<std::uint64_t>::max();
    }
    return mission.budget.steps / mission.threads() +
           (member < mission.budget.steps % mission.threads() ? 1 : 0);
}

Runner& runner_of(void* state) { return *static_cast<Runner*>(state); }

// A child's deadline counts too, but not the step budget: a counted call runs to its end.
std::uint32_t expired(void* state) {
    Runner& runner = runner_of(state);
    return runner.stopwatch.read() >= runner.search_deadline ||
           runner.crew.cancellation.cancelled() ||
           runner.crew.dismissed.load(std::memory_order_relaxed);
}

std::uint32_t wanted(void* state, const double* objectives) {
    Runner& runner = runner_of(state);
    try {
        Objectives minimised;
        runner.context.minimise(objectives, minimised);
        return runner.archive && runner.archive->admits(minimised);
    } catch (...) {
        runner.fail();
        return 0;
    }
}

void offer(void* state, const jm_solution* solution, const double* objectives) {
    Runner& runner = runner_of(state);
    try {
        Value value;
        runner.context.minimise(objectives, value.objectives);
        if (runner.archive) {
            const std::scoped_lock lock(runner.results_mutex);
            runner.archive->offer(solution, value);
        }
    } catch (...) {
        runner.fail();
    }
}

}  // namespace

Runner::Runner(const Mission& run_mission, Crew& run_crew, std::uint32_t thread)
    : mission(run_mission),
      crew(run_crew),
      member(thread),
      step_budget(share_of_steps(mission, member)),
      stopwatch(mission.budget.clock),
      search_deadline(mission.budget.timed() ? mission.budget.seconds : jm::infinity),
      context(*mission.instance, domain_host(),
              jm::Random::derive(mission.options.seed, 2 * member)),
      tally(mission.instance->heuristics().size()),
      progress_rate(
          1 / (mission.budget.timed() ? mission.budget.seconds : std::max<double>(1, step_budget))),
      step_limit(step_budget) {
    if (mission.instance->objective_count() > 1) {
        archive.emplace(context, mission.archive_cap(), mission.threads());
    }
}

jm_domain_host Runner::domain_host() {
    return {sizeof(jm_domain_host), this, expired, wanted, offer};
}

void Runner::review() {
    const double deadline = mission.budget.timed() ? mission.budget.seconds : jm::infinity;
    if (crew.cancellation.cancelled()) {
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
        const std::scoped_lock lock(results_mutex);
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

void Runner::take_snapshot() {
    if (!archive || member != 0) {
        return;
    }
    const std::size_t objectives = mission.instance->objective_count();
    Points front(objectives);
    for (const auto& [id, entry] : archive->entries()) {
        front.add({entry->objectives.data(), objectives});
    }
    tally.add({seconds, steps, std::move(front)});
}

void Runner::conclude() {
    tick();
    const std::scoped_lock lock(results_mutex);
    tally.mark_activity(std::min(progress(), 1.0));
    take_snapshot();
}

void Runner::improved() {
    if (!mission.budget.stall) {
        return;
    }
    if (mission.budget.timed()) {
        stall_deadline = seconds + *mission.budget.stall;
    } else {
        const double patience = std::ceil(*mission.budget.stall / mission.threads());
        step_limit = std::min(step_budget, steps + static_cast<std::uint64_t>(patience));
    }
}

void Runner::reached(double objective) {
    seconds = stopwatch.read();
    tally.improve({seconds, steps, objective});
    gauge.best.store(objective, std::memory_order_relaxed);
    if (mission.budget.target &&
        objective <= *mission.budget.target * mission.instance->signs()[0]) {
        end(Ending::target);
        // Stopping the others at an unforeseeable step would make a step budget unrepeatable.
        if (mission.budget.timed()) {
            crew.dismissed = true;
        }
    }
}

void Runner::end(Ending cause) {
    if (!done) {
        done = true;
        ending = cause;
    }
}

jm_status Runner::fail() noexcept {
    if (!failure) {
        failure = std::current_exception();
    }
    done = true;
    crew.dismissed = true;
    return JM_FAULT;
}

const Strategy& Runner::child_strategy(std::string_view name) {
    if (name.empty()) {
        if (!mission.decomposer) {
            throw BadInput(
                "this solver runs another in child searches; name a solver of one objective in its "
                "place, and it is used by itself");
        }
        return *mission.named;
    }
    auto found = child_strategies.find(name);
    if (found == child_strategies.end()) {
        auto strategy = std::make_unique<Strategy>(
            default_choice(mission.registry, mission.registry.solver(name), *mission.instance),
            *mission.instance, mission.options.permissions, true);
        found = child_strategies.emplace(name, std::move(strategy)).first;
    }
    return *found->second;
}

}  // namespace journeyman
