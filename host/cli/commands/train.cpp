#include <fmt/format.h>

#include <boost/scope/scope_exit.hpp>
#include <filesystem>

#include "commands/commands.hpp"
#include "commands/interrupt.hpp"
#include "commands/progress.hpp"
#include "commands/terminal.hpp"
#include "common/text.hpp"
#include "library/train.hpp"
#include "loader/hang_guard.hpp"
#include "output/overwriting.hpp"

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
        .option("clock", "wall|cpu", "whether that is on the wall, or the CPU time of all threads")
        .option("threads", "N", "threads for the searches of training (default 1)")
        .option("seed", "N", "the random seed (default 1)")
        .repeatable("set", "KEY=VALUE",
                    "a training parameter, as 'plugins show LEARNER' lists them")
        .flag("json", "print the outcome as JSON");
    return line;
}

TrainingOptions read_training_options(const CommandLine& line) {
    return {line.operands(1, 1, "a learner").front(),
            line.required("out"),
            line.text("from"),
            line.text("domain"),
            line.all("instances"),
            line.all("set"),
            line.seed(),
            line.positive("time").value_or(jm::infinity),
            line.has("resume"),
            line.clock(),
            line.integer("threads", 1, max_threads).value_or(1)};
}

// A learner that practises needs no database, so the default one may be missing.
RecordChoice read_record_choice(const CommandLine& line) {
    std::error_code absent;
    if (line.has("db") || line.has("tag") || std::filesystem::exists(default_database, absent)) {
        return {line.text("db", default_database), line.all("tag")};
    }
    return {};
}

TrainingResult run_guarded(Train& task, HangGuard& guard) {
    // A learner with long batches must get to save its model.
    guard.watch([&] { return patience_in_training + 3 * task.training().longest_pause(); });
    const boost::scope::scope_exit ended([&] { guard.watch(patience_in_training); });
    return task.run();
}

}  // namespace

int train_command(const Words& words) {
    CommandLine line = train_options();
    line.parse(words);
    const Registry registry = load_plugins();
    const TrainingOptions options = read_training_options(line);
    PreparedTraining prepared =
        prepare_training(registry, options, line.text("db", default_database));
    check_overwriting({prepared.request.model_path}, registry.prefix());
    const Plugin& learner = *prepared.request.learner;

    catch_interrupts();
    HangGuard guard(interrupt_token(), patience_in_loading);
    ProgressBar bar(ProgressBar::Logged::yes);
    Train task(registry, std::move(prepared), read_record_choice(line),
               {interrupt_token(), bar.showing<TrainingStatus>(), warn});
    if (interrupted()) {
        return exit_status::interrupted;
    }
    const TrainingResult result = run_guarded(task, guard);
    bar.erase();

    if (line.has("json")) {
        print(to_text(training_json(learner, options, result)) + "\n");
    } else {
        print(result.text + (result.text.empty() || result.text.ends_with('\n') ? "" : "\n") +
              (result.saved ? fmt::format("Wrote {} after {:.1f} s.\n", options.out, result.seconds)
                            : "Interrupted before there was a model to save.\n"));
    }
    return interrupted() ? exit_status::interrupted : exit_status::done;
}

}  // namespace journeyman
