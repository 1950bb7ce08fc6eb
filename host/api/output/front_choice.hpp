// Choosing from a front and saving the choice, which `solve` and `choose` do alike.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "common/files.hpp"
#include "fronts/columns.hpp"
#include "fronts/selection.hpp"
#include "output/overwriting.hpp"

namespace journeyman {

// No point meets the user's bounds: exit status 1.
class BoundsUnmet : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

void add_choice_options(CommandLine& line);
// For an instance of one objective.
void refuse_choice_options(const CommandLine& line);
// The option's comma-separated numbers, or none.
std::vector<double> number_list(const CommandLine& line, const std::string& option);
void add_columns_option(CommandLine& line);
ColumnChoice column_choice(const CommandLine& line, const std::string& option = "columns");
// Applies --maximise.
void set_senses(const CommandLine& line, Front& front);

class FrontChoice {
public:
    // How to get at what the front does not hold.
    struct Source {
        std::function<std::string(std::size_t row, const std::string& format)> solution;
        std::function<std::string(const Landmark&)> picture;  // May be null.
    };

    // Checks the options. The front needs no points yet.
    FrontChoice(const CommandLine& line, const Front& front, Words solution_formats);

    // The files that `save` may write.
    std::vector<PlannedOutput> files() const;
    bool holds_solution(const std::string& path) const;

    // Chooses, and prepares the summary and the files. Returns the chosen rows, or all of them if
    // none meets the bounds, so that no search is lost. Their solutions must last until `save`.
    Rows choose(const Front& front, const Source& source);
    const std::string& summary() const { return summary_; }
    // Throws BoundsUnmet, after saving the whole front, if no point meets the bounds.
    void save() const;

private:
    struct File {
        std::string path;
        std::function<void(const Append&)> produce;
    };

    void prepare_solutions(const std::string& path, const Front& front, Rows rows,
                           const Source& source);
    void prepare_plots(const Front& front, const std::vector<Landmark>& marks,
                       const Source& source);

    Wish wish_;
    Words outs_;
    Words plots_;
    Words solution_formats_;
    std::string summary_;
    std::string unmet_;
    std::vector<File> files_;
};

}  // namespace journeyman
