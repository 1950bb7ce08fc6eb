// Writing files, and the checks that come before any work is done.
#pragma once

#include <exception>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/files.hpp"

namespace journeyman {

// Refuses a path that cannot be written, is one of the inputs, or holds a database, a plan, a
// program or a model.
void check_output(const std::string& path, const std::vector<std::string>& inputs = {});
// The same for a model, which may replace a model.
void check_model_output(const std::string& path, const std::vector<std::string>& inputs);
// The same for a database, whose content SQLite checks.
void check_database_output(const std::string& path, const std::vector<std::string>& inputs = {});

// Refuses two outputs that are one file.
void check_distinct(const std::vector<std::string>& paths);

// Throws BadInput that says what the file holds, such as "a database".
[[noreturn]] void refuse_to_replace(const std::string& path, std::string_view content);

// A device or a pipe is added to and never replaced. So is /dev/stdout where it leads to a file.
bool is_stream(const std::string& path);

// Also through links, and where neither exists yet.
bool is_same_file(const std::string& a, const std::string& b);

// A name that would be too long with the suffix is shortened, and kept distinct by a hash.
std::string with_suffix(const std::string& path, std::string_view suffix);

// Leaves either the old file or the whole new one, whenever the process dies.
void write_file(const std::string& path, const std::function<void(const Append&)>& produce);
void write_file(const std::string& path, std::string_view content);

// Makes the folder and its parents, or throws BadInput.
void make_folder(const std::string& path);

// One place that cannot take a result must not keep it from the others.
class Attempts {
public:
    void make(const std::function<void()>& work);
    // Throws the first fault, or else BadInput with every refusal.
    void throw_failures() const;

private:
    std::exception_ptr first_;
    std::vector<std::string> refusals_;
    bool pipe_closed_ = false;
};

}  // namespace journeyman
