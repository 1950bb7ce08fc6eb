#pragma once

#include <memory>
#include <string>

#include "fronts/selection.hpp"
#include "output/overwriting.hpp"
#include "search/run.hpp"

namespace journeyman {

// The extension of each path gives its format.
struct OutputOptions {
    std::vector<std::string> files{};
    std::vector<std::string> plots{};
    std::function<void(const std::string&)> warn = [](const std::string&) {};
};

// How a search's result is shown and saved. Making one checks the options against the instance,
// before any search.
class Output {
public:
    virtual ~Output() = default;

    // The files that `save` may write.
    virtual std::vector<PlannedOutput> files() const = 0;
    // Drops the solutions that the user did not ask for.
    virtual void select(RunResult& /*result*/) {}
    // These two need at least one solution.
    virtual std::string summary(const RunResult& result) const = 0;
    virtual void save(const RunResult& result) const = 0;
};

std::unique_ptr<Output> solution_output(const PreparedRun& prepared, OutputOptions options);
std::unique_ptr<Output> front_output(const PreparedRun& prepared, OutputOptions options,
                                     SelectionCriteria criteria = {});

// Refuses files that would replace an input of the run or anything else of value. `database` is
// empty for none.
void check_outputs(const PreparedRun& prepared, const Output& output, const std::string& database);

// With the instance's objectives, and no points.
Front empty_front(const Instance& instance);

// Refuses a file for --out or --plot whose name ends in none of the known extensions.
// `for_drawings` is the advice where the name is that of a figure.
void check_extension(std::string_view option, const std::string& path,
                     const std::vector<std::string>& known,
                     const std::string& for_drawings = "--plot draws");

// Tells the domain's solution files, in the format of `path`, from others.
std::function<bool(std::string_view)> solution_recogniser(const Instance& instance,
                                                          const std::string& path);

// Such as "cost 5416.06", or "length 21282 km, risk 0.25".
std::string describe_objectives(const Instance& instance, const Objectives& minimised);
std::string describe_objectives(const std::vector<ObjectiveInfo>& info,
                                const std::vector<double>& natural);

}  // namespace journeyman
