#include "search/thread_state.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "journeyman/random.hpp"

namespace journeyman {
namespace {

constexpr double review_interval = 1e-3;

std::uint64_t share_of_steps(const PreparedRun& prepared, std::uint32_t member) {
    if (prepared.budget.timed()) {
        return std::numeric_limits<std::uint64_t>::max();
    }
    return prepared.budget.steps / prepared.threads() +
           (member < prepared.budget.steps % prepared.threads() ? 1 : 0);
}

ThreadState& thread_of(void* state) { return *static_cast<ThreadState*>(state); }

// A child's deadline counts too, but not the step budget: a counted call runs to its end.
std::uint32_t expired(void* state) {
    ThreadState& thread = thread_of(state);
    return thread.stopwatch.read() >= thread.search_deadline ||
           thread.shared.cancellation.cancelled() ||
           thread.shared.stop_all.load(std::memory_order_relaxed);
}

std::uint32_t wanted(void* state, const double* objectives) {
    ThreadState& thread = thread_of(state);
    try {
        Objectives minimised;
        thread.context.minimise(objectives, minimised);
        return thread.archive && thread.archive->admits(minimised);
    } catch (...) {
        thread.fail();
        return 0;
    }
}

void offer(void* state, const jm_solution* solution, const double* objectives) {
    ThreadState& thread = thread_of(state);
    try {
        Value value;
        thread.context.minimise(objectives, value.objectives);
        if (thread.archive) {
            const std::scoped_lock lock(thread.results_mutex);
            thread.archive->offer(solution, value);
        }
    } catch (...) {
        thread.fail();
    }
}

}  // namespace

ThreadState::ThreadState(const PreparedRun& prepared_run, SharedState& shared_state,
                         std::uint32_t index)
    : prepared(prepared_run),
      shared(shared_state),
      member(index),
      step_budget(share_of_steps(prepared, member)),
      stopwatch(prepared.budget.clock),
      search_deadline(prepared.budget.timed() ? prepared.budget.seconds : jm::infinity),
      context(*prepared.instance, domain_host(),
              jm::Random::derive(prepared.options.seed, 2 * member)),
      statistics(prepared.instance->heuristics().size()),
      progress_rate(1 / (prepared.budget.timed() ? prepared.budget.seconds
                                                 : std::max<double>(1, step_budget))),
      step_limit(step_budget) {
    if (prepared.instance->objective_count() > 1) {
        archive.emplace(context, prepared.archive_cap(), prepared.threads());
    }
}

jm_domain_host ThreadState::domain_host() {
    return {sizeof(jm_domain_host), this, expired, wanted, offer};
}

void ThreadState::review() {
    const double deadline = prepared.budget.timed() ? prepared.budget.seconds : jm::infinity;
    if (shared.cancellation.cancelled()) {
        end(StopReason::interrupt);
    } else if (seconds >= deadline) {
        end(StopReason::budget);
    } else if (seconds >= stall_deadline) {
        end(StopReason::stall);
    } else if (shared.stop_all.load(std::memory_order_relaxed)) {
        end(StopReason::solver);
    }
    next_review = std::min(seconds + review_interval, deadline);

    if (const double share = progress(); share < 1) {
        const std::scoped_lock lock(results_mutex);
        if (share >= next_activity) {
            statistics.mark_activity(share);
            next_activity = (std::floor(share * activity_marks) + 1) / activity_marks;
        }
        if (share >= next_snapshot) {
            take_snapshot();
            next_snapshot = std::exp2(std::ilogb(share) + 1);
        }
    }

    published.progress.store(progress(), std::memory_order_relaxed);
    published.steps.store(steps, std::memory_order_relaxed);
    published.archived.store(archive ? archive->entries().size() : 0, std::memory_order_relaxed);
}

void ThreadState::take_snapshot() {
    if (!archive || member != 0) {
        return;
    }
    const std::size_t objectives = prepared.instance->objective_count();
    Points front(objectives);
    for (const auto& [id, entry] : archive->entries()) {
        front.add({entry->objectives.data(), objectives});
    }
    statistics.add({seconds, steps, std::move(front)});
}

void ThreadState::conclude() {
    tick();
    const std::scoped_lock lock(results_mutex);
    statistics.mark_activity(std::min(progress(), 1.0));
    take_snapshot();
}

void ThreadState::improved() {
    if (!prepared.budget.stall) {
        return;
    }
    if (prepared.budget.timed()) {
        stall_deadline = seconds + *prepared.budget.stall;
    } else {
        const double patience = std::ceil(*prepared.budget.stall / prepared.threads());
        step_limit = std::min(step_budget, steps + static_cast<std::uint64_t>(patience));
    }
}

void ThreadState::reached(double objective) {
    seconds = stopwatch.read();
    statistics.improve({seconds, steps, objective});
    published.best.store(objective, std::memory_order_relaxed);
    if (prepared.budget.target &&
        objective <= *prepared.budget.target * prepared.instance->signs()[0]) {
        end(StopReason::target);
        // Stopping the others at an unforeseeable step would make a step budget unrepeatable.
        if (prepared.budget.timed()) {
            shared.stop_all = true;
        }
    }
}

void ThreadState::end(StopReason cause) {
    if (!done) {
        done = true;
        stop_reason = cause;
    }
}

jm_status ThreadState::fail() noexcept {
    if (!failure) {
        failure = std::current_exception();
    }
    done = true;
    shared.stop_all = true;
    return JM_FAULT;
}

const Strategy& ThreadState::child_strategy(std::string_view name) {
    if (name.empty()) {
        if (!prepared.decomposer) {
            throw BadInput(
                "this solver runs another in child searches; name a solver of one objective in its "
                "place, and it is used by itself");
        }
        return *prepared.named;
    }
    auto found = child_strategies.find(name);
    if (found == child_strategies.end()) {
        auto strategy = std::make_unique<Strategy>(
            default_choice(prepared.registry, prepared.registry.solver(name), *prepared.instance),
            *prepared.instance, prepared.options.permissions, true);
        found = child_strategies.emplace(name, std::move(strategy)).first;
    }
    return *found->second;
}

}  // namespace journeyman
