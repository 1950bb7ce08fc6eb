#include "cnh/driver/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <utility>

namespace cnh::driver {
namespace {

std::string_view choices_of(const jm_parameter& parameter) {
    return parameter.type == JM_BOOLEAN ? "false|true" : jm::view(parameter.choices);
}

double number_of(const jm_parameter& parameter, std::string_view value) {
    const auto refuse = [&](std::string_view wanted) {
        return jm::BadInput(
            fmt::format("'{}' must be {}, not '{}'", jm::view(parameter.key), wanted, value));
    };
    if (!choices_of(parameter).empty()) {
        const std::vector<std::string> choices = jm::split(choices_of(parameter));
        const auto found = std::ranges::find(choices, value);
        if (found == choices.end()) {
            throw refuse(fmt::format("one of {}", choices_of(parameter)));
        }
        return static_cast<double>(found - choices.begin());
    }
    const bool whole = parameter.type == JM_INTEGER;
    if (!whole && parameter.type != JM_REAL) {
        return 0;
    }
    double number = NAN;
    const char* end = std::to_address(value.end());
    if (std::from_chars(std::to_address(value.begin()), end, number).ptr != end ||
        !(number >= parameter.minimum && number <= parameter.maximum) ||
        (whole && number != std::floor(number))) {
        throw refuse(fmt::format("a {}number from {} to {}", whole ? "whole " : "",
                                 parameter.minimum, parameter.maximum));
    }
    return number;
}

}  // namespace

std::string read_file(const std::string& path) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (failure) {
        throw jm::BadInput(fmt::format("{}: {}", path, failure.message()));
    }
    if (size > std::uintmax_t{1} << 30) {
        throw jm::BadInput(fmt::format("{}: the file is larger than the limit of 1 GiB", path));
    }
    std::string content(size, 0);
    if (!std::ifstream(path, std::ios::binary).read(content.data(), std::ssize(content))) {
        throw jm::BadInput(fmt::format("{}: the file cannot be read", path));
    }
    return content;
}

Arguments::Arguments(const jm::Parameters& parameters, std::span<const std::string> words) {
    for (const jm_parameter& parameter : parameters) {
        settings_.push_back({sizeof(jm_setting), 0, parameter.key, parameter.default_value, 0, {}});
    }
    for (const std::string_view word : words) {
        const std::size_t sign = word.find('=');
        const auto setting =
            std::ranges::find(settings_, word.substr(0, sign),
                              [](const jm_setting& each) { return jm::view(each.key); });
        if (setting == settings_.end() || sign == std::string_view::npos ||
            sign + 1 == word.size()) {
            throw jm::BadInput(fmt::format("'{}' is not KEY=VALUE with one of these keys:\n{}",
                                           word, describe(parameters)));
        }
        setting->given = 1;
        setting->text = jm::text(word.substr(sign + 1));
    }
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        jm_setting& setting = settings_[index];
        const std::string_view value = jm::view(setting.text);
        if (value.empty()) {
            continue;
        }
        if (parameters[index].type != JM_FILE) {
            setting.number = number_of(parameters[index], value);
            continue;
        }
        const bool several =
            (parameters[index].traits & JM_SEVERAL_FILES) != 0 && !std::filesystem::exists(value);
        jm_setting* next = &setting;
        for (const std::string& name :
             several ? jm::split(value, ',') : std::vector{std::string(value)}) {
            jm_setting& file = next != nullptr
                                   ? *std::exchange(next, nullptr)
                                   : settings_.emplace_back(jm_setting(settings_[index]));
            file.text = jm::text(files_.emplace_back(name));
            file.content = jm::text(files_.emplace_back(read_file(name)));
        }
    }
}

std::string describe(const jm::Parameters& parameters) {
    std::string text;
    for (const jm_parameter& parameter : parameters) {
        const std::string_view choices = jm::view(parameter.choices);
        text += fmt::format(
            "  {:30} {}{}{}\n",
            fmt::format("{}={}", jm::view(parameter.key), jm::view(parameter.default_value)),
            choices, choices.empty() ? "" : ". ", jm::view(parameter.help));
    }
    return text;
}

}  // namespace cnh::driver
