#include "search/run.hpp"

#include <algorithm>
#include <thread>

#include "common/interrupt.hpp"
#include "loader/crash_guard.hpp"
#include "search/search.hpp"

namespace journeyman {

Run::Run(const Plan& plan) : plan_(plan), crew_(plan.threads) {
    for (std::uint32_t member = 0; member < plan.threads; ++member) {
        Worker& worker = *workers_.emplace_back(std::make_unique<Worker>(plan, crew_, member));
        if (plan.start) {
            worker.start = worker.context.create();
            if (member == 0) {
                read_start(worker);
            } else {
                worker.context.adopt(*workers_.front()->start, *worker.start);
            }
        }
    }
}

// A whole front enters the archive, and its last solution is the one that a construction gives.
void Run::read_start(Worker& worker) {
    if (plan_.start_front.empty()) {
        worker.context.read(*plan_.start, *worker.start, warnings_);
    }
    for (const InputFile& file : plan_.start_front) {
        // What had to be mended in one solution will have been in all.
        std::vector<std::string> repeated;
        worker.context.read(file, *worker.start, warnings_.empty() ? warnings_ : repeated);
        if (worker.start->feasible()) {
            worker.archive->offer(worker.start->handle, *worker.start);
        }
    }
}

void Run::search(Worker& worker) noexcept {
    try {
        const SpareStack spare;
        worker.stopwatch.restart();
        Search search(worker, plan_.root().briefing());
        search.run(plan_.root());
        worker.best = std::move(search.best());
        worker.conclude();
        if (worker.recorder) {
            worker.recorder->flush();
        }
    } catch (...) {
        worker.fail();
    }
    crew_.team.leave();
}

RunResult& Run::execute(const Recording& recording) {
    for (const auto& worker : workers_) {
        if (recording.sink != nullptr) {
            worker->recorder.emplace(*recording.sink, recording.cap / plan_.threads, worker->member,
                                     plan_.threads, plan_.open_ended());
        }
    }
    {
        std::vector<std::jthread> others;
        try {
            for (std::size_t member = 1; member < workers_.size(); ++member) {
                others.emplace_back([this, member] { search(*workers_[member]); });
            }
        } catch (...) {
            workers_.front()->fail();
        }
        search(*workers_.front());
    }

    result_.tally = Tally(plan_.instance->heuristics().size());
    for (const auto& worker : workers_) {
        if (worker->failure) {
            std::rethrow_exception(worker->failure);
        }
        result_.ending = std::max(result_.ending, worker->ending);
        result_.seconds = std::max(result_.seconds, worker->seconds);
        result_.steps += worker->steps;
        result_.recorded_steps += worker->recorder ? worker->recorder->recorded() : 0;
        result_.tally.merge(worker->tally);
    }
    if (interrupted()) {
        result_.ending = Ending::interrupt;
    }
    if (plan_.instance->objective_count() == 1) {
        collect_best();
    } else {
        collect_front();
        collect_answers();
    }
    return result_;
}

void Run::collect_best() {
    const auto rank = [](const std::unique_ptr<Worker>& worker) {
        const Solution& best = *worker->best;
        return std::tuple(!best.filled, best.violation, best.objectives[0]);
    };
    SolutionPointer& best = (*std::ranges::min_element(workers_, {}, rank))->best;
    if (!best->filled) {
        return;
    }
    if (!best->feasible()) {
        result_.nearest_miss = std::move(best);
        return;
    }
    best->owner->verify(*best);
    result_.solutions.push_back(std::move(best));
}

// Recomputing may move a point by a rounding error, so dominance is settled after it.
void Run::collect_front() {
    const std::size_t objectives = plan_.instance->objective_count();
    const auto front = ParetoArchive::create(objectives, plan_.archive_cap);
    std::vector<SolutionPointer>& solutions = result_.solutions;
    std::vector<ParetoArchive::Id> displaced;
    for (const auto& worker : workers_) {
        for (SolutionPointer& solution : worker->archive->release()) {
            const std::span<const double> point(solution->objectives.data(), objectives);
            if (front->admits(point)) {
                worker->context.verify(*solution);
                if (front->insert(point, solutions.size(), displaced)) {
                    solutions.push_back(std::move(solution));
                }
            }
        }
    }
    for (const ParetoArchive::Id id : displaced) {
        solutions[id].reset();
    }
    std::erase(solutions, nullptr);
    std::ranges::sort(solutions, {}, [](const SolutionPointer& s) { return s->objectives; });
}

void Run::collect_answers() {
    for (const auto& worker : workers_) {
        for (const auto& [weights, solution] : worker->answers) {
            if (solution->feasible()) {
                worker->context.verify(*solution);
                result_.answers.push_back({weights, solution->objectives});
            }
        }
    }
    std::ranges::stable_sort(result_.answers, std::greater(), &PreferenceAnswer::weights);
}

RunStatus Run::status() const {
    RunStatus status;
    double best = jm::infinity;
    for (const auto& worker : workers_) {
        const Gauge& gauge = worker->gauge;
        status.progress = std::max(status.progress, gauge.progress.load());
        status.archived = std::max(status.archived, gauge.archived.load());
        status.steps += gauge.steps;
        best = std::min(best, gauge.best.load());
    }
    if (best < jm::infinity) {
        status.best = best * plan_.instance->signs()[0];
    }
    return status;
}

}  // namespace journeyman
