// Runs the conformance tests, each in a worker of its own, so that a crash or a hang costs one.
#pragma once

#include <functional>

#include "checks/test.hpp"
#include "common/cancellation.hpp"
#include "workers/message.hpp"

namespace journeyman::conformance {

enum class Outcome { passed, skipped, failed };

struct Finding {
    const Test* test;
    Outcome outcome;
    std::string cause;
};

// Lines for people, and an object of `plugins check --json`.
std::string text_of(const Finding& finding);
Json json_of(const Plugin& plugin, const Finding& finding);

struct Supervision {
    std::vector<std::string> program;  // Of the workers, with any first arguments.
    double patience = 0;               // Seconds after which a test has hung.
    CancellationToken cancellation;
};

// Throws BadInput for a name that no test has.
void require_known(const std::vector<std::string>& tests);

// Runs the tests in `only`, or all if that is empty. Throws BadInput if the options are at fault,
// and Interrupted. An optional plugin is skipped where the options do not suit it.
void examine(const Plugin& plugin, const CheckOptions& options,
             const std::vector<std::string>& only, const Supervision& supervision,
             const std::function<void(const Finding&)>& report, bool optional = false);

// In the worker.
bool is_test(const Json& head);
Message carry_out(const Json& head, const Registry& registry);

}  // namespace journeyman::conformance
