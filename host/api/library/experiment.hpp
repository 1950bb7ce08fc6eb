#pragma once

#include <optional>
#include <string>
#include <vector>

#include "library/control.hpp"
#include "scheduling/experiment.hpp"

namespace journeyman {

struct ExperimentResult {
    std::string plan_name;  // As the database knows it.
    std::vector<StageOutcome> stages;
    TimeEstimate::State progress;  // At the end.
    std::size_t jobs = 1;          // The fewest runs at a time of any stage.
    bool compared = false;         // Whether the plan compares any of these stages.
    bool interrupted = false;      // The finished runs are kept all the same.
};

// Makes the runs and models of the plan that the database lacks, in worker processes.
// The runs go to the `cluster`, if there is one.
ExperimentResult experiment(const Registry& registry, const InputFile& plan,
                            ExperimentOptions options,
                            const Control<TimeEstimate::State>& control = {},
                            WorkerPool* cluster = nullptr);

}  // namespace journeyman
