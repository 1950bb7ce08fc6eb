#include <fmt/format.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "commands/terminal.hpp"
#include "common/errors.hpp"
#include "common/text.hpp"

namespace journeyman {
namespace {

// Options may come first, and an option's value may be spelt like an action.
Words::const_iterator find_action(const Words& words, const Words& names) {
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (contains(names, *word) && (word == words.begin() || !word[-1].starts_with("--"))) {
            return word;
        }
    }
    return std::ranges::find_first_of(words, names);
}

}  // namespace

int run_action(std::string_view command, std::span<const Command> actions, const Words& words) {
    Words names;
    std::string overview =
        fmt::format("Usage: journeyman {} ACTION [OPTION]...\n\nActions:\n", command);
    for (const Command& action : actions) {
        names.emplace_back(action.name);
        overview += fmt::format("  {:<12}{}\n", action.name, action.purpose);
    }
    overview +=
        fmt::format("\n'journeyman {} ACTION --help' explains one, with examples.\n", command);

    if (const auto word = find_action(words, names); word != words.end()) {
        Words rest(words.begin(), word);
        rest.insert(rest.end(), word + 1, words.end());
        return std::ranges::find(actions, *word, &Command::name)->run(rest);
    }
    if (contains(words, "--help") || contains(words, "-h")) {
        print(overview);
        return exit_status::done;
    }
    throw BadInput(words.empty() || words.front().starts_with('-')
                       ? "name an action\n" + overview
                       : unknown_name("action", words.front(), names));
}

}  // namespace journeyman
