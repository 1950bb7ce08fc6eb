#pragma once

#include "binding/python.hpp"
#include "search/context.hpp"
#include "search/options.hpp"

namespace journeyman::python {

// The package's `Solution` reads one through this. It keeps alive all that the solution needs.
struct SharedSolution {
    std::shared_ptr<const Solution> solution;
};

std::optional<BudgetOption> budget_in(const Json& options);
RunOptions run_options(const Json& options);

}  // namespace journeyman::python
