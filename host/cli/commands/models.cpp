#include "library/models.hpp"
#include "commands/commands.hpp"
#include "commands/terminal.hpp"

namespace journeyman {
namespace {

int models_show_command(const Words& words) {
    CommandLine line(
        "models show FILE [OPTION]...",
        "Says where a model started, what its training added and how surely, and what\n"
        "it does.",
        "  journeyman models show student.safetensors\n"
        "  journeyman models show second.safetensors --against first.safetensors\n");
    line.option("against", "FILE", "set another model of that learner beside it")
        .flag("json", "print JSON")
        .parse(words);
    const Json shown = show_model(line.operands(1, 1, "a model").front(), line.text("against"));
    print(line.has("json") ? to_text(shown) + "\n" : model_text(shown));
    return exit_status::done;
}

}  // namespace

int models_command(const Words& words) {
    constexpr Command actions[]{{"show", models_show_command, "describe a trained model"}};
    return run_action("models", actions, words);
}

}  // namespace journeyman
