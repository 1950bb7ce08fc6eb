#include "commands/commands.hpp"
#include "commands/program.hpp"
#include "commands/terminal.hpp"
#include "common/text.hpp"

namespace journeyman {

int completion_command(const Words& words) {
    CommandLine line("completion [bash|zsh]",
                     "Prints the script that completes commands, options and plugins' names.",
                     "  source <(journeyman completion bash)    # in ~/.bashrc\n"
                     "  source <(journeyman completion zsh)     # in ~/.zshrc, after compinit\n");
    line.parse(words);
    const Words& shells = line.operands(0, 1, "");
    const std::string shell = shells.empty() ? "bash" : shells.front();
    if (shell != "bash" && shell != "zsh") {
        line.refuse(unknown_name("shell", shell, {"bash", "zsh"}));
    }
    print((shell == "zsh" ? "autoload -U bashcompinit && bashcompinit\n" : "") +
          read_file(program_prefix() + "/share/journeyman/completion.bash").content);
    return exit_status::done;
}

}  // namespace journeyman
