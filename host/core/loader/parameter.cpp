#include "loader/parameter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"
#include "loader/sized_array.hpp"

namespace journeyman {
namespace {

constexpr std::array<std::string_view, 6> type_names{"boolean", "integer", "real",
                                                     "choice",  "string",  "file"};
constexpr std::uint64_t max_parameters = 1000;

std::optional<ParameterValue> parse_boolean(const std::string& word) {
    if (contains({"true", "yes", "on", "1"}, word)) {
        return ParameterValue{"true", 1};
    }
    if (contains({"false", "no", "off", "0"}, word)) {
        return ParameterValue{"false", 0};
    }
    return std::nullopt;
}

std::optional<ParameterValue> try_parse(const Parameter& parameter, std::string_view text) {
    switch (parameter.type) {
        case JM_BOOLEAN:
            return parse_boolean(formats::lower(text));
        case JM_INTEGER:
        case JM_REAL: {
            const std::optional<double> number = formats::to_number(text);
            if (!number || *number < parameter.minimum || *number > parameter.maximum ||
                (parameter.type == JM_INTEGER &&
                 (*number != std::trunc(*number) || std::abs(*number) >= 0x1p53))) {
                return std::nullopt;
            }
            return ParameterValue{fmt::format("{}", *number), *number};
        }
        case JM_CHOICE: {
            const auto& choices = parameter.choices;
            const auto found = std::ranges::find(choices, formats::lower(text), formats::lower);
            if (found == choices.end()) {
                return std::nullopt;
            }
            return ParameterValue{*found, static_cast<double>(found - choices.begin())};
        }
        default:
            return text.empty() ? std::nullopt : std::optional(ParameterValue{std::string(text)});
    }
}

void check_declaration(const Parameter& parameter, const std::vector<Parameter>& earlier) {
    const auto reject = [&](std::string_view cause) {
        throw Fault(fmt::format("its parameter '{}' {}", parameter.key, cause));
    };
    if (!is_identifier(parameter.key)) {
        reject("is not named with a-z, 0-9, '-' and '_'");
    }
    if (std::ranges::find(earlier, parameter.key, &Parameter::key) != earlier.end()) {
        reject("is declared twice");
    }
    if (parameter.type >= type_names.size()) {
        reject("has an unknown type");
    }
    if (parameter.type == JM_FILE && !parameter.default_value.empty()) {
        reject("is a file, which can have no default");
    }
    if (!parameter.default_value.empty() && !try_parse(parameter, parameter.default_value)) {
        reject(fmt::format("has the default '{}', which is not {}", parameter.default_value,
                           parameter.expectation()));
    }
}

}  // namespace

std::string_view Parameter::type_name() const { return type_names[type]; }

std::string Parameter::expectation() const {
    switch (type) {
        case JM_BOOLEAN:
            return "true or false";
        case JM_INTEGER:
        case JM_REAL: {
            const std::string_view noun = type == JM_INTEGER ? "a whole number" : "a number";
            if (std::isfinite(maximum)) {
                return fmt::format("{} from {} to {}", noun, minimum, maximum);
            }
            return std::isfinite(minimum) ? fmt::format("{} from {} up", noun, minimum)
                                          : std::string(noun);
        }
        case JM_CHOICE:
            return "one of " + join(choices);
        case JM_FILE:
            return several_files ? "the names of files, with commas between" : "a file's name";
        default:
            return "some text";
    }
}

ParameterValue Parameter::parse(std::string_view text) const {
    if (const std::optional<ParameterValue> value = try_parse(*this, text)) {
        return *value;
    }
    throw BadInput(fmt::format("'{}' must be {}, not '{}'", key, expectation(), text));
}

bool is_identifier(std::string_view name) {
    return !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") ==
                                std::string_view::npos;
}

std::vector<Parameter> read_parameters(jm_parameters declared, bool of_trainer) {
    if (declared.count > max_parameters) {
        throw Fault(fmt::format("it declares more than {} parameters", max_parameters));
    }
    std::vector<Parameter> parameters;
    for (const jm_parameter& item : copy_sized_array(declared.items, declared.count)) {
        Parameter parameter{item.type,
                            std::string(jm::view(item.key)),
                            std::string(jm::view(item.help)),
                            std::string(jm::view(item.default_value)),
                            jm::split(jm::view(item.choices)),
                            item.minimum,
                            item.maximum,
                            (item.traits & JM_SEARCH_ONLY) != 0,
                            of_trainer && (item.traits & JM_SEVERAL_FILES) != 0};
        check_declaration(parameter, parameters);
        parameters.push_back(std::move(parameter));
    }
    return parameters;
}

}  // namespace journeyman
