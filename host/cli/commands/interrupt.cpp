#include "commands/interrupt.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdint>
#include <ctime>

#include "workers/processes.hpp"

namespace journeyman {
namespace {

// Never destroyed, since a signal may come while the program exits.
const CancellationToken& token = *new CancellationToken;
std::atomic<std::int64_t> first_interrupt_ms{0};

// Wrappers such as `timeout` deliver one interrupt twice, and the other signals repeat by
// themselves. Neither must lose the best solution.
void on_interrupt(int number) {
    constexpr std::int64_t grace_ms = 5000;
    token.cancel();
    if (number != SIGINT && number != SIGTERM) {
        return;
    }
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    const std::int64_t now_ms = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
    if (std::int64_t first = 0;
        !first_interrupt_ms.compare_exchange_strong(first, now_ms) && now_ms - first >= grace_ms) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

}  // namespace

const CancellationToken& interrupt_token() { return token; }

void catch_interrupts() {
    struct sigaction action{};
    action.sa_handler = on_interrupt;
    action.sa_flags = SA_RESTART;
    for (const int number : interrupt_signals) {
        struct sigaction earlier{};
        sigaction(number, nullptr, &earlier);
        // nohup ignores SIGHUP. A shell ignores SIGINT for every job in a script's background.
        if (earlier.sa_handler == SIG_DFL || number == SIGINT || number == SIGTERM) {
            sigaction(number, &action, nullptr);
        }
    }
}

void survive_failed_writes() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // A file that took the number of a closed standard stream would receive its text.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

}  // namespace journeyman
