#include "loader/crash_guard.hpp"

#include <dlfcn.h>
#include <ucontext.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "common/errors.hpp"

namespace journeyman {
namespace {

// Carries the libraries that have crashed from one start to the next, a line each.
constexpr const char* crashed_variable = "JOURNEYMAN_CRASHED_PLUGINS";

std::string program_path;
std::string at_work;
char** program_arguments = nullptr;
volatile std::sig_atomic_t loading = 0;

void say(const char* text) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, text, std::strlen(text));
}

// NOLINTBEGIN(bugprone-signal-handler): the process ends either way.
void on_crash(int number, siginfo_t* /*info*/, void* context) {
    if (loading != 0) {
        execv(program_path.c_str(), program_arguments);
    }
    // Threads often meet one fault together, and the first is to finish its message.
    if (static std::atomic_flag crashed; crashed.test_and_set()) {
        sleep(1);
        _exit(exit_status::fault);
    }
    say("journeyman: a plugin or the host crashed (");
    say(strsignal(number));
    const greg_t instruction = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (Dl_info place{}; dladdr(reinterpret_cast<void*>(instruction), &place) != 0) {
        say(" in ");
        say(place.dli_fname);
    }
    say(")");
    say(at_work.c_str());
    say("\n");
    _exit(exit_status::fault);
}
// NOLINTEND(bugprone-signal-handler)

}  // namespace

SpareStack::SpareStack() : room_(1 << 16) {
    const stack_t stack{room_.data(), 0, room_.size()};
    sigaltstack(&stack, &earlier_);
}

SpareStack::~SpareStack() { sigaltstack(&earlier_, nullptr); }

void catch_crashes(char** arguments) {
    std::error_code unknown;
    program_path = std::filesystem::read_symlink("/proc/self/exe", unknown);
    program_arguments = arguments;

    static const SpareStack spare;
    struct sigaction action{};
    action.sa_sigaction = on_crash;
    // A blocked signal would stay blocked in the next start.
    action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_NODEFER);
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
        sigaction(number, &action, nullptr);
    }
}

void name_in_crashes(const std::string& plugins) { at_work = " while running " + plugins; }

LoadingGuard::LoadingGuard(const std::string& path) {
    const char* inherited = std::getenv(crashed_variable);
    crashed_ = inherited != nullptr ? inherited : "\n";
    if (crashed_.find("\n" + path + "\n") != std::string::npos) {
        throw Fault("it crashes when it is loaded; the file may be damaged");
    }
    if (program_arguments == nullptr) {
        return;
    }
    loading = setenv(crashed_variable, (crashed_ + path + "\n").c_str(), 1) == 0;
}

LoadingGuard::~LoadingGuard() {
    if (program_arguments != nullptr) {
        loading = 0;
        setenv(crashed_variable, crashed_.c_str(), 1);
    }
}

}  // namespace journeyman
