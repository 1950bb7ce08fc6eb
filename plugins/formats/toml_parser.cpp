// The one file that includes toml11.
#include <fmt/format.h>

#include <map>
#include <toml11/parser.hpp>
#include <toml11/types.hpp>

#include "formats/text.hpp"
#include "formats/toml_value.hpp"

namespace formats {
namespace {

// Where the string that opens at `at` ends.
std::size_t end_of_string(std::string_view text, std::size_t at) {
    const std::string triple(3, text[at]);
    const std::string quote = triple.substr(text.substr(at, 3) == triple ? 0 : 2);
    for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote);) {
        at += quote[0] == '"' && text[at] == '\\' ? 2 : 1;
    }
    // A long string may end in quotes of its own.
    return quote.size() == 1 ? at + 1 : text.find_first_not_of(quote[0], at);
}

// toml11 recurses into each bracket and each part of a dotted key, with no limit.
void refuse_deep_nesting(jm::File file) {
    constexpr int most = 32;
    const std::string_view text = file.content;
    int depth = 0;
    int parts = 1;
    for (std::size_t at = 0; at < text.size();) {
        const char c = text[at];
        depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
        parts = c == '=' || c == ',' || c == '\n' ? 1 : parts + (c == '.' ? 1 : 0);
        if (depth > most || parts > most) {
            throw jm::BadInput(file.name, line_of(text, text.substr(at)),
                               depth > most
                                   ? fmt::format("values are nested more than {} deep", most)
                                   : fmt::format("a key has more than {} parts", most));
        }
        at = c == '"' || c == '\'' ? end_of_string(text, at)
             : c == '#'            ? text.find('\n', at)
                                   : at + 1;
    }
}

[[noreturn]] void refuse_syntax(jm::File file, const toml::error_info& error) {
    std::string cause = error.title();
    if (cause.starts_with("toml::")) {
        cause.erase(0, cause.find(": ") + 2);
    }
    std::size_t line = 1;
    if (!error.locations().empty()) {
        const auto& [place, note] = error.locations().front();
        line = place.first_line_number();
        cause += note.starts_with("expected") ? "; " + note : "";
    }
    throw jm::BadInput(file.name, line, cause);
}

}  // namespace

struct TomlConverter {
    using Type = TomlValue::Type;

    TomlValue operator()(const toml::value& node, std::string_view key) const {
        TomlValue value;
        value.key_ = key;
        value.place_ = fmt::format("{}:{}", file, node.location().first_line_number());
        const auto hold = [&](Type type, const auto& content, double number) {
            value.type_ = type;
            value.text_ = fmt::to_string(content);
            value.number_ = number;
        };
        if (node.is_string()) {
            hold(Type::text, node.as_string(), 0);
        } else if (node.is_integer()) {
            hold(Type::integer, node.as_integer(), static_cast<double>(node.as_integer()));
        } else if (node.is_floating()) {
            hold(Type::real, node.as_floating(), node.as_floating());
        } else if (node.is_boolean()) {
            hold(Type::boolean, node.as_boolean(), node.as_boolean() ? 1 : 0);
        } else if (node.is_array()) {
            value.type_ = Type::list;
            for (const toml::value& item : node.as_array()) {
                value.children_.push_back((*this)(item, key));
            }
        } else if (node.is_table()) {
            value.type_ = Type::table;
            std::multimap<std::pair<std::size_t, std::size_t>, const std::string*> keys;
            for (const auto& [name, member] : node.as_table()) {
                const toml::source_location at = member.location();
                keys.emplace(std::pair(at.first_line_number(), at.first_column_number()), &name);
            }
            for (const auto& [at, name] : keys) {
                value.children_.push_back((*this)(node.as_table().at(*name), *name));
            }
        }
        return value;
    }

    std::string_view file;
};

TomlValue TomlValue::parse(jm::File file) {
    refuse_deep_nesting(file);
    const auto parsed =
        toml::try_parse(std::vector<unsigned char>(file.content.begin(), file.content.end()), "");
    if (parsed.is_err()) {
        refuse_syntax(file, parsed.as_err().front());
    }
    return TomlConverter{file.name}(parsed.as_ok(), "");
}

}  // namespace formats
