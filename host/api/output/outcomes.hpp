// What every front end says of a call, while it runs and when it has ended.
#pragma once

#include "exchange/import.hpp"
#include "library/experiment.hpp"
#include "library/train.hpp"
#include "search/run.hpp"

namespace journeyman {

struct Progress {
    double share_done = 0;
    std::string text;
};

Progress progress_of(const RunStatus& status);
Progress progress_of(const TrainingStatus& status);
Progress progress_of(const TimeEstimate::State& state);

// A line that says what ran, and for how long.
std::string headline(const PreparedRun& prepared, const RunResult& result);
// With the rules that the nearest miss breaks.
std::string explain_no_solution(const PreparedRun& prepared, const RunResult& result);

// The counts of each stage, then the estimated time of a dry run or else the verdicts.
std::string experiment_summary(const ExperimentResult& result, const ExperimentOptions& options,
                               const Warn& warn);

// The objects that the commands print under --json.
Json training_json(const Plugin& learner, const TrainingOptions& options,
                   const TrainingResult& result);
Json experiment_json(const ExperimentResult& result, const std::string& database);
Json import_json(const ImportSummary& summary);

}  // namespace journeyman
