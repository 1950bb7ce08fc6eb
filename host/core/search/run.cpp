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
void take_over(ThreadState& from, ThreadState& to) {
    to.best = to.context.create();
    to.seconds = from.seconds;
    to.steps = from.steps;
    if (!from.results_mutex.try_lock_for(std::chrono::seconds(1))) {
        return;  // It hangs in the middle of changing them.
    }
    to.statistics = from.statistics;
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

Run::Run(const PreparedRun& prepared, CancellationToken cancellation)
    : prepared_(prepared), shared_(prepared.threads(), std::move(cancellation)) {
    for (std::uint32_t member = 0; member < prepared.threads(); ++member) {
        ThreadState& thread =
            *threads_.emplace_back(std::make_unique<ThreadState>(prepared, shared_, member));
        if (prepared.options.start) {
            thread.start = thread.context.create();
            if (member == 0) {
                read_start(thread);
            } else {
                // Any thread may write the result, and a domain may word it after the start.
                std::vector<std::string> repeated;
                thread.context.read(prepared.start_front.empty() ? *prepared.options.start
                                                                 : prepared.start_front.back(),
                                    *thread.start, repeated);
                thread.context.adopt(*threads_.front()->start, *thread.start);
            }
        }
    }
}

// A whole front enters the archive, and its last solution is the one that a construction gives.
void Run::read_start(ThreadState& thread) {
    if (prepared_.start_front.empty()) {
        thread.context.read(*prepared_.options.start, *thread.start, warnings_);
    }
    for (const InputFile& file : prepared_.start_front) {
        // What had to be mended in one solution will have been in all.
        std::vector<std::string> repeated;
        thread.context.read(file, *thread.start, warnings_.empty() ? warnings_ : repeated);
        if (thread.start->feasible()) {
            thread.archive->offer(thread.start->handle, *thread.start);
        }
    }
}

void Run::search(ThreadState& thread) noexcept {
    try {
        const SpareStack spare;
        thread.stopwatch.restart();
        Search search(thread, prepared_.root().solver_view());
        {
            const std::scoped_lock lock(thread.results_mutex);
            thread.best_so_far = search.best().get();
        }
        const boost::scope::scope_exit keep([&] { thread.best = std::move(search.best()); });
        try {
            search.run(prepared_.root());
            thread.conclude();
        } catch (const std::bad_alloc&) {
            thread.failure = nullptr;
            thread.stop_reason = StopReason::memory;
            shared_.stop_all = true;
        }
        if (thread.recorder) {
            thread.recorder->flush();
        }
    } catch (...) {
        thread.fail();
    }
    shared_.team.leave();
}

RunResult& Run::execute(const Recording& recording) {
    for (const auto& thread : threads_) {
        if (recording.sink != nullptr) {
            thread->recorder.emplace(*recording.sink, recording.cap / prepared_.threads(),
                                     thread->member, prepared_.threads(), prepared_.open_ended());
        }
    }
    {
        const PluginCall call(prepared_.plugin_names());
        // Its pages are never touched. A search that runs out of memory leaves this much to save
        // with.
        reserve_.reset(new (std::nothrow) char[reserve_bytes]);
        std::vector<std::jthread> others;
        try {
            for (std::size_t member = 1; member < threads_.size(); ++member) {
                others.emplace_back([this, member] { search(*threads_[member]); });
            }
        } catch (...) {
            threads_.front()->fail();
        }
        search(*threads_.front());
    }
    reserve_.reset();
    return collect();
}

RunResult& Run::salvage() {
    for (std::unique_ptr<ThreadState>& thread : threads_) {
        auto copy = std::make_unique<ThreadState>(prepared_, shared_, thread->member);
        const PluginCall call(prepared_.instance->domain().error().culprit());
        take_over(*thread.release(), *copy);  // Its thread may still be using it.
        thread = std::move(copy);
    }
    return collect();
}

RunResult& Run::collect() {
    result_.statistics = SearchStatistics(prepared_.instance->heuristics().size());
    for (const auto& thread : threads_) {
        if (thread->failure) {
            std::rethrow_exception(thread->failure);
        }
        result_.stop_reason = std::max(result_.stop_reason, thread->stop_reason);
        result_.seconds = std::max(result_.seconds, thread->seconds);
        result_.steps += thread->steps;
        result_.recorded_steps += thread->recorder ? thread->recorder->recorded() : 0;
        result_.statistics.merge(thread->statistics);
    }
    if (shared_.cancellation.cancelled()) {
        result_.stop_reason = StopReason::interrupt;
    }
    if (prepared_.instance->objective_count() == 1) {
        collect_best();
    } else {
        collect_front();
        collect_answers();
    }
    if (result_.stop_reason == StopReason::memory && result_.solutions.empty()) {
        throw std::bad_alloc();
    }
    return result_;
}

void Run::collect_best() {
    const auto rank = [](const std::unique_ptr<ThreadState>& thread) {
        const Solution& best = *thread->best;
        return std::tuple(!best.filled, best.violation, best.objectives[0]);
    };
    SolutionPointer& best = (*std::ranges::min_element(threads_, {}, rank))->best;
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
    const std::size_t objectives = prepared_.instance->objective_count();
    const auto front = ParetoArchive::create(objectives, prepared_.archive_cap());
    std::vector<SolutionPointer>& solutions = result_.solutions;
    std::vector<ParetoArchive::Id> displaced;
    for (const auto& thread : threads_) {
        for (SolutionPointer& solution : thread->archive->release()) {
            const std::span<const double> point(solution->objectives.data(), objectives);
            if (front->admits(point)) {
                thread->context.verify(*solution);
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
    for (const auto& thread : threads_) {
        for (const auto& [weights, solution] : thread->answers) {
            if (solution->feasible()) {
                thread->context.verify(*solution);
                result_.answers.push_back({weights, solution->objectives});
            }
        }
    }
    std::ranges::stable_sort(result_.answers, std::greater(), &PreferenceAnswer::weights);
}

RunStatus Run::status() const {
    RunStatus status;
    double best = jm::infinity;
    for (const auto& thread : threads_) {
        const ThreadProgress& published = thread->published;
        status.progress = std::max(status.progress, published.progress.load());
        status.archived = std::max(status.archived, published.archived.load());
        status.steps += published.steps;
        status.decoded += published.decoded;
        best = std::min(best, published.best.load());
    }
    if (best < jm::infinity) {
        status.best = best * prepared_.instance->signs()[0];
    }
    return status;
}

}  // namespace journeyman
