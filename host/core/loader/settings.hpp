#pragma once

#include <string>
#include <vector>

#include "common/files.hpp"
#include "loader/parameter.hpp"

namespace journeyman {

// A value for every parameter of one plugin.
class Settings {
public:
    struct Entry {
        Parameter parameter;
        ParameterValue value;
        std::string content;  // Of a file.
        bool given = false;
    };

    Settings() = default;
    explicit Settings(const std::vector<Parameter>& parameters);

    const std::vector<Entry>& entries() const { return entries_; }
    bool declares(std::string_view key) const;
    // Checks the value, and reads the file that a file parameter names.
    void set(std::string_view key, std::string_view text);
    void set_file(std::string_view key, InputFile file);

    // Valid while these settings live unchanged.
    std::vector<jm_setting> view() const;
    std::vector<std::string> file_names() const;

private:
    std::vector<Entry> entries_;
};

// Settings that `--set` can reach, as KEY or as PREFIX.KEY.
struct Scope {
    std::string prefix;
    Settings* settings;
    bool yields = false;  // A bare key that another scope declares goes there.
};

// Hands each KEY=VALUE to the scope that declares it. A later value replaces an earlier one.
// Each of `set_files` is named by a KEY, and is the content of that file parameter.
void assign(const std::vector<std::string>& assignments, const std::vector<Scope>& scopes,
            std::vector<InputFile> set_files = {});

}  // namespace journeyman
