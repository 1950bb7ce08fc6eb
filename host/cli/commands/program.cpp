#include "commands/program.hpp"

#include <unistd.h>

#include <filesystem>

namespace journeyman {
namespace {

std::string own_path;
std::function<Registry()> load_in_python;

}  // namespace

const std::string& program_path() {
    if (own_path.empty()) {
        own_path = std::filesystem::read_symlink("/proc/self/exe");
    }
    return own_path;
}

std::string program_prefix() {
    return std::filesystem::path(program_path()).parent_path().parent_path();
}

Registry load_registry() {
    if (load_in_python) {
        return load_in_python();
    }
    Registry registry = Registry::load(program_prefix());
    for (std::string& path : python_plugin_files()) {
        registry.refuse({std::move(path), "this program runs without Python"});
    }
    return registry;
}

void hand_over_to_python(const Words& words) {
    if (load_in_python || python_plugin_files().empty()) {
        return;
    }
    Words command{program_prefix() + "/bin/journeyman-python", "-P", "-m", "journeyman"};
    command.insert(command.end(), words.begin(), words.end());
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](std::string& word) { return word.data(); });
    execv(arguments[0], arguments.data());
}

void run_within_python(std::string path, std::function<Registry()> load) {
    own_path = std::move(path);
    load_in_python = std::move(load);
}

}  // namespace journeyman
