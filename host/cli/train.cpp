#include <fmt/format.h>

#include <boost/scope/scope_exit.hpp>
#include <filesystem>

#include "cli/commands.hpp"
#include "library/overwriting.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "cli/interrupt.hpp"
#include "common/text.hpp"
#include "loader/hang_guard.hpp"
#include "store/run_description.hpp"
#include "store/schema.hpp"
#include "training/course.hpp"

namespace journeyman {
namespace {

// Seconds that a plugin gets after an interrupt.
constexpr double patience_in_loading = 1;
constexpr double patience_in_training = 8;

CommandLine train_options() {
    CommandLine line("train LEARNER --out MODEL [OPTION]...",
                     "Trains a learner on recorded runs, or on instances that it searches itself.\n"
                     "Ctrl-C stops, and saves what there is.",
                     "  journeyman train apprentice --domain flowshop --out student.safetensors\n"
                     "  journeyman train apprentice --db runs.db --set teachers=adaphh,mshh --out "
                     "student.safetensors\n");
    line.option("out", "MODEL", "where to write the model")
        .option("db", "FILE", std::string("the recorded runs (default ") + default_database + ")")
        .repeatable("tag", "TAG", "learn only from runs with one of these tags")
        .option("domain", "NAME", "learn only on this domain")
        .list("instances", "FILE", "instances to search on, in place of generated ones")
        .option("from", "MODEL", "a model to start from")
        .flag("resume", "go on from the checkpoint, MODEL.checkpoint")
        .option("time", "SECONDS", "stop after this long")
        .option("seed", "N", "the random seed (default 1)")
        .repeatable("set", "KEY=VALUE",
                    "a training parameter, as 'plugins show LEARNER' lists them")
        .flag("json", "print the outcome as JSON");
    return line;
}

TrainingOrder read_order(const CommandLine& line) {
    return {line.operands(1, 1, "a learner").front(),
            line.required("out"),
            line.text("from"),
            line.text("domain"),
            line.all("instances"),
            line.all("set"),
            line.seed(),
            line.positive("time").value_or(jm::infinity),
            line.has("resume")};
}

// A learner that practises needs no database, so the default one may be missing.
std::optional<Database> open_records(const CommandLine& line) {
    std::error_code absent;
    if (line.has("db") || line.has("tag") || std::filesystem::exists(default_database, absent)) {
        return open_store(line.text("db", default_database));
    }
    return std::nullopt;
}

RunFilter filter_of(const CommandLine& line, const Curriculum& curriculum) {
    RunFilter filter;
    filter.tags = line.all("tag");
    filter.domain = curriculum.domain != nullptr ? curriculum.domain->name() : "";
    for (const Settings::Entry& entry : curriculum.domain_settings.entries()) {
        if (entry.given) {
            filter.domain_settings[entry.parameter.key] = stored_value(entry);
        }
    }
    return filter;
}

TrainingResult train(Training& training, HangGuard& guard) {
    // A learner with long batches must get to save its model.
    guard.watch([&] { return patience_in_training + 3 * training.longest_pause(); });
    const boost::scope::scope_exit ended([&] { guard.watch(patience_in_training); });
    const ProgressBar bar([&] {
        const TrainingStatus status = training.status();
        Words parts{status.activity};
        for (const auto& [name, value] : status.metrics) {
            parts.push_back(name + " " + readable(value));
        }
        return ProgressBar::State{status.share_done, join(parts)};
    });
    return training.run();
}

}  // namespace

int train_command(const Words& words) {
    CommandLine line = train_options();
    line.parse(words);
    const Registry registry = load_plugins();
    auto [request, curriculum] =
        prepare_course(registry, read_order(line), line.text("db", default_database));
    check_overwriting({request.model_path});
    request.warn = warn;
    const Plugin& learner = *request.learner;

    std::optional<Database> database = open_records(line);
    Records records;
    if (database) {
        records.add_recorded(*database, filter_of(line, curriculum));
    }
    catch_interrupts();
    HangGuard guard(patience_in_loading);
    Practice practice(registry, learner, std::move(curriculum));
    if (interrupted()) {
        return exit_status::interrupted;
    }

    Training training(std::move(request), records, practice);
    const TrainingResult result = train(training, guard);
    const std::string path = line.text("out");
    if (line.has("json")) {
        Json outcome{{"learner", learner.name()},
                     {"model", result.saved ? Json(path) : Json()},
                     {"seed", line.seed()},
                     {"seconds", result.seconds}};
        const Json reported = Json::parse(result.json);
        for (const auto& member : reported.items()) {
            outcome.emplace(member.key(), Json(member.value()));
        }
        print(to_text(outcome) + "\n");
    } else {
        print(result.text + (result.text.empty() || result.text.ends_with('\n') ? "" : "\n") +
              (result.saved ? fmt::format("Wrote {} after {:.1f} s.\n", path, result.seconds)
                            : "Interrupted before there was a model to save.\n"));
    }
    return interrupted() ? exit_status::interrupted : exit_status::done;
}

}  // namespace journeyman
