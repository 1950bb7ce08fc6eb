#include "common/output_files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <filesystem>
#include <set>

#include "common/errors.hpp"
#include "common/hash.hpp"
#include "common/text.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::string_view database_companions[]{"-journal", "-wal", "-shm"};

// Follows links, also to a file that is yet to be made, so that a link stays one.
fs::path resolved(const std::string& path, std::error_code& error) {
    constexpr int most_links = 40;
    fs::path target = fs::absolute(path, error);
    for (int links = 0; links < most_links && fs::is_symlink(target, error); ++links) {
        target = target.parent_path() / fs::read_symlink(target, error);
    }
    return fs::weakly_canonical(target, error);
}

fs::path destination(const std::string& path) {
    std::error_code error;
    fs::path target = resolved(path, error);
    if (error) {
        refuse_file("write", path, error.value());
    }
    return target;
}

std::string draft_of(const fs::path& target) {
    return with_suffix(target, fmt::format(".{}.part", getpid()));
}

// Messages call the file `name`. A draft takes the permissions of the file that it will replace.
void fill(const std::string& path, const std::string& name,
          const std::function<void(const Append&)>& produce, bool draft) {
    const auto check = [&](bool succeeded) {
        if (!succeeded && errno == EPIPE && path == "/dev/stdout") {
            throw PipeClosed{};
        }
        if (!succeeded) {
            refuse_file("write", name, errno);
        }
    };
    // Opened anew, the standard output would have a position of its own.
    const FileStream stream(path == "/dev/stdout" ? fdopen(dup(STDOUT_FILENO), "wb")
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

void check_path(const std::string& path, const std::vector<std::string>& inputs) {
    for (const std::string& input : inputs) {
        if (is_same_file(path, input)) {
            throw BadInput(fmt::format("{}: is an input too; write to another file", path));
        }
    }
    const fs::path target = destination(path);
    std::error_code absent;
    if (fs::is_directory(target, absent) || !target.has_filename()) {
        refuse_file("write", path, EISDIR);
    }
    if (fs::exists(target, absent) && !is_writable(target)) {
        throw BadInput(fmt::format("{}: cannot write: the file is read-only", path));
    }
    // Only a trial shows whether the folder takes a new file.
    const std::string draft = draft_of(target);
    if (!FileStream(std::fopen(draft.c_str(), "wb"), std::fclose)) {
        refuse_file("write", path, errno);
    }
    std::remove(draft.c_str());
}

bool is_database(std::string_view opening) { return opening.starts_with("SQLite format 3\0"sv); }

// A safetensors file opens with the 64-bit length of a JSON header.
bool is_model(std::string_view opening) {
    return opening.size() > 8 && opening.substr(4, 5) == "\0\0\0\0{"sv;
}

// A report quotes its plans, and is none.
bool is_plan(const std::string& path, std::string_view opening) {
    const auto has = [&](std::string_view words) { return opening.find(words) != opening.npos; };
    if (extension_of(path) == "toml") {
        return has("instances") || has("stages");
    }
    return !opening.starts_with('<') &&
           (has("[[instances]]") || has("[[solvers]]") || has("[[stages]]"));
}

void check_replacement(const std::string& path, const std::vector<std::string>& inputs,
                       bool by_model) {
    if (is_stream(path)) {
        return;
    }
    check_path(path, inputs);
    const std::string target = destination(path);
    for (const std::string_view suffix : database_companions) {
        if (target.ends_with(suffix) &&
            is_database(read_opening(target.substr(0, target.size() - suffix.size()), 16))) {
            refuse_to_replace(path, "a part of a database");
        }
    }
    const std::string opening = read_opening(target, 1 << 16);
    if (is_database(opening)) {
        refuse_to_replace(path, "a database");
    } else if (opening.starts_with("\177ELF")) {
        refuse_to_replace(path, "a program");
    } else if (is_model(opening) ? !by_model : is_plan(target, opening)) {
        refuse_to_replace(path, is_model(opening) ? "a model" : "a plan");
    }
}

}  // namespace

bool is_stream(const std::string& path) {
    std::error_code absent;
    return fs::is_other(path, absent) || path == "/dev/stdout" || path == "/dev/stderr" ||
           path.starts_with("/dev/fd/");
}

void check_output(const std::string& path, const std::vector<std::string>& inputs) {
    check_replacement(path, inputs, false);
}

void check_distinct(const std::vector<std::string>& paths) {
    std::set<fs::path> targets;
    for (const std::string& path : paths) {
        if (!is_stream(path) && !targets.insert(destination(path)).second) {
            throw BadInput(path + ": two outputs would be this one file; give each its own");
        }
    }
}

void check_model_output(const std::string& path, const std::vector<std::string>& inputs) {
    check_replacement(path, inputs, true);
}

void check_database_output(const std::string& path, const std::vector<std::string>& inputs) {
    check_path(path, inputs);
    if (constexpr std::size_t most = NAME_MAX - database_companions[0].size();
        destination(path).filename().string().size() > most) {
        throw BadInput(fmt::format("{}: SQLite takes a name of at most {} bytes", path, most));
    }
}

void refuse_to_replace(const std::string& path, std::string_view content) {
    throw BadInput(
        fmt::format("{}: holds {}, which would be lost; write to another file, or remove it first",
                    path, content));
}

bool is_same_file(const std::string& a, const std::string& b) {
    std::error_code absent;
    if (a.empty() || b.empty()) {
        return false;
    }
    const fs::path target = resolved(a, absent);
    return fs::equivalent(a, b, absent) || (!target.empty() && target == resolved(b, absent));
}

std::string with_suffix(const std::string& path, std::string_view suffix) {
    constexpr std::size_t hash_digits = 8;
    std::string name = fs::path(path).filename();
    if (name.size() + suffix.size() > NAME_MAX) {
        std::size_t kept = NAME_MAX - suffix.size() - hash_digits;
        while (kept > 0 && (name[kept] & 0xC0) == 0x80) {
            --kept;  // Not within a character of UTF-8.
        }
        name = name.substr(0, kept) + hash_of(name).substr(0, hash_digits);
    }
    return fs::path(path).replace_filename(name.append(suffix));
}

void write_file(const std::string& path, const std::function<void(const Append&)>& produce) {
    if (is_stream(path)) {
        fill(path, path, produce, false);
        return;
    }
    const fs::path target = destination(path);
    const std::string draft = draft_of(target);
    try {
        fill(draft, path, produce, true);
        if (std::rename(draft.c_str(), target.c_str()) != 0) {
            refuse_file("write", path, errno);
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

void Attempts::make(const std::function<void()>& work) {
    try {
        work();
    } catch (const BadInput& bad) {
        refusals_.emplace_back(bad.what());
    } catch (const PipeClosed&) {
        pipe_closed_ = true;
    } catch (...) {
        first_ = first_ ? first_ : std::current_exception();
    }
}

void Attempts::throw_failures() const {
    if (first_) {
        std::rethrow_exception(first_);
    }
    if (!refusals_.empty()) {
        throw BadInput(join(refusals_, "\n"));
    }
    if (pipe_closed_) {
        throw PipeClosed{};
    }
}

}  // namespace journeyman
