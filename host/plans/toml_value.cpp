#include "plans/toml_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/errors.hpp"
#include "common/text.hpp"

// Bad input breaks some of toml++'s assertions, which NDEBUG would turn into assumptions.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 32
#include <toml++/toml.h>

namespace journeyman {
namespace {

constexpr int max_key_parts = 32;

// What follows the part of a dotted key with which the text begins.
std::string_view after_key_part(std::string_view text) {
    const auto skip = [&](std::size_t count) { text.remove_prefix(std::min(count, text.size())); };
    skip(text.find_first_not_of(" \t"));
    if (text.starts_with('"') || text.starts_with('\'')) {
        const char quote = text.front();
        skip(1);
        while (!text.empty() && text.front() != quote) {
            skip(quote == '"' && text.front() == '\\' ? 2 : 1);
        }
        skip(1);
    } else {
        skip(text.find_first_of(" \t\n.,="));
    }
    skip(text.find_first_not_of(" \t"));
    return text;
}

// toml++ recurses into each part of a dotted key, with no limit.
void refuse_long_keys(const InputFile& file) {
    const std::string_view text = file.content;
    for (auto dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
        std::string_view rest = text.substr(dot);
        for (int parts = 2; rest.starts_with('.') && !rest.starts_with(".."); ++parts) {
            if (parts > max_key_parts) {
                throw BadInput(file.name, 1 + std::ranges::count(text.substr(0, dot), '\n'),
                               fmt::format("a key has more than {} parts", max_key_parts));
            }
            rest = after_key_part(rest.substr(1));
        }
    }
}

}  // namespace

struct TomlConverter {
    using Type = TomlValue::Type;

    TomlValue operator()(const toml::node& node, std::string_view key) const {
        TomlValue value;
        value.key_ = key;
        value.place_ = fmt::format("{}:{}", file, std::max(node.source().begin.line, 1U));
        if (const auto* text = node.as_string()) {
            hold(value, Type::text, text->get(), 0);
        } else if (const auto* integer = node.as_integer()) {
            hold(value, Type::integer, integer->get(), static_cast<double>(integer->get()));
        } else if (const auto* real = node.as_floating_point()) {
            hold(value, Type::real, real->get(), real->get());
        } else if (const auto* truth = node.as_boolean()) {
            hold(value, Type::boolean, truth->get(), truth->get() ? 1 : 0);
        } else if (const toml::array* list = node.as_array()) {
            value.type_ = Type::list;
            for (const toml::node& item : *list) {
                value.children_.push_back((*this)(item, key));
            }
        } else if (const toml::table* table = node.as_table()) {
            value.type_ = Type::table;
            std::vector<const toml::key*> keys;
            for (const auto& [name, member] : *table) {
                keys.push_back(&name);
            }
            std::ranges::sort(keys, std::less(),
                              [](const toml::key* name) { return name->source().begin; });
            for (const toml::key* name : keys) {
                value.children_.push_back((*this)(table->at(name->str()), name->str()));
            }
        }
        return value;
    }

    static void hold(TomlValue& value, Type type, const auto& content, double number) {
        value.type_ = type;
        value.text_ = fmt::to_string(content);
        value.number_ = number;
    }

    std::string_view file;
};

TomlValue TomlValue::parse(const InputFile& file) {
    refuse_long_keys(file);
    try {
        return TomlConverter{file.name}(toml::parse(file.content), "");
    } catch (const toml::parse_error& error) {
        throw BadInput(file.name, error.source().begin.line, std::string(error.description()));
    }
}

void TomlValue::fail(std::string_view cause) const {
    throw BadInput(fmt::format("{}: {}", place_, cause));
}

void TomlValue::expect(std::string_view what) const {
    const std::string found = type_ == Type::text ? "\"" + text_ + "\"" : text_;
    fail(fmt::format("`{}` must be {}{}", key_, what, found.empty() ? "" : ", not " + found));
}

const std::string& TomlValue::text() const {
    if (type_ != Type::text || text_.empty() || text_.find('\0') != std::string::npos) {
        expect("some text in quotes");
    }
    return text_;
}

const std::string& TomlValue::spelled() const {
    if (type_ > Type::boolean) {
        expect("a text, a number, true or false");
    }
    return text_;
}

bool TomlValue::boolean() const {
    if (type_ != Type::boolean) {
        expect("true or false");
    }
    return number_ != 0;
}

double TomlValue::number(double least, double most) const {
    if ((type_ != Type::integer && type_ != Type::real) || !(number_ >= least && number_ <= most)) {
        expect(fmt::format("a number from {} to {}", least, most));
    }
    return number_;
}

std::uint64_t TomlValue::whole(std::uint64_t least, std::uint64_t most) const {
    const bool exact = type_ == Type::integer ||
                       (type_ == Type::real && number_ == std::trunc(number_) && number_ < 0x1p53);
    if (exact && number_ >= 0) {
        const std::uint64_t value =
            type_ == Type::integer ? std::stoull(text_) : static_cast<std::uint64_t>(number_);
        if (value >= least && value <= most) {
            return value;
        }
    }
    expect(fmt::format("a whole number from {} to {}", least, most));
}

std::vector<const TomlValue*> TomlValue::items() const {
    if (type_ != Type::list) {
        return {this};
    }
    if (children_.empty()) {
        fail(fmt::format("the list `{}` is empty", key_));
    }
    std::vector<const TomlValue*> all(children_.size());
    std::ranges::transform(children_, all.begin(), [](const TomlValue& item) { return &item; });
    return all;
}

std::vector<std::string> TomlValue::texts() const {
    std::vector<std::string> all;
    for (const TomlValue* item : items()) {
        all.push_back(item->text());
    }
    return all;
}

const std::vector<TomlValue>& TomlValue::members() const {
    if (type_ != Type::table) {
        expect("a table");
    }
    return children_;
}

const TomlValue* TomlValue::find(std::string_view key) const {
    const TomlValue* found = nullptr;
    for (const TomlValue& member : members()) {
        if (lower_case(member.key_) == key) {
            if (found != nullptr) {
                member.fail(fmt::format("`{}` is given twice", key));
            }
            found = &member;
        }
    }
    return found;
}

const TomlValue& TomlValue::need(std::string_view key) const {
    const TomlValue* found = find(key);
    if (found == nullptr) {
        fail(fmt::format("`{}` is missing", key));
    }
    return *found;
}

std::string TomlValue::text_or(std::string_view key, const std::string& fallback) const {
    const TomlValue* found = find(key);
    return found != nullptr ? found->text() : fallback;
}

void TomlValue::allow_only(const std::vector<std::string>& keys) const {
    for (const TomlValue& member : members()) {
        if (!contains(keys, lower_case(member.key_))) {
            member.fail(unknown_name("key", member.key_, keys));
        }
    }
}

}  // namespace journeyman
