// Runs the built program as a user would.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "support/files.hpp"

namespace support {

struct Finished {
    int status = 0;  // The exit status, or minus the signal that killed it.
    std::string out;
    std::string err;
};

struct Surroundings {
    std::string plugin_path;
    std::string working_folder;            // A fresh temporary one if empty.
    std::vector<std::string> variables{};  // Each NAME=VALUE.
};

class Process {
public:
    explicit Process(const std::vector<std::string>& arguments, const Surroundings& where = {},
                     const std::string& program = "bin/journeyman");
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    void signal(int number) const;
    Finished wait();

private:
    Folder folder_;
    pid_t id_ = 0;
};

Finished journeyman(const std::vector<std::string>& arguments, const Surroundings& where = {});

}  // namespace support
