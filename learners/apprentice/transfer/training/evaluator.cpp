#include "apprentice/transfer/training/evaluator.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <iterator>

#include "apprentice/transfer/feature_extractor.hpp"

namespace apprentice::transfer {
namespace {

constexpr double fewest_steps = 100;
constexpr double least_budget_factor = 1.0 / 16;
constexpr double most_drawn_steps = 10'000;

}  // namespace

Task Task::with_budget_times(double factor) const {
    Task task = *this;
    task.seconds *= factor;
    task.steps = static_cast<std::uint64_t>(std::ceil(factor * static_cast<double>(steps)));
    return task;
}

int compare(const Result& first, const Result& second) {
    if (first.violation != second.violation) {
        return first.violation < second.violation ? 1 : -1;
    }
    const double lead = second.objective - first.objective;
    if (first.violation > 0 || std::abs(lead) <= FeatureExtractor::tolerance(first.objective)) {
        return 0;
    }
    return lead > 0 ? 1 : -1;
}

std::vector<int> leads_of(std::span<const Result> results) {
    std::vector<int> leads(results.size());
    for (std::size_t index = 0; index < results.size(); ++index) {
        for (const Result& other : results) {
            leads[index] += compare(results[index], other);
        }
    }
    return leads;
}

void Evaluator::RoundRobin::add(const InstanceRuns& instance) {
    sets_[instance.signature].push_back(instance.handle.get());
}

jm_exercise* Evaluator::RoundRobin::next() {
    const std::size_t turn = turn_++;
    const std::vector<jm_exercise*>& set =
        std::next(sets_.begin(), static_cast<std::ptrdiff_t>(turn % sets_.size()))->second;
    return set[turn / sets_.size() % set.size()];
}

Evaluator::Evaluator(const jm::Training& training, const InstanceSplit& split)
    : training_(training), random_(jm::Random::derive(training.seed(), 1)) {
    for (const InstanceRuns& instance : split) {
        if (instance.handle) {
            parts_[instance.part].add(instance);
        }
    }
    parts_.try_emplace(Part::test, parts_[Part::validation]);
}

Task Evaluator::draw(Part part) {
    const jm::Settings settings = training_.settings();
    const jm::Practice::Request longest = training_search(training_, 0);
    Task task{parts_[part].next(), longest.seconds, longest.steps, random_.below(1U << 30U)};
    if (part == Part::test) {
        return task;
    }
    const Experience& experience = experience_[task.exercise];
    task.variation = random_.chance(settings.real("variation")) ? task.seed + 1 : 0;
    if (longest.steps == 0 && random_.chance(settings.real("step_tasks"))) {
        // Calls may be slow, so an instance's first such task is the shortest.
        const double most =
            experience.seconds_per_step == 0
                ? fewest_steps
                : std::min(longest.seconds / std::sqrt(settings.real("budget_range")) /
                               experience.seconds_per_step,
                           most_drawn_steps);
        if (most >= fewest_steps) {
            task.steps =
                std::llround(fewest_steps * std::pow(most / fewest_steps, random_.uniform()));
            return task;
        }
    }
    // The density is such that each doubling of the budget gets the same share of the time.
    const double range = settings.real("budget_range");
    const double factor = 1 / random_.uniform(1, range);
    task = task.with_budget_times(factor * experience.budget_factor);
    task.weight = std::sqrt(factor * (1 + range) / 2);
    return task;
}

Result Evaluator::search(const Trial& trial) const {
    struct State {
        const Trial& trial;
        Result result;
    } state{trial, {}};
    const auto work = [](void* raw, const jm_search* search, jm_sink error) {
        return jm::guard(error, [&] {
            auto& [given, result] = *static_cast<State*>(raw);
            result = search_varied(*given.weights, *search,
                                   draw_variation(*search->brief, given.task.variation));
        });
    };
    const auto& practice =
        *static_cast<const jm_training_practice*>(training_.table(JM_TABLE_PRACTICE));
    const Task& task = trial.task;
    jm::check(task.steps > 0 ? practice.study(training_.host(), task.exercise, task.steps,
                                              task.seed, work, &state)
                             : practice.study_for(training_.host(), task.exercise, task.seconds,
                                                  task.seed, work, &state));
    return state.result;
}

std::vector<Result> Evaluator::search(std::span<const Trial> trials) {
    const double began = training_.elapsed();
    std::vector<Result> results(trials.size());
    std::atomic<std::size_t> next = 0;
    // Only the training's own thread may ask whether to stop.
    const auto work = [&](bool own_thread) {
        for (std::size_t index = next++; index < trials.size(); index = next++) {
            results[index] = search(trials[index]);
            if (own_thread && training_.should_stop()) {
                next = trials.size();
            }
        }
    };
    std::vector<std::future<void>> others(
        std::min<std::size_t>(training_.threads(), trials.size()) - 1);
    std::ranges::generate(others, [&] { return std::async(std::launch::async, work, false); });
    work(true);
    std::ranges::for_each(others, &std::future<void>::get);
    // Checked afterwards, since an interrupt cuts a search short.
    if (training_.should_stop()) {
        throw jm::Halt(JM_STOP);
    }
    learn_from(trials.front().task, results, training_.elapsed() - began);
    return results;
}

void Evaluator::learn_from(const Task& task, std::span<const Result> results, double seconds) {
    Experience& experience = experience_[task.exercise];
    if (task.steps > 0) {
        experience.seconds_per_step = seconds / static_cast<double>(task.steps * results.size());
    }
    const bool tied = std::ranges::all_of(
        results, [&](const Result& result) { return compare(result, results[0]) == 0; });
    experience.budget_factor =
        std::clamp(experience.budget_factor * (tied ? 0.5 : 1.25), least_budget_factor, 1.0);
}

}  // namespace apprentice::transfer
