#include <fmt/format.h>

#include <new>

#include "commands/commands.hpp"
#include "commands/interrupt.hpp"
#include "commands/program.hpp"
#include "commands/terminal.hpp"
#include "commands/vectors.hpp"
#include "common/errors.hpp"
#include "common/text.hpp"
#include "output/front_choice.hpp"
#include "workers/processes.hpp"

namespace journeyman {
namespace {

constexpr Command commands[]{
    {"solve", solve_command, "search for the best solution or Pareto front of an instance"},
    {"evaluate", evaluate_command, "check and value a solution file"},
    {"choose", choose_command, "show, draw or thin a saved front, or take a solution from it"},
    {"indicators", indicators_command, "measure saved fronts: hypervolume, IGD, epsilon"},
    {"generate", generate_command, "write a random instance"},
    {"train", train_command, "train a learner on recorded runs"},
    {"models", models_command, "say what a trained model has learned"},
    {"experiment", experiment_command, "run a plan of instances, solvers and seeds"},
    {"report", report_command, "write the stored runs' comparison as one HTML file"},
    {"runs", runs_command, "list, compare, import, export or merge stored runs"},
    {"plugins", plugins_command, "list, show, start or check domains, experts and learners"},
    {"completion", completion_command, "print the script that completes commands in a shell"},
};

std::string overview() {
    std::string text = "Usage: journeyman COMMAND [OPTION]...\n\nCommands:\n";
    for (const Command& command : commands) {
        text += fmt::format("  {:<12}{}\n", command.name, command.purpose);
    }
    return text +
           "\n'journeyman COMMAND --help' explains one, with examples; --version describes this "
           "build.\n";
}

int run(const Words& words) {
    if (words.empty()) {
        throw BadInput("name a command\n" + overview());
    }
    const std::string& name = words.front();
    if (name == "help" && words.size() > 1) {
        Words asked(words.begin() + 1, words.end());
        asked.emplace_back("--help");
        return run(asked);
    }
    if (name == "help" || name == "--help" || name == "-h") {
        print(overview());
        return exit_status::done;
    }
    if (name == "--version") {
        return version_command({words.begin() + 1, words.end()});
    }
    if (name == worker_command_name) {
        return worker_command(words);
    }
    Words known;
    for (const Command& command : commands) {
        if (name == command.name) {
            return command.run({words.begin() + 1, words.end()});
        }
        known.emplace_back(command.name);
    }
    throw BadInput(unknown_name("command", name, known));
}

}  // namespace

int dispatch(const Words& words) {
    survive_failed_writes();
    return exit_status_of([&] {
        hand_over_to_python(words);
        limit_vectors();
        return run(words);
    });
}

int exit_status_of(const std::function<int()>& command) {
    try {
        return command();
    } catch (const HelpShown&) {
        return exit_status::done;
    } catch (const BoundsUnmet& unmet) {
        complain(unmet.what());
        return exit_status::unsolved;
    } catch (const PipeClosed&) {
        return exit_status::pipe_closed;
    } catch (const BadOption& bad) {
        complain(fmt::format("{}\nUsage: journeyman {} (see --help)", bad.what(),
                             CommandLine::parsed_usage));
        return exit_status::bad_input;
    } catch (const BadInput& bad) {
        complain(bad.what());
        return exit_status::bad_input;
    } catch (const std::bad_alloc&) {
        complain("out of memory");
    } catch (const std::exception& fault) {
        complain(fault.what());
    }
    return exit_status::fault;
}

}  // namespace journeyman
