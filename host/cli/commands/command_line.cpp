#include "commands/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <cmath>
#include <iostream>
#include <limits>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

namespace po = boost::program_options;

constexpr unsigned help_width = 100;

// Digits are read exactly; a form such as 1e6 is read where a double holds it exactly.
std::optional<std::uint64_t> parse_whole(std::string_view text) {
    std::uint64_t whole = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), whole);
    if (error == std::errc() && end == text.end()) {
        return whole;
    }
    const std::optional<double> number = formats::to_number(text);
    if (number && *number >= 0 && *number < 0x1p53 && *number == std::trunc(*number)) {
        return static_cast<std::uint64_t>(*number);
    }
    return std::nullopt;
}

}  // namespace

CommandLine::CommandLine(std::string usage, std::string purpose, std::string examples)
    : usage_(std::move(usage)), purpose_(std::move(purpose)), examples_(std::move(examples)) {}

CommandLine& CommandLine::flag(const std::string& name, const std::string& help) {
    options_.push_back({name, "", help, Arity::none});
    return *this;
}

CommandLine& CommandLine::option(const std::string& name, const std::string& value,
                                 const std::string& help) {
    options_.push_back({name, value, help, Arity::one});
    return *this;
}

CommandLine& CommandLine::repeatable(const std::string& name, const std::string& value,
                                     const std::string& help) {
    options_.push_back({name, value, help + " (repeatable)", Arity::repeated});
    return *this;
}

CommandLine& CommandLine::list(const std::string& name, const std::string& value,
                               const std::string& help) {
    options_.push_back({name, value + "...", help, Arity::list});
    return *this;
}

void CommandLine::parse(const Words& words) {
    parsed_usage = usage_;
    po::options_description described("Options", help_width);
    Words known;
    for (const Option& option : options_) {
        known.push_back("--" + option.name);
        if (option.arity == Arity::none) {
            described.add_options()(option.name.c_str(), option.help.c_str());
        } else {
            auto* value = po::value<Words>()->value_name(option.value);
            described.add_options()(option.name.c_str(),
                                    option.arity == Arity::list ? value->multitoken() : value,
                                    option.help.c_str());
        }
    }
    described.add_options()("help,h", "show this help");
    if (contains(words, "--help") || contains(words, "-h")) {
        std::cout << "Usage: journeyman " << usage_ << "\n\n"
                  << purpose_ << "\n\n"
                  << described << "\nExamples:\n"
                  << examples_ << std::flush;
        throw HelpShown{};
    }

    // An abbreviation that works today would break a script when an option is added.
    constexpr int style =
        po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    std::vector<po::option> parsed;
    try {
        parsed = po::command_line_parser(words).options(described).style(style).run().options;
    } catch (const po::unknown_option& unknown) {
        refuse(unknown_name("option", unknown.get_option_name(), known));
    } catch (const po::error& error) {
        refuse(error.what());
    }
    for (const po::option& given : parsed) {
        const auto option = std::ranges::find(options_, given.string_key, &Option::name);
        if (option != options_.end() && option->arity == Arity::one && has(option->name)) {
            refuse(fmt::format("--{} is given twice", option->name));
        }
        if (!given.value.empty() && option != options_.end() &&
            (given.value.front().empty() || contains(known, given.value.front()))) {
            refuse(fmt::format("--{} lacks its value", option->name));
        }
        Words& values = option == options_.end() ? operands_ : values_[option->name];
        values.insert(values.end(), given.value.begin(), given.value.end());
    }
}

const Words& CommandLine::operands(std::size_t least, std::size_t most,
                                   const std::string& what) const {
    if (operands_.size() < least) {
        refuse("name " + what);
    }
    if (operands_.size() > most) {
        refuse(fmt::format("'{}' is one argument too many", operands_[most]));
    }
    return operands_;
}

Words CommandLine::all(const std::string& name) const {
    return has(name) ? values_.at(name) : Words{};
}

std::string CommandLine::text(const std::string& name, const std::string& fallback) const {
    return has(name) ? values_.at(name).front() : fallback;
}

std::string CommandLine::required(const std::string& name) const {
    if (!has(name)) {
        refuse(fmt::format("--{} is required", name));
    }
    return text(name);
}

std::optional<double> CommandLine::number(const std::string& name) const {
    const std::optional<double> value = formats::to_number(text(name));
    if (has(name) && !value) {
        throw BadInput(fmt::format("--{} must be a number, not '{}'", name, text(name)));
    }
    return value;
}

std::optional<double> CommandLine::positive(const std::string& name) const {
    const std::optional<double> value = number(name);
    if (value && !(*value >= 1e-9 && *value <= 1e15)) {
        throw BadInput(
            fmt::format("--{} must be positive and at most 1e15, not '{}'", name, text(name)));
    }
    return value;
}

std::optional<std::uint64_t> CommandLine::integer(const std::string& name, std::uint64_t least,
                                                  std::uint64_t most) const {
    const std::optional<std::uint64_t> value = parse_whole(text(name));
    if (has(name) && (!value || *value < least || *value > most)) {
        throw BadInput(fmt::format("--{} must be a whole number from {} to {}, not '{}'", name,
                                   least, most, text(name)));
    }
    return value;
}

// SQLite's integers are signed.
std::uint64_t CommandLine::seed() const {
    return integer("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(1);
}

ClockKind CommandLine::clock() const {
    const std::string name = formats::lower(text("clock", "wall"));
    if (name != "wall" && name != "cpu") {
        throw BadInput(unknown_name("clock", name, {"wall", "cpu"}));
    }
    return name == "cpu" ? ClockKind::cpu : ClockKind::wall;
}

void CommandLine::refuse(const std::string& cause) const { throw BadOption(cause); }

}  // namespace journeyman
