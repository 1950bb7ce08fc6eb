#include "jobs/search_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/hash.hpp"
#include "common/text.hpp"
#include "fronts/formats.hpp"
#include "loader/crash_guard.hpp"
#include "search/generator.hpp"
#include "store/run_writer.hpp"
#include "store/schema.hpp"
#include "store/sources.hpp"
#include "workforce/watchdog.hpp"

namespace journeyman {
namespace {

constexpr double loading_patience = 120;
constexpr double untimed_patience = 30;

Watchdog guard_loading(std::optional<double> chosen = {}) {
    const double patience = chosen.value_or(loading_patience);
    return {patience, fmt::format("it hangs: loading took over {} s (`patience`)", patience)};
}

// A search lives while it makes steps or spends its budget, and until that is spent.
Watchdog guard_search(const Run& run, std::optional<double> chosen) {
    const Mission& mission = run.mission();
    const bool timed = mission.budget.timed() && std::isfinite(mission.budget.seconds);
    const double patience =
        chosen.value_or(timed ? 5 + 2 * mission.budget.seconds : untimed_patience);
    return {patience,
            fmt::format("it hangs: the {} made no progress for {} s (`patience`)",
                        mission.plugin_names(), readable(patience)),
            [&run, timed] {
                // Threads spend their steps at their own pace, and their time together.
                const RunStatus status = run.status();
                return status.progress < 1 || !timed
                           ? status.progress + static_cast<double>(status.steps)
                           : -1;
            }};
}

void allow(const Allowance& allowance, const Instance& instance, Budget& budget) {
    if (allowance.per_size != 0 && instance.dimension() == 0) {
        throw BadInput(fmt::format("the domain '{}' gives its instances no size, for `per_size`",
                                   instance.domain().name()));
    }
    const double amount =
        std::min(allowance.base + allowance.per_size * static_cast<double>(instance.dimension()),
                 static_cast<double>(max_steps));
    if (allowance.in_steps) {
        budget.steps = std::max(std::llround(amount), 1LL);
    } else {
        budget.seconds = amount;
    }
}

std::optional<std::uint64_t> record_cap(const Terms& terms) {
    return terms.record_cap == 0 ? std::nullopt : terms.record_cap;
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

std::unique_ptr<Mission> SearchJobs::prepare(const CheckJob& job, std::uint64_t seed) {
    const Terms& terms = job.terms;
    const Watchdog watchdog = guard_loading(terms.patience);
    fetch(job.instance);
    name_in_crashes(
        fmt::format("the domain '{}' and the solver '{}'", domain_->name(),
                    job.solver.solver.empty() ? "that it recommends" : job.solver.solver));
    RunRequest request;
    request.domain = domain_->name();
    request.load = [this](const Plugin&, Settings settings) { return load(std::move(settings)); };
    request.solver = job.solver.solver;
    request.assignments = terms.assignments;
    request.awaits_model = job.awaits_model;
    if (!job.solver.model.empty() && !job.awaits_model) {
        request.model = read_file(job.solver.model);
    }
    if (!job.solver.start.empty()) {
        request.start = read_file(job.solver.start);
    }
    request.permissions = {terms.allowed, terms.denied};
    request.default_budget = !terms.budget;
    request.budget.clock = terms.cpu_clock.value_or(false) ? ClockKind::cpu : ClockKind::wall;
    request.budget.stall = terms.stall;
    request.seed = seed;
    request.threads = terms.threads.value_or(1);
    request.archive_cap = terms.archive_cap.value_or(0);

    auto mission = std::make_unique<Mission>(registry_, std::move(request));
    if (terms.budget) {
        allow(*terms.budget, *mission->instance, mission->budget);
    }
    if (mission->start && mission->instance->objective_count() > 1) {
        mission->start_front = solutions_of_front(*mission->start);
    }
    return mission;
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
    const std::unique_ptr<Mission> mission = prepare(job, 1);
    const Instance& instance = *mission->instance;
    Prospect prospect{instance.name(),
                      instance.objective_count(),
                      {},
                      mission->budget.seconds,
                      static_cast<double>(mission->budget.steps),
                      instance.warnings()};
    std::string image;
    if (job.awaits_model) {
        CheckJob untagged = job;
        untagged.terms.tags.clear();
        prospect.series.hash = hash_of(to_text(untagged));
    } else {
        if (mission->start) {
            const Watchdog watchdog = guard_loading(job.terms.patience);
            std::ranges::copy(Run(*mission).warnings(), std::back_inserter(prospect.warnings));
        }
        prospect.series = describe_series(*mission, record_cap(job.terms));
        bool fresh = sent_.insert(prospect.series.columns.value("model_hash", "")).second;
        for (const auto& [hash, content] : instance.sources()) {
            fresh = sent_.insert(hash).second || fresh;
        }
        if (fresh) {
            Database store = store_in_memory();
            keep_sources(store, *mission);
            image = store.image();
        }
    }
    return {prospect, std::move(image)};
}

Message SearchJobs::run(const RunJob& job) {
    const Terms& terms = job.run.terms;
    const std::unique_ptr<Mission> mission = prepare(job.run, job.seed);
    if (!job.series_hash.empty() &&
        describe_series(*mission, record_cap(terms)).hash != job.series_hash) {
        return {{{"changed", true}}, {}};
    }
    std::optional<Run> run;
    {
        const Watchdog watchdog = guard_loading(terms.patience);
        run.emplace(*mission);
    }
    Database store = store_in_memory();
    RunWriter writer(store, *mission, terms.tags, record_cap(terms));
    const RunResult& result = [&]() -> const RunResult& {
        const Watchdog watchdog = guard_search(*run, terms.patience);
        return writer.execute(*run);
    }();
    const Watchdog watchdog(std::max(terms.patience.value_or(0), loading_patience),
                            "it hangs while its solutions are being written",
                            [&] { return static_cast<double>(writer.solutions_written()); });
    writer.save(result);
    store.run("UPDATE runs SET origin = 'experiment', name = ?", job.name);
    Message answer{{{"seconds", result.seconds}, {"steps", result.steps}}, store.image()};
    if (const std::optional<std::string> error = error_of(result)) {
        answer.head["error"] = *error;
    }
    return answer;
}

}  // namespace journeyman
