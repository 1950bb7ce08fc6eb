#include "commands/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "commands/interrupt.hpp"
#include "commands/program.hpp"

namespace journeyman {

namespace {

// Names come from files, and a terminal would obey the control characters in them.
bool put_harmlessly(std::string_view text, std::FILE* stream) {
    const auto harmful = [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t'); };
    for (;;) {
        const std::size_t plain = std::ranges::find_if(text, harmful) - text.begin();
        if (std::fwrite(text.data(), 1, plain, stream) != plain) {
            return false;
        }
        if (plain == text.size()) {
            return true;
        }
        std::fputc(' ', stream);
        text.remove_prefix(plain + 1);
    }
}

}  // namespace

void print(std::string_view text) {
    if (!put_harmlessly(text, stdout) || std::fflush(stdout) != 0) {
        // A hangup comes with a terminal or a pipe that has gone.
        if (interrupted() && (errno == EPIPE || errno == EIO)) {
            return;
        }
        if (errno == EPIPE) {
            throw PipeClosed{};
        }
        throw BadInput(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
    }
}

void complain(std::string_view message) noexcept {
    std::fputs("journeyman: ", stderr);
    put_harmlessly(message, stderr);
    std::fputc('\n', stderr);
}

void warn(std::string_view message) { complain(fmt::format("warning: {}", message)); }

void warn_all(const std::vector<std::string>& messages) {
    for (const std::string& message : messages) {
        warn(message);
    }
}

Registry load_plugins() {
    Registry registry = load_registry();
    warn_all(describe_refusals(registry));
    return registry;
}

}  // namespace journeyman
