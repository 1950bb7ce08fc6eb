#include <fmt/format.h>

#include <cmath>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "common/json.hpp"
#include "common/text.hpp"
#include "fronts/formats.hpp"

namespace journeyman {
namespace {

// What the domain remarks on reading the solution, provided that it has nothing to mend.
Words remarks_on(const InputFile& file, const Value& value, Context& context) {
    Words remarks;
    const SolutionPointer solution = context.create();
    try {
        context.read(file, *solution, remarks);
    } catch (const BadInput&) {
        return {};
    }
    const bool unchanged = std::abs(solution->objectives[0] - value.objectives[0]) <=
                               1e-9 * std::abs(value.objectives[0]) &&
                           solution->feasible() == value.feasible();
    return unchanged ? remarks : Words{};
}

}  // namespace

int evaluate_command(const Words& words) {
    CommandLine line("evaluate FILE... --solution FILE [OPTION]...",
                     "Values a solution from scratch and names each rule that it breaks.\n"
                     "The exit status is 1 if it is infeasible.",
                     "  journeyman evaluate instance.vrp --solution best.sol\n");
    line.option("solution", "FILE", "the solution")
        .option("domain", "NAME", "the problem; by default the one that the file names")
        .repeatable("set", "KEY=VALUE", "a parameter of the domain")
        .flag("json", "print the result as JSON")
        .parse(words);
    const Registry registry = load_plugins();
    const auto files = read_files(line.operands(1, jm::max_objectives, "an instance file"));
    InputFile solution = read_file(line.required("solution"));
    const std::string domain_name = line.text("domain");
    const Plugin& domain = choose_domain(registry, domain_name, files);
    Settings settings(domain.parameters());
    assign(line.all("set"), {{"domain", &settings}});
    const Instance instance(domain, files, std::move(settings));
    warn_all(instance.warnings());

    if (auto front = solutions_of_front(solution);
        instance.objective_count() > 1 && !front.empty()) {
        if (front.size() > 1) {
            warn(fmt::format(
                "{} holds {} solutions, and this is the first; 'choose' takes out any other",
                solution.name, grouped(front.size())));
        }
        solution = std::move(front.front());
    }
    Words violations;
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
    if (line.has("json")) {
        print(to_text({{"feasible", violations.empty()},
                       {"objectives", instance.natural(value.objectives)},
                       {"violations", violations}}) +
              "\n");
    } else {
        print(fmt::format("{}: {}\n", violations.empty() ? "feasible" : "infeasible",
                          describe_objectives(instance, value.objectives)));
        for (const std::string& violation : violations) {
            print(fmt::format("  {}\n", violation));
        }
    }
    return violations.empty() ? exit_status::done : exit_status::unsolved;
}

}  // namespace journeyman
