#include <fmt/format.h>

#include "commands/commands.hpp"
#include "commands/terminal.hpp"
#include "common/json.hpp"
#include "library/evaluate.hpp"
#include "output/output.hpp"

namespace journeyman {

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
    EvaluateOptions options;
    options.files = read_files(line.operands(1, jm::max_objectives, "an instance file"));
    options.solution = read_file(line.required("solution"));
    options.domain = line.text("domain");
    options.assignments = line.all("set");
    const auto [info, objectives, violations] = evaluate(registry, options, warn);

    if (line.has("json")) {
        print(to_text({{"feasible", violations.empty()},
                       {"objectives", objectives},
                       {"violations", violations}}) +
              "\n");
    } else {
        print(fmt::format("{}: {}\n", violations.empty() ? "feasible" : "infeasible",
                          describe_objectives(info, objectives)));
        for (const std::string& violation : violations) {
            print(fmt::format("  {}\n", violation));
        }
    }
    return violations.empty() ? exit_status::done : exit_status::unsolved;
}

}  // namespace journeyman
