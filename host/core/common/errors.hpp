#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "journeyman/base.hpp"

namespace journeyman {

namespace exit_status {
inline constexpr int done = 0;
inline constexpr int unsolved = 1;
inline constexpr int check_failed = 1;
inline constexpr int bad_input = 2;
inline constexpr int fault = 3;
inline constexpr int interrupted = 130;
inline constexpr int pipe_closed = 141;  // As a shell shows SIGPIPE.
}  // namespace exit_status

// The user's mistake: exit status 2.
using BadInput = jm::BadInput;

// Options that do not fit together. The command line adds its usage to the message.
class BadOption : public BadInput {
public:
    explicit BadOption(const std::string& cause) : BadInput(cause) {}
};

// A plugin's or the host's own: exit status 3.
class Fault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// The output's reader has had enough, as `head` does. It needs no message.
struct PipeClosed {};

// Keeps what a plugin says of a failed call, and throws it.
class PluginError {
public:
    // `culprit` is such as "domain 'tsp'".
    explicit PluginError(std::string culprit) : culprit_(std::move(culprit)) {}

    const std::string& culprit() const { return culprit_; }
    jm_sink sink() { return jm::append_to(message_); }

    void check(jm_status status) {
        if (status != JM_OK) [[unlikely]] {
            raise(status);
        }
    }
    [[noreturn]] void fault(std::string_view cause) const;

private:
    [[noreturn]] void raise(jm_status status);

    std::string culprit_;
    std::string message_;
};

}  // namespace journeyman
