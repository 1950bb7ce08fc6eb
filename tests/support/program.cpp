#include "support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>

namespace support {
namespace {

// With a null at the end.
constexpr int sanitizer_status = 99;  // As `./dev sanitize` sets it.

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

}  // namespace

Process::Process(const std::vector<std::string>& arguments, const Surroundings& where,
                 const std::string& program) {
    const std::string folder = where.working_folder.empty() ? folder_.path() : where.working_folder;
    std::vector<std::string> words{"/usr/bin/env", "--chdir", folder, build_path(program)};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<std::string> variables = where.variables;
    variables.insert(variables.end(), {"JOURNEYMAN_PLUGIN_PATH=" + where.plugin_path,
                                       "PATH=/usr/bin:/bin", "HOME=" + folder_.path()});
    for (const std::string name : {"ASAN_OPTIONS", "UBSAN_OPTIONS"}) {
        if (const char* value = std::getenv(name.c_str())) {
            variables.push_back(name + "=" + value);
        }
    }
    const std::vector<char*> argv = pointers_to(words);
    const std::vector<char*> environment = pointers_to(variables);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const int flags = O_WRONLY | O_CREAT;
    posix_spawn_file_actions_addopen(&actions, 1, folder_.path("out").c_str(), flags, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, folder_.path("err").c_str(), flags, 0600);
    const int failure =
        posix_spawn(&id_, argv[0], &actions, nullptr, argv.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        throw std::runtime_error("cannot start " + program);
    }
}

Process::~Process() {
    if (id_ != 0) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

void Process::signal(int number) const { kill(id_, number); }

Finished Process::wait() {
    int status = 0;
    waitpid(id_, &status, 0);
    id_ = 0;
    if (WIFEXITED(status) && WEXITSTATUS(status) == sanitizer_status) {
        throw std::runtime_error(read_file(folder_.path("err")));
    }
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
            read_file(folder_.path("out")), read_file(folder_.path("err"))};
}

Finished journeyman(const std::vector<std::string>& arguments, const Surroundings& where) {
    return Process(arguments, where).wait();
}

}  // namespace support
