#include "common/files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "common/errors.hpp"
#include "common/text.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void refuse(std::string_view action, const std::string& path, int error) {
    throw BadInput(fmt::format("{}: cannot {}: {}", path, action, std::strerror(error)));
}

void check_size(const std::string& path, std::uintmax_t bytes) {
    if (bytes > max_file_bytes) {
        throw BadInput(fmt::format("{}: larger than the limit of 1 GiB", path));
    }
}

// A device or a pipe is added to and never replaced. So is /dev/stdout where it leads to a file.
bool is_stream(const std::string& path) {
    std::error_code absent;
    return fs::is_other(path, absent) || path == "/dev/stdout" || path == "/dev/stderr" ||
           path.starts_with("/dev/fd/");
}

// Follows links, so that a link stays one.
fs::path destination(const std::string& path) {
    std::error_code error;
    fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
    if (error) {
        refuse("write", path, error.value());
    }
    return resolved;
}

// Messages call the file `name`. A draft takes the permissions of the file that it will replace.
void fill(const std::string& path, const std::string& name,
          const std::function<void(const Append&)>& produce, bool draft) {
    const auto check = [&](bool succeeded) {
        if (!succeeded) {
            refuse("write", name, errno);
        }
    };
    // Opened anew, the standard output would have a position of its own.
    const Stream stream(path == "/dev/stdout" ? fdopen(dup(STDOUT_FILENO), "wb")
                                              : std::fopen(path.c_str(), draft ? "wb" : "ab"),
                        std::fclose);
    check(stream != nullptr);
    if (struct stat old{}; draft && stat(name.c_str(), &old) == 0) {
        fchmod(fileno(stream.get()), old.st_mode & ACCESSPERMS);  // Some file systems have none.
    }
    produce([&](std::string_view piece) {
        check(std::fwrite(piece.data(), 1, piece.size(), stream.get()) == piece.size());
    });
    check(std::fflush(stream.get()) == 0 && (!draft || fsync(fileno(stream.get())) == 0));
}

}  // namespace

InputFile read_file(const std::string& path) {
    const Stream stream(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!stream) {
        refuse("read", path, errno);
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
            refuse("read", path, errno);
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

void check_output(const std::string& path, const std::vector<std::string>& inputs) {
    if (is_stream(path)) {
        return;
    }
    std::error_code absent;
    for (const std::string& input : inputs) {
        if (!input.empty() &&
            (fs::equivalent(path, input, absent) ||
             destination(path) == fs::weakly_canonical(fs::absolute(input), absent))) {
            throw BadInput(fmt::format("{}: is an input too; write to another file", path));
        }
    }
    const fs::path target = destination(path);
    if (fs::is_directory(target, absent)) {
        refuse("write", path, EISDIR);
    }
    if (access((target.parent_path() / ".").c_str(), W_OK) != 0) {
        refuse("write", path, errno);
    }
}

void write_file(const std::string& path, const std::function<void(const Append&)>& produce) {
    if (is_stream(path)) {
        fill(path, path, produce, false);
        return;
    }
    const fs::path target = destination(path);
    const std::string draft = fmt::format("{}.{}.part", target.string(), getpid());
    try {
        fill(draft, path, produce, true);
        if (std::rename(draft.c_str(), target.c_str()) != 0) {
            refuse("write", path, errno);
        }
    } catch (...) {
        std::remove(draft.c_str());
        throw;
    }
}

void write_file(const std::string& path, std::string_view content) {
    write_file(path, [&](const Append& append) { append(content); });
}

void make_folder(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) {
        throw BadInput(fmt::format("{}: cannot make the folder: {}", path, error.message()));
    }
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
    return extension.empty() ? "" : lower_case(extension.substr(1));
}

}  // namespace journeyman
