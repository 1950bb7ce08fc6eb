#include "output/outcomes.hpp"

#include "common/text.hpp"
#include "comparison/writing.hpp"
#include "library/compare.hpp"

namespace journeyman {
namespace {

std::string duration(double seconds) {
    if (seconds < 90) {
        return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 1 : 0);
    }
    if (seconds < 90 * 60) {
        return fmt::format("{:.0f} min", seconds / 60);
    }
    return seconds < 48 * 3600 ? fmt::format("{:.1f} h", seconds / 3600)
                               : fmt::format("{:.1f} days", seconds / 86'400);
}

std::string counts_of(const ExperimentResult& result) {
    std::string text;
    for (const StageOutcome& stage : result.stages) {
        const auto count = [&](std::size_t total, const char* noun,
                               std::initializer_list<std::pair<std::size_t, const char*>> kinds) {
            std::vector<std::string> parts;
            std::size_t left = total;
            for (const auto& [number, kind] : kinds) {
                left -= number;
                if (number > 0) {
                    parts.push_back(grouped(number) + " " + kind);
                }
            }
            if (left > 0) {
                parts.push_back(grouped(left) + " to do");
            }
            text += fmt::format("{}{}{}{}\n", stage.name.empty() ? "" : stage.name + ": ",
                                counted(total, noun), parts.empty() ? "" : ": ", join(parts));
        };
        if (stage.models > 0) {
            count(stage.models, "model", {{stage.models_kept, "kept"}, {stage.trained, "trained"}});
        }
        if (stage.runs > 0 || stage.models == 0) {
            count(stage.runs, "run",
                  {{stage.kept, "kept"}, {stage.finished, "finished"}, {stage.failed, "failed"}});
        }
    }
    return text;
}

std::string estimated_time(const ExperimentResult& result) {
    const std::optional<double> seconds = result.progress.seconds_left;
    const bool trains = std::ranges::any_of(
        result.stages, [](const StageOutcome& stage) { return stage.models > stage.models_kept; });
    if (!seconds) {
        return "The time is unknown: a solver ends by itself, or has no model yet to be timed "
               "with.\n";
    }
    return fmt::format("Estimated time: {} with {}{}.\n", duration(*seconds),
                       counted(result.jobs, "job"), trains ? ", and the training" : "");
}

std::string verdicts(const ExperimentOptions& options, const std::string& plan, const Warn& warn) {
    const std::vector<Comparison> comparisons =
        compare(options.database, {plan, options.stage, {}});
    std::ranges::for_each(warnings_of(comparisons), warn);
    std::string text;
    for (const Comparison& comparison : comparisons) {
        text += "\n" + summary_of(comparison);
    }
    return text;
}

}  // namespace

Progress progress_of(const RunStatus& status) {
    std::string found = "nothing feasible yet";
    if (status.best) {
        found = "best " + readable(*status.best);
    } else if (status.archived > 0) {
        found = grouped(status.archived) + " points";
    }
    return {status.progress, fmt::format("{}, {} steps", found, grouped(status.steps))};
}

Progress progress_of(const TrainingStatus& status) {
    std::vector<std::string> parts{status.activity};
    for (const auto& [name, value] : status.metrics) {
        parts.push_back(name + " " + readable(value));
    }
    return {status.share_done, join(parts)};
}

Progress progress_of(const TimeEstimate::State& state) {
    std::vector<std::string> parts;
    if (!state.activity.empty()) {
        parts.push_back(state.activity);
    }
    if (state.running) {
        parts.push_back(
            fmt::format("{} of {} runs", grouped(state.done), grouped(state.done + state.left)));
        if (state.failed > 0) {
            parts.push_back(grouped(state.failed) + " failed");
        }
        if (state.seconds_left) {
            parts.push_back(duration(*state.seconds_left) + " left");
        }
    }
    return {state.share_done, join(parts)};
}

std::string headline(const PreparedRun& prepared, const RunResult& result) {
    constexpr const char* remarks[]{"",
                                    "",
                                    ", stopped for lack of progress",
                                    ", target reached",
                                    ", interrupted",
                                    ", out of memory"};
    return fmt::format("{} ({}), {}, seed {}: {} in {:.2f} s{}\n", prepared.instance->name(),
                       prepared.instance->domain().name(), prepared.named->choice().plugin->name(),
                       prepared.options.seed, counted(result.steps, "step"), result.seconds,
                       remarks[static_cast<int>(result.stop_reason)]);
}

std::string explain_no_solution(const PreparedRun& prepared, const RunResult& result) {
    constexpr std::size_t most_shown = 5;
    std::string message =
        "no feasible solution was found in time. One may still exist: allow more time, or loosen "
        "the limits";
    if (const Solution* miss = result.nearest_miss.get()) {
        const std::string format = prepared.instance->domain().own_format();
        std::vector<std::string> broken;
        miss->owner->evaluate({"nearest." + format, miss->owner->write(*miss, format)}, broken);
        if (broken.empty()) {
            broken.push_back("its violation is " + readable(miss->violation));
        } else if (const std::size_t count = broken.size(); count > most_shown) {
            broken.resize(most_shown - 1);
            broken.push_back(fmt::format("and {} more", count - broken.size()));
        }
        message += ". The nearest miss:\n  " + join(broken, "\n  ");
    }
    return message;
}

Json training_json(const Plugin& learner, const TrainingOptions& options,
                   const TrainingResult& result) {
    Json outcome{{"learner", learner.name()},
                 {"model", result.saved ? Json(options.out) : Json()},
                 {"seed", options.seed},
                 {"seconds", result.seconds}};
    const Json reported = parse_json(result.json);
    for (const auto& member : reported.items()) {
        outcome.emplace(member.key(), Json(member.value()));
    }
    return outcome;
}

Json experiment_json(const ExperimentResult& result, const std::string& database) {
    Json stages = Json::array();
    for (const StageOutcome& stage : result.stages) {
        stages.push_back({{"name", stage.name},
                          {"runs", stage.runs},
                          {"kept", stage.kept},
                          {"finished", stage.finished},
                          {"failed", stage.failed},
                          {"left", stage.runs - stage.kept - stage.finished - stage.failed},
                          {"models", stage.models},
                          {"models_kept", stage.models_kept},
                          {"trained", stage.trained},
                          {"too_few_runs", stage.too_few_runs}});
    }
    return {
        {"database", database}, {"stages", stages}, {"seconds_left", result.progress.seconds_left}};
}

std::string experiment_summary(const ExperimentResult& result, const ExperimentOptions& options,
                               const Warn& warn) {
    std::string counts = counts_of(result);
    if (result.interrupted) {
        return counts;
    }
    if (options.dry_run) {
        std::string text = counts + estimated_time(result);
        for (const StageOutcome& stage : result.stages) {
            if (!stage.too_few_runs.empty()) {
                text += (stage.name.empty() ? "" : stage.name + ": ") + stage.too_few_runs + "\n";
            }
        }
        return text;
    }
    return counts +
           (result.compared && !options.shard ? verdicts(options, result.plan_name, warn) : "");
}

Json import_json(const ImportSummary& summary) {
    return {{"added", summary.added},
            {"known", summary.known},
            {"verified", summary.verified},
            {"infeasible", summary.infeasible},
            {"failed", summary.failed},
            {"unused_columns", summary.unused_columns},
            {"front_columns", summary.front_columns}};
}

}  // namespace journeyman
