#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "journeyman/base.hpp"

namespace journeyman {

inline constexpr std::uintmax_t max_file_bytes = std::uintmax_t{1} << 30;

struct InputFile {
    std::string name;
    std::string content;

    jm_file view() const { return {jm::text(name), jm::text(content)}; }
};

InputFile read_file(const std::string& path);
std::vector<InputFile> read_files(const std::vector<std::string>& paths);

// The first bytes of a regular file, and nothing for any other path.
std::string read_opening(const std::string& path, std::size_t most_bytes);

// Whether this user may write to it. For root too, one that nobody may write to is read-only.
bool is_writable(const std::string& path);

using FileStream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
// Throws BadInput such as "a.txt: cannot read: Permission denied".
[[noreturn]] void refuse_file(std::string_view action, const std::string& path, int error);

// Takes a text piece by piece, so that a large one need not be held whole.
using Append = std::function<void(std::string_view)>;

// The files' names without folders or extensions, as one instance is called: "kroA100+kroB100".
std::string joined_stems(const std::vector<std::string>& paths);

// In lower case, without the dot.
std::string extension_of(const std::string& path);

}  // namespace journeyman
