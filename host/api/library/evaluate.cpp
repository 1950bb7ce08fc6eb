#include "library/evaluate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/text.hpp"
#include "fronts/formats.hpp"
#include "search/context.hpp"
#include "search/prepared_run.hpp"

namespace journeyman {
namespace {

// What the domain remarks on reading the solution, provided that it has nothing to mend.
std::vector<std::string> remarks_on(const InputFile& file, const Value& value, Context& context) {
    std::vector<std::string> remarks;
    const SolutionPointer solution = context.create();
    try {
        context.read(file, *solution, remarks);
    } catch (const BadInput&) {
        return {};
    }
    const bool unchanged = std::abs(solution->objectives[0] - value.objectives[0]) <=
                               1e-9 * std::abs(value.objectives[0]) &&
                           solution->feasible() == value.feasible();
    return unchanged ? remarks : std::vector<std::string>{};
}

}  // namespace

Evaluation evaluate(const Registry& registry, const EvaluateOptions& options,
                    const std::function<void(const std::string&)>& warn) {
    const Plugin& domain = choose_domain(registry, options.domain, options.files);
    Settings settings(domain.parameters());
    assign(options.assignments, {{"domain", &settings}}, options.set_files);
    const Instance instance(domain, options.files, std::move(settings));
    std::ranges::for_each(instance.warnings(), warn);

    const std::vector<InputFile> front = instance.objective_count() > 1
                                             ? solutions_of_front(options.solution)
                                             : std::vector<InputFile>();
    if (front.size() > 1) {
        warn(fmt::format(
            "{} holds {} solutions, and this is the first; 'choose' takes out any other",
            options.solution.name, grouped(front.size())));
    }
    const InputFile& solution = front.empty() ? options.solution : front.front();

    std::vector<std::string> violations;
    Context context(instance);
    const Value value = context.evaluate(solution, violations);
    for (const std::string& remark : remarks_on(solution, value, context)) {
        if (!contains(violations, remark)) {
            warn(remark);
        }
    }
    if (violations.empty() && !value.feasible()) {
        violations.push_back("its violation is " + readable(value.violation));
    }
    return {instance.objectives(), instance.natural(value.objectives), std::move(violations)};
}

}  // namespace journeyman
