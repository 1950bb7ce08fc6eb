#include "plans/paths.hpp"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace journeyman {
namespace {

namespace fs = std::filesystem;

using Quoting = std::string (*)(const std::string&);

std::string as_it_is(const std::string& text) { return text; }

std::string as_literal_pattern(const std::string& text) {
    std::string quoted;
    for (const char letter : text) {
        quoted += std::strchr("*?[]{}\\", letter) != nullptr ? std::string{'\\', letter}
                                                             : std::string{letter};
    }
    return quoted;
}

// A variable at the start of a path is a folder as the user's shell sees it.
std::string variable(const TomlValue& value, const std::string& name, bool leading) {
    if (name == "PWD") {
        return fs::current_path();
    }
    const char* content = std::getenv(name.c_str());
    if (content == nullptr || *content == '\0') {
        value.fail(fmt::format("the environment variable {} is not set", name));
    }
    return leading ? fs::absolute(content).string() : content;
}

std::string expanded(const TomlValue& value, const std::string& folder, Quoting quote) {
    std::string path;
    std::string_view rest = value.text();
    for (std::size_t start = 0; (start = rest.find("${")) != std::string_view::npos;) {
        const std::size_t end = rest.find('}', start);
        if (end == std::string_view::npos) {
            value.fail("a `${` is never closed");
        }
        path += rest.substr(0, start);
        path += quote(
            variable(value, std::string(rest.substr(start + 2, end - start - 2)), path.empty()));
        rest.remove_prefix(end + 1);
    }
    return fs::path(quote(folder)) / path.append(rest);
}

}  // namespace

PlanPaths::PlanPaths(const std::string& plan, const TomlValue* folder)
    : folder_(fs::weakly_canonical(fs::absolute(plan).parent_path())) {
    if (folder != nullptr) {
        folder_ = path(*folder);
        if (std::error_code absent; !fs::is_directory(folder_, absent)) {
            folder->fail("there is no folder " + folder_);
        }
    }
}

std::string PlanPaths::path(const TomlValue& value) const {
    const fs::path whole = expanded(value, folder_, as_it_is);
    std::error_code unreadable;
    const fs::path parent = fs::weakly_canonical(whole.parent_path(), unreadable);
    return unreadable ? whole : parent / whole.filename();
}

std::vector<std::string> PlanPaths::matches(const TomlValue& pattern) const {
    std::error_code absent;
    if (const std::string literal = path(pattern); fs::is_regular_file(literal, absent)) {
        return {literal};
    }
    glob_t found{};
    glob(expanded(pattern, folder_, as_literal_pattern).c_str(), GLOB_BRACE | GLOB_NOMAGIC, nullptr,
         &found);
    std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    std::erase_if(paths, [&](const std::string& name) { return fs::is_directory(name, absent); });
    if (paths.empty()) {
        pattern.fail(fmt::format("no file matches {}", path(pattern)));
    }
    for (const std::string& name : paths) {
        if (!fs::exists(name, absent)) {
            pattern.fail(fmt::format("there is no file {}", name));
        }
    }
    std::ranges::sort(paths, [](const std::string& a, const std::string& b) {
        return strverscmp(a.c_str(), b.c_str()) < 0;
    });
    paths.erase(std::ranges::unique(paths).begin(), paths.end());
    return paths;
}

}  // namespace journeyman
