#include "jobs/training_job.hpp"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "common/hash.hpp"
#include "common/output_files.hpp"
#include "common/text.hpp"
#include "library/train.hpp"
#include "loader/crash_guard.hpp"
#include "store/schema.hpp"
#include "store/sources.hpp"
#include "workers/watchdog.hpp"

namespace journeyman {
namespace {

std::string hash_of_training(const PreparedTraining& prepared) {
    const auto& [request, instance_set] = prepared;
    Json facts{request.learner->hash(),
               request.seed,
               fmt::to_string(request.seconds),
               request.clock,
               request.from ? hash_of(request.from->content) : "",
               request.shipped ? hash_of(request.shipped->content) : "",
               instance_set.domain != nullptr ? instance_set.domain->hash() : ""};
    for (const Settings* settings :
         {&request.settings, &instance_set.domain_settings, &instance_set.generator_settings}) {
        for (const Settings::Entry& entry : settings->entries()) {
            facts.push_back(Json::array({entry.parameter.key, stored_value(entry), entry.given}));
        }
    }
    for (const InputFile& instance : instance_set.instances) {
        facts.push_back(hash_of(instance.content));
    }
    return hash_of(to_text(facts));
}

// The model's folder is made only when there is a model to put in it.
std::string first_missing_part(std::filesystem::path path) {
    while (!std::filesystem::exists(path.parent_path())) {
        path = path.parent_path();
    }
    return path;
}

// The defaults are generous, since a learner may take long over one batch.
Watchdog guard_training(const TrainJob& job, std::function<double()> pulse = {}) {
    const double seconds = job.options.seconds;
    const double patience =
        job.patience.value_or(std::isfinite(seconds) ? 120 + 2 * seconds : 3600);
    return {patience,
            fmt::format("it hangs: the learner '{}' made no progress for {} s (`patience`)",
                        job.options.learner, readable(patience)),
            std::move(pulse)};
}

// A training lives while it asks whether to stop or shows progress, and until its time is up.
TrainingResult run_watched(Train& task, const TrainJob& job) {
    const Training& training = task.training();
    const Watchdog watchdog = guard_training(job, [&] {
        const double asked = training.last_asked();
        return asked < job.options.seconds ? asked + training.status().share_done : -1;
    });
    return task.run();
}

}  // namespace

Message train(const Registry& registry, const TrainJob& job) {
    TrainingOptions options = job.options;
    if (job.only_checked) {
        options.out = first_missing_part(options.out);
    } else {
        make_folder(std::filesystem::path(options.out).parent_path());
    }
    PreparedTraining prepared = prepare_training(registry, options, job.database);
    const Plugin& learner = *prepared.request.learner;
    name_in_crashes(fmt::format("the learner '{}'", learner.name()));
    Message answer{{{"hash", hash_of_training(prepared)}}, {}};
    std::vector<std::string> warnings;
    Train task = [&] {
        const Watchdog watchdog = guard_training(job);
        return Train(registry, std::move(prepared),
                     {job.only_checked ? "" : job.database, {}, job.recorded_runs},
                     {.warn = [&](const std::string& warning) { warnings.push_back(warning); }});
    }();
    if (job.only_checked) {
        return answer;
    }
    const TrainingResult result = run_watched(task, job);

    Database store = store_in_memory();
    answer.head["model_hash"] = keep_model(store, learner.name(), read_file(options.out));
    answer.head["seconds"] = result.seconds;
    answer.head["warnings"] = warnings;
    answer.body = store.image();
    return answer;
}

}  // namespace journeyman
