#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "journeyman/base.hpp"

namespace formats {

// A value in a TOML file. One that is not what its reader asks for throws BadInput with its line.
class TomlValue {
public:
    enum class Type { text, integer, real, boolean, list, table, other };

    static TomlValue parse(jm::File file);

    Type type() const { return type_; }
    const std::string& key() const { return key_; }
    // Such as "plan.toml:3".
    const std::string& place() const { return place_; }
    [[noreturn]] void fail(std::string_view cause) const;

    const std::string& text() const;
    // A text, number or truth value as it would be typed after KEY=.
    const std::string& spelled() const;
    bool boolean() const;
    double number(double least, double most) const;
    std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
    // A list's items, or any other value alone.
    std::vector<const TomlValue*> items() const;
    std::vector<std::string> texts() const;

    // A table's members, in the order of the file.
    const std::vector<TomlValue>& members() const;
    // The member with this key in any letter case, or null.
    const TomlValue* find(std::string_view key) const;
    const TomlValue& need(std::string_view key) const;
    std::string text_or(std::string_view key, const std::string& fallback = "") const;
    void allow_only(const std::vector<std::string>& keys) const;

private:
    friend struct TomlConverter;

    [[noreturn]] void expect(std::string_view what) const;

    Type type_ = Type::other;
    std::string key_;
    std::string place_;
    std::string text_;
    double number_ = 0;
    std::vector<TomlValue> children_;
};

}  // namespace formats
