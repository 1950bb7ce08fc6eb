#include "common/files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;

void check_size(const std::string& path, std::uintmax_t bytes) {
    if (bytes > max_file_bytes) {
        throw BadInput(fmt::format("{}: larger than the limit of 1 GiB", path));
    }
}

}  // namespace

void refuse_file(std::string_view action, const std::string& path, int error) {
    throw BadInput(fmt::format("{}: cannot {}: {}", path, action, std::strerror(error)));
}

InputFile read_file(const std::string& path) {
    const FileStream stream(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!stream) {
        refuse_file("read", path, errno);
    }
    InputFile file{path, {}};
    std::error_code unsized;
    if (const std::uintmax_t bytes = fs::file_size(path, unsized); !unsized) {
        check_size(path, bytes);
        file.content.reserve(bytes);
    }
    std::array<char, 1 << 16> block{};
    while (std::feof(stream.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get());
        if (std::ferror(stream.get()) != 0) {
            refuse_file("read", path, errno);
        }
        check_size(path, file.content.size() + count);
        file.content.append(block.data(), count);
    }
    return file;
}

std::vector<InputFile> read_files(const std::vector<std::string>& paths) {
    std::vector<InputFile> files;
    files.reserve(paths.size());
    for (const std::string& path : paths) {
        files.push_back(read_file(path));
    }
    return files;
}

std::string read_opening(const std::string& path, std::size_t most_bytes) {
    std::error_code unsized;
    const std::uintmax_t bytes = fs::file_size(path, unsized);
    std::string opening(unsized ? 0 : std::min<std::uintmax_t>(bytes, most_bytes), '\0');
    if (!opening.empty()) {
        const FileStream stream(std::fopen(path.c_str(), "rb"), std::fclose);
        opening.resize(stream ? std::fread(opening.data(), 1, opening.size(), stream.get()) : 0);
    }
    return opening;
}

bool is_writable(const std::string& path) {
    struct stat facts{};
    return access(path.c_str(), W_OK) == 0 && stat(path.c_str(), &facts) == 0 &&
           (facts.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0;
}

std::string joined_stems(const std::vector<std::string>& paths) {
    std::vector<std::string> stems(paths.size());
    std::ranges::transform(paths, stems.begin(), [](const std::string& path) {
        return std::filesystem::path(path).stem().string();
    });
    return join(stems, "+");
}

std::string extension_of(const std::string& path) {
    const std::string extension = fs::path(path).extension();
    return extension.empty() ? "" : formats::lower(extension.substr(1));
}

}  // namespace journeyman
