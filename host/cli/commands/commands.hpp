// Each command takes the words after its name and returns the exit status.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "commands/command_line.hpp"
#include "common/errors.hpp"
#include "search/options.hpp"

namespace journeyman {

inline constexpr const char* default_database = "journeyman.db";

struct Command {
    const char* name;
    int (*run)(const Words&);
    const char* purpose;
};

int solve_command(const Words& words);
int train_command(const Words& words);
int models_command(const Words& words);
int experiment_command(const Words& words);
int worker_command(const Words& words);
int report_command(const Words& words);
int runs_command(const Words& words);
int runs_compare_command(const Words& words);
int evaluate_command(const Words& words);
int choose_command(const Words& words);
int indicators_command(const Words& words);
int generate_command(const Words& words);
int plugins_command(const Words& words);
int plugins_check_command(const Words& words);
int completion_command(const Words& words);
int version_command(const Words& words);

// Declares --db.
CommandLine& add_database_option(CommandLine& line);

// Reads --time or --steps.
std::optional<BudgetOption> budget_option(const CommandLine& line);

// For a command that has several, such as 'runs list' and 'runs show'.
int run_action(std::string_view command, std::span<const Command> actions, const Words& words);

// Turns what a command throws into a message and a status.
int exit_status_of(const std::function<int()>& command);
// Picks the command and runs it.
int dispatch(const Words& words);

}  // namespace journeyman
