#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "library/control.hpp"
#include "training/prepared_training.hpp"

namespace journeyman {

// The recorded runs that a learner is given.
struct RecordChoice {
    std::string database{};           // Empty for none.
    std::vector<std::string> tags{};  // Only runs with one of them.
    std::optional<std::vector<std::int64_t>>
        runs{};  // Exactly these, whatever their tags and domain.
};

// Writes the model to `options.out`. A cancelled learner saves what it has.
TrainingResult train(const Registry& registry, const TrainingOptions& options,
                     const RecordChoice& records = {}, const Control<TrainingStatus>& control = {});

// The steps of `train` after `prepare_course`, for a caller that acts between them.
class Train {
public:
    // Reads the records and loads the instances, which may throw BadInput.
    Train(const Registry& registry, PreparedTraining prepared, const RecordChoice& choice,
          Control<TrainingStatus> control = {});

    TrainingResult run();

    const Training& training() const { return *training_; }

private:
    Control<TrainingStatus> control_;
    std::optional<Database> database_;
    Records records_;
    std::optional<Practice> practice_;
    std::optional<Training> training_;
};

}  // namespace journeyman
