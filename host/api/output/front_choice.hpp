// Choosing from a front and saving the choice, which `solve` and `choose` do alike.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/files.hpp"
#include "output/output.hpp"
#include "report/front_page.hpp"

namespace journeyman {

// No point meets the user's bounds: exit status 1.
class BoundsUnmet : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class FrontChoice {
public:
    // Checks the names of the files. Pages are made from the installation at `prefix`.
    FrontChoice(SelectionCriteria criteria, OutputOptions options,
                std::vector<std::string> solution_formats, std::string prefix);

    // The files that `save` may write.
    std::vector<PlannedOutput> files() const;
    bool holds_solution(const std::string& path) const;

    // Chooses, and prepares the summary and the files. Returns the chosen rows, or all of them if
    // none meets the bounds, so that no search is lost. Their solutions must last until `save`.
    Rows choose(const Front& front, const FrontSolutions& source);
    const std::string& summary() const { return summary_; }
    // Throws BoundsUnmet, after saving the whole front, if no point meets the bounds.
    void save() const;

private:
    struct File {
        std::string path;
        std::function<void(const Append&)> produce;
    };

    void prepare_solutions(const std::string& path, const Front& front, Rows rows,
                           const FrontSolutions& source);
    void prepare_plots(const Front& front, const std::vector<MarkedPoint>& marks,
                       const FrontSolutions& source);

    SelectionCriteria criteria_;
    OutputOptions options_;
    std::vector<std::string> solution_formats_;
    std::string prefix_;
    std::string summary_;
    std::string unmet_;
    std::vector<File> files_;
};

}  // namespace journeyman
