// Which runs a planned training learns from, and whether its model is there already.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "scheduling/grid.hpp"

namespace journeyman {

struct TrainingTask {
    TrainJob job;
    std::string identity;    // Empty while any of its inputs is yet to be made.
    std::string model_hash;  // Empty unless the model on the disk is its result.
};

struct TrainingContext {
    WorkerPool& trainers;
    const std::string& folder;
    const std::set<std::string>& awaited_models;
    Database& database;
    const std::string& database_path;
    Warn warn;
    std::function<const Grid&(std::size_t stage)> grid_of;
};

// `now` says that no more of its recorded runs are to come, so that a missing one throws BadInput.
TrainingTask plan_training(const PlannedTraining& training, bool now,
                           const TrainingContext& training_context);

// Copies a file that is in the training's way and that no training of this database made.
void spare_foreign_model(const PlannedTraining& training, const TrainingContext& training_context);

}  // namespace journeyman
