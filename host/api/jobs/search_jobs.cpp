#include "jobs/search_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/hash.hpp"
#include "common/text.hpp"
#include "library/solve.hpp"
#include "loader/crash_guard.hpp"
#include "search/generator.hpp"
#include "store/run_queries.hpp"
#include "store/schema.hpp"
#include "store/sources.hpp"
#include "workers/watchdog.hpp"

namespace journeyman {
namespace {

constexpr double loading_patience = 120;
constexpr double untimed_patience = 30;

Watchdog guard_loading(std::optional<double> chosen = {}) {
    const double patience = chosen.value_or(loading_patience);
    return {patience, fmt::format("it hangs: loading took over {} s (`patience`)", patience)};
}

// A search lives while it makes steps, decodes sequences or spends its budget, and until that is
// spent.
Watchdog guard_search(const Run& run, std::optional<double> chosen) {
    const PreparedRun& prepared = run.prepared();
    const bool timed = prepared.budget.timed() && std::isfinite(prepared.budget.seconds);
    const double patience =
        chosen.value_or(timed ? 5 + 2 * prepared.budget.seconds : untimed_patience);
    return {patience,
            fmt::format("it hangs: the {} made no progress for {} s (`patience`)",
                        prepared.plugin_names(), readable(patience)),
            [&run, timed] {
                // Threads spend their steps at their own pace, and their time together.
                const RunStatus status = run.status();
                return status.progress < 1 || !timed
                           ? status.progress + static_cast<double>(status.steps + status.decoded)
                           : -1;
            }};
}

RunEstimate estimate_of(const Instance& instance, const Budget& budget) {
    return {instance.name(), instance.objective_count(),        {},
            budget.seconds,  static_cast<double>(budget.steps), instance.warnings()};
}

}  // namespace

void SearchJobs::fetch(const InstanceSource& source) {
    if (Json wanted = source; wanted != source_) {
        instance_.reset();
        if (source.files.empty()) {
            domain_ = &registry_.domain(source.domain);
            Settings settings(domain_->other_parameters());
            assign(source.generator_assignments, {{"generator", &settings}});
            files_ = {{fmt::format("{}-{}-{}", domain_->name(), source.size, source.seed),
                       generate_instance(*domain_, source.size, source.seed, settings)}};
        } else {
            files_ = read_files(source.files);
            domain_ = &choose_domain(registry_, source.domain, files_);
        }
        source_ = std::move(wanted);
    }
}

std::shared_ptr<const Instance> SearchJobs::load(Settings settings) {
    const auto same = [](const Settings::Entry& a, const Settings::Entry& b) {
        return a.given == b.given && a.value.text == b.value.text && a.content == b.content;
    };
    if (!instance_ ||
        !std::ranges::equal(instance_->settings().entries(), settings.entries(), same)) {
        instance_.reset();
        instance_ = std::make_shared<Instance>(*domain_, files_, std::move(settings));
    }
    return instance_;
}

CheckedRun SearchJobs::check_options(const CheckJob& job, std::uint64_t seed) {
    fetch(job.instance);
    name_in_crashes(
        fmt::format("the domain '{}' and the solver '{}'", domain_->name(),
                    job.solver.solver.empty() ? "that it recommends" : job.solver.solver));
    RunOptions options = job.options;
    options.domain = domain_->name();
    options.solver = job.solver.solver;
    options.seed = seed;
    if (!job.solver.model.empty()) {
        options.model = job.awaits_model ? InputFile{} : read_file(job.solver.model);
    }
    if (!job.solver.start.empty()) {
        options.start = read_file(job.solver.start);
    }
    return {registry_, std::move(options), nullptr,
            [this](const Plugin&, Settings settings) { return load(std::move(settings)); }};
}

std::shared_ptr<const PreparedRun> SearchJobs::prepare(const CheckJob& job, std::uint64_t seed) {
    const Watchdog watchdog = guard_loading(job.options.patience);
    return prepare_run(check_options(job, seed));
}

Message SearchJobs::list(const ListJob& job) {
    const Watchdog watchdog = guard_loading(job.patience);
    fetch(job.instance);
    std::vector<std::string> labels;
    if (const auto* catalogue = domain_->table<jm_domain_catalogue>(JM_TABLE_CATALOGUE)) {
        std::vector<jm_file> views(files_.size());
        std::ranges::transform(files_, views.begin(), &InputFile::view);
        PluginError error = domain_->error();
        error.check(
            catalogue->labels(views.data(), views.size(), jm::collect_in(labels), error.sink()));
    }
    return {{{"labels", labels}}, {}};
}

Message SearchJobs::check(const CheckJob& job) {
    if (job.awaits_model) {
        const Watchdog watchdog = guard_loading(job.options.patience);
        const CheckedRun checked = check_options(job, 1);
        RunEstimate estimate = estimate_of(*checked.instance, checked.budget);
        CheckJob untagged = job;
        untagged.options.tags.clear();
        estimate.configuration.hash = hash_of(to_text(untagged));
        return {estimate, {}};
    }
    const auto prepared = prepare(job, 1);
    RunEstimate estimate = estimate_of(*prepared->instance, prepared->budget);
    if (prepared->options.start) {
        const Watchdog watchdog = guard_loading(job.options.patience);
        std::ranges::copy(Run(*prepared).warnings(), std::back_inserter(estimate.warnings));
    }
    estimate.configuration = describe_configuration(*prepared, record_cap_of(job.options));
    bool fresh = sent_.insert(estimate.configuration.columns.value("model_hash", "")).second;
    for (const auto& [hash, content] : prepared->instance->sources()) {
        fresh = sent_.insert(hash).second || fresh;
    }
    if (!fresh) {
        return {estimate, {}};
    }
    Database store = store_in_memory();
    keep_sources(store, *prepared);
    return {estimate, store.image()};
}

Message SearchJobs::run(const RunJob& job) {
    const PlannedOptions& options = job.run.options;
    const auto prepared = prepare(job.run, job.seed);
    if (!job.configuration_hash.empty() &&
        describe_configuration(*prepared, record_cap_of(options)).hash != job.configuration_hash) {
        return {{{"changed", true}}, {}};
    }
    Database store = store_in_memory();
    Solve task = [&] {
        const Watchdog watchdog = guard_loading(options.patience);
        return Solve(prepared);
    }();
    const RunWriter& writer = task.store_in(store);
    const SolveResult result = [&] {
        const Watchdog watchdog = guard_search(task.run(), options.patience);
        return task.search();
    }();
    const Watchdog watchdog(std::max(options.patience.value_or(0), loading_patience),
                            "it hangs while its solutions are being written",
                            [&] { return static_cast<double>(writer.solutions_written()); });
    task.save(result);
    set_planned(store, writer.id(), job.name);
    Message answer{{{"seconds", result.details().seconds}, {"steps", result.details().steps}},
                   store.image()};
    if (const std::optional<std::string> error = error_of(result.details())) {
        answer.head["error"] = *error;
    }
    return answer;
}

}  // namespace journeyman
