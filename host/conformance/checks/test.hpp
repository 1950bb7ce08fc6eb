#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "loader/registry.hpp"

namespace journeyman::conformance {

// What to test on, in the user's terms. Empty means the default.
struct CheckOptions {
    std::string domain;
    std::string model;
    std::vector<std::string> instances;
    std::vector<std::string> assignments;
};

struct Candidate {
    const Registry& registry;
    const Plugin& plugin;
    CheckOptions options;
    std::string folder;  // For the test's own files.
};

// Thrown by a test that has nothing to test, with the reason.
class Skip : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// It fails by throwing anything else, by crashing or by hanging.
struct Test {
    const char* name;
    const char* rule;
    const char* advice;
    void (*run)(const Candidate&);
};

// The first of each sets the plugin up. Only there does BadInput blame the user.
std::span<const Test> domain_tests();
std::span<const Test> solver_tests(bool of_a_learner);

// The CPU seconds by which a plugin may overrun its deadline.
inline constexpr double grace_seconds = 0.5;

inline void require(bool holds, const std::string& otherwise) {
    if (!holds) {
        throw Fault(otherwise);
    }
}

// Runs `work`, and puts the label before what it throws, which is then the plugin's fault.
template <class Work>
void under(const std::string& label, Work&& work) {
    try {
        work();
    } catch (const Skip&) {
        throw;
    } catch (const std::exception& failure) {
        throw Fault(label + ": " + failure.what());
    }
}

}  // namespace journeyman::conformance
