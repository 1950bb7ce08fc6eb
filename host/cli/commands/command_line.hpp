#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "search/stopwatch.hpp"

namespace journeyman {

using Words = std::vector<std::string>;

// Thrown once a command's help has been printed.
struct HelpShown {};

// One command's options: declare them, `parse`, then read them. Mistakes throw BadInput.
class CommandLine {
public:
    CommandLine(std::string usage, std::string purpose, std::string examples);

    CommandLine& flag(const std::string& name, const std::string& help);
    CommandLine& option(const std::string& name, const std::string& value, const std::string& help);
    CommandLine& repeatable(const std::string& name, const std::string& value,
                            const std::string& help);
    // Takes all the words up to the next option.
    CommandLine& list(const std::string& name, const std::string& value, const std::string& help);

    void parse(const Words& words);

    // The words that belong to no option. `what` names them if there are too few.
    const Words& operands(std::size_t least, std::size_t most, const std::string& what) const;
    bool has(const std::string& name) const { return values_.contains(name); }
    Words all(const std::string& name) const;
    std::string text(const std::string& name, const std::string& fallback = "") const;
    std::string required(const std::string& name) const;
    std::optional<double> number(const std::string& name) const;
    std::optional<double> positive(const std::string& name) const;
    std::optional<std::uint64_t> integer(const std::string& name, std::uint64_t least,
                                         std::uint64_t most) const;
    std::uint64_t seed() const;
    ClockKind clock() const;

    [[noreturn]] void refuse(const std::string& cause) const;

    // Of the command that was parsed last, for the message of a BadOption.
    static inline std::string parsed_usage;

private:
    enum class Arity { none, one, repeated, list };
    struct Option {
        std::string name;
        std::string value;
        std::string help;
        Arity arity;
    };

    std::string usage_;
    std::string purpose_;
    std::string examples_;
    std::vector<Option> options_;
    std::map<std::string, Words> values_;
    Words operands_;
};

}  // namespace journeyman
