#include "search/run.hpp"

#include <algorithm>
#include <boost/scope/scope_exit.hpp>
#include <new>
#include <thread>

#include "loader/crash_guard.hpp"
#include "loader/hang_guard.hpp"
#include "search/search.hpp"

namespace journeyman {
namespace {

constexpr std::size_t reserve_bytes = std::size_t{32} << 20;

// Copies a thread's results into a context of its own. The thread can never change them again.
void take_over(Runner& from, Runner& to) {
    to.best = to.context.create();
    to.seconds = from.seconds;
    to.steps = from.steps;
    if (!from.results_mutex.try_lock_for(std::chrono::seconds(1))) {
        return;  // It hangs in the middle of changing them.
    }
    to.tally = from.tally;
    if (const Solution* best = from.best_so_far; best != nullptr && best->filled) {
        to.context.adopt(*best, *to.best);
    }
    if (from.archive) {
        for (const auto& [id, entry] : from.archive->entries()) {
            SolutionPointer copy = to.context.create();
            to.context.adopt(*entry, *copy);
            to.archive->take(std::move(copy));
        }
    }
}

}  // namespace

Run::Run(const Mission& mission, CancellationToken cancellation)
    : mission_(mission), crew_(mission.threads(), std::move(cancellation)) {
    for (std::uint32_t member = 0; member < mission.threads(); ++member) {
        Runner& runner = *runners_.emplace_back(std::make_unique<Runner>(mission, crew_, member));
        if (mission.options.start) {
            runner.start = runner.context.create();
            if (member == 0) {
                read_start(runner);
            } else {
                // Any thread may write the result, and a domain may word it after the start.
                std::vector<std::string> repeated;
                runner.context.read(mission.start_front.empty() ? *mission.options.start
                                                                : mission.start_front.back(),
                                    *runner.start, repeated);
                runner.context.adopt(*runners_.front()->start, *runner.start);
            }
        }
    }
}

// A whole front enters the archive, and its last solution is the one that a construction gives.
void Run::read_start(Runner& runner) {
    if (mission_.start_front.empty()) {
        runner.context.read(*mission_.options.start, *runner.start, warnings_);
    }
    for (const InputFile& file : mission_.start_front) {
        // What had to be mended in one solution will have been in all.
        std::vector<std::string> repeated;
        runner.context.read(file, *runner.start, warnings_.empty() ? warnings_ : repeated);
        if (runner.start->feasible()) {
            runner.archive->offer(runner.start->handle, *runner.start);
        }
    }
}

void Run::search(Runner& runner) noexcept {
    try {
        const SpareStack spare;
        runner.stopwatch.restart();
        Search search(runner, mission_.root().briefing());
        {
            const std::scoped_lock lock(runner.results_mutex);
            runner.best_so_far = search.best().get();
        }
        const boost::scope::scope_exit keep([&] { runner.best = std::move(search.best()); });
        try {
            search.run(mission_.root());
            runner.conclude();
        } catch (const std::bad_alloc&) {
            runner.failure = nullptr;
            runner.ending = Ending::memory;
            crew_.dismissed = true;
        }
        if (runner.recorder) {
            runner.recorder->flush();
        }
    } catch (...) {
        runner.fail();
    }
    crew_.team.leave();
}

RunResult& Run::execute(const Recording& recording) {
    for (const auto& runner : runners_) {
        if (recording.sink != nullptr) {
            runner->recorder.emplace(*recording.sink, recording.cap / mission_.threads(),
                                     runner->member, mission_.threads(), mission_.open_ended());
        }
    }
    {
        const PluginCall call(mission_.plugin_names());
        // Its pages are never touched. A search that runs out of memory leaves this much to save
        // with.
        reserve_.reset(new (std::nothrow) char[reserve_bytes]);
        std::vector<std::jthread> others;
        try {
            for (std::size_t member = 1; member < runners_.size(); ++member) {
                others.emplace_back([this, member] { search(*runners_[member]); });
            }
        } catch (...) {
            runners_.front()->fail();
        }
        search(*runners_.front());
    }
    reserve_.reset();
    return collect();
}

RunResult& Run::salvage() {
    for (std::unique_ptr<Runner>& runner : runners_) {
        auto copy = std::make_unique<Runner>(mission_, crew_, runner->member);
        const PluginCall call(mission_.instance->domain().error().culprit());
        take_over(*runner.release(), *copy);  // Its thread may still be using it.
        runner = std::move(copy);
    }
    return collect();
}

RunResult& Run::collect() {
    result_.tally = Tally(mission_.instance->heuristics().size());
    for (const auto& runner : runners_) {
        if (runner->failure) {
            std::rethrow_exception(runner->failure);
        }
        result_.ending = std::max(result_.ending, runner->ending);
        result_.seconds = std::max(result_.seconds, runner->seconds);
        result_.steps += runner->steps;
        result_.recorded_steps += runner->recorder ? runner->recorder->recorded() : 0;
        result_.tally.merge(runner->tally);
    }
    if (crew_.cancellation.cancelled()) {
        result_.ending = Ending::interrupt;
    }
    if (mission_.instance->objective_count() == 1) {
        collect_best();
    } else {
        collect_front();
        collect_answers();
    }
    if (result_.ending == Ending::memory && result_.solutions.empty()) {
        throw std::bad_alloc();
    }
    return result_;
}

void Run::collect_best() {
    const auto rank = [](const std::unique_ptr<Runner>& runner) {
        const Solution& best = *runner->best;
        return std::tuple(!best.filled, best.violation, best.objectives[0]);
    };
    SolutionPointer& best = (*std::ranges::min_element(runners_, {}, rank))->best;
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
    const std::size_t objectives = mission_.instance->objective_count();
    const auto front = ParetoArchive::create(objectives, mission_.archive_cap());
    std::vector<SolutionPointer>& solutions = result_.solutions;
    std::vector<ParetoArchive::Id> displaced;
    for (const auto& runner : runners_) {
        for (SolutionPointer& solution : runner->archive->release()) {
            const std::span<const double> point(solution->objectives.data(), objectives);
            if (front->admits(point)) {
                runner->context.verify(*solution);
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
    for (const auto& runner : runners_) {
        for (const auto& [weights, solution] : runner->answers) {
            if (solution->feasible()) {
                runner->context.verify(*solution);
                result_.answers.push_back({weights, solution->objectives});
            }
        }
    }
    std::ranges::stable_sort(result_.answers, std::greater(), &PreferenceAnswer::weights);
}

RunStatus Run::status() const {
    RunStatus status;
    double best = jm::infinity;
    for (const auto& runner : runners_) {
        const Gauge& gauge = runner->gauge;
        status.progress = std::max(status.progress, gauge.progress.load());
        status.archived = std::max(status.archived, gauge.archived.load());
        status.steps += gauge.steps;
        best = std::min(best, gauge.best.load());
    }
    if (best < jm::infinity) {
        status.best = best * mission_.instance->signs()[0];
    }
    return status;
}

}  // namespace journeyman
