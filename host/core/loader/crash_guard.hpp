#pragma once

#include <csignal>
#include <string>
#include <vector>

namespace journeyman {

// From now on a crash names the library that it happened in, and exits with status 3.
void catch_crashes(char** arguments);
// The plugins at work, for a crash in a library of the system's. Call it before starting threads.
void name_in_crashes(const std::string& plugins);

// While one lives, its thread's crash is reported even if the stack has overflowed.
class SpareStack {
public:
    SpareStack();
    ~SpareStack();
    SpareStack(const SpareStack&) = delete;
    SpareStack& operator=(const SpareStack&) = delete;

private:
    std::vector<char> room_;
    stack_t earlier_{};
};

// While one lives, a crash starts the program again, which then leaves this library out. Nothing
// in the crashed process can be trusted, and the dynamic loader itself crashes on a truncated file.
// It does nothing in a process that has not called `catch_crashes`.
class LoadingGuard {
public:
    // Throws Fault if the library has crashed an earlier start.
    explicit LoadingGuard(const std::string& path);
    ~LoadingGuard();
    LoadingGuard(const LoadingGuard&) = delete;
    LoadingGuard& operator=(const LoadingGuard&) = delete;

private:
    std::string crashed_;
};

}  // namespace journeyman
