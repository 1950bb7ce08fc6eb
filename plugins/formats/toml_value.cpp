#include "formats/toml_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/text.hpp"
#include "formats/unknown_name.hpp"

namespace formats {

void TomlValue::fail(std::string_view cause) const {
    throw jm::BadInput(fmt::format("{}: {}", place_, cause));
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
        if (lower(member.key_) == key) {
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
        if (std::ranges::count(keys, lower(member.key_)) == 0) {
            member.fail(unknown_name("key", member.key_, keys));
        }
    }
}

}  // namespace formats
