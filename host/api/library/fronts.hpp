// Choosing from saved fronts, and measuring them.
#pragma once

#include "common/json.hpp"
#include "fronts/assessment.hpp"
#include "fronts/columns.hpp"
#include "output/output.hpp"

namespace journeyman {

// The options of `solve` and `choose` that have these names.
struct ChoiceOptions {
    bool operator==(const ChoiceOptions&) const = default;

    std::size_t thin = 0;
    std::string pick{};  // "knee", or an objective.
    std::vector<double> weights{};
    bool scaled = false;
    std::vector<std::string> bounds{};  // Such as "cost<=500".
    std::size_t point = 0;              // From 1.
};

// Checks the options against the objectives. Only `point` needs the front's points.
SelectionCriteria selection_criteria(const ChoiceOptions& options, const Front& front);

// For a best solution or a front, as the instance has it.
std::unique_ptr<Output> output_for(const PreparedRun& prepared, OutputOptions options,
                                   const ChoiceOptions& choice);

struct ChooseOptions {
    std::string front;  // Its path.
    ColumnChoice columns{};
    std::vector<std::string> maximise{};  // Objectives, by name or by number from 1.
    ChoiceOptions choice{};
    OutputOptions output{};
};

struct ChooseResult {
    Front chosen;
    std::string summary;
};

// Chooses points and saves them. `show` gets the result first, and also where saving fails or no
// point meets the bounds. The domains under `prefix` tell what must not be overwritten.
ChooseResult choose(const std::string& prefix, const ChooseOptions& options,
                    const std::function<void(const ChooseResult&)>& show = {});

struct IndicatorOptions {
    std::vector<std::string> fronts;  // Paths. A file may hold several.
    ColumnChoice columns{};
    std::string against{};  // The path of a reference front.
    ColumnChoice against_columns{};
    std::vector<std::string> maximise{};
    // The reference point and the scaling, and any fronts that are in memory.
    AssessmentRequest request{};
};

struct IndicatorResult {
    // The array that `indicators --json` prints.
    Json json() const;

    AssessmentRequest request;  // With the fronts that were read.
    Assessment assessment;
};

IndicatorResult measure_fronts(IndicatorOptions options);

}  // namespace journeyman
