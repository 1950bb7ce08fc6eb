#include "routing/files/solomon.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/limits.hpp"
#include "formats/text.hpp"

namespace routing {
namespace {

using formats::in_quotes;

constexpr std::array row_fields{"customer number", "x",        "y",           "demand",
                                "ready time",      "due date", "service time"};

constexpr std::string_view customer_heading =
    "CUST NO. XCOORD. YCOORD. DEMAND READY TIME DUE DATE SERVICE TIME";

// Text that is pasted from a web page has no-break spaces.
std::string with_plain_spaces(std::string_view text) {
    constexpr std::string_view no_break = "\u00a0";
    std::string plain(text);
    for (std::size_t at = 0; (at = plain.find(no_break, at)) != std::string::npos;) {
        plain.replace(at, no_break.size(), no_break.size(), ' ');
    }
    return plain;
}

// In capitals, with single spaces.
std::string words_of(std::string_view line) {
    std::string words;
    for (std::string_view word; !(word = formats::take_token(line)).empty();) {
        words += (words.empty() ? "" : " ") + formats::upper(word);
    }
    return words;
}

bool heads_fleet(const std::string& words) { return words == "NUMBER CAPACITY"; }
bool heads_customers(const std::string& words) { return words.starts_with("CUST NO. "); }

class SolomonReader {
public:
    explicit SolomonReader(jm::File file)
        : text_(with_plain_spaces(formats::undecoded_text(file))), rest_(text_) {
        source_.file_name = file.name;
        source_.depots = {0};
        source_.loads.resize(1);
    }

    RawInstance read(geometry::Rounding rounding) {
        read_fleet();
        skip_to(heads_customers, customer_heading);
        if (words_of(line_) != customer_heading) {
            fail(fmt::format("expected the heading {}", customer_heading));
        }
        while (next_line()) {
            read_node();
        }
        if (source_.nodes() == 0) {
            fail("the file ends before the depot's row");
        }
        source_.metric = {geometry::Formula::euclidean, source_.metadata.stops.places, rounding};
        show_windows(source_);
        return std::move(source_);
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw jm::BadInput(source_.file_name, line_number_, cause);
    }

    // Passes over blank ones.
    bool next_line() {
        line_ = {};
        while (line_.empty() && !rest_.empty()) {
            line_ = formats::trim(formats::take_line(rest_));
            ++line_number_;
        }
        return !line_.empty();
    }

    void skip_to(bool (*heads)(const std::string&), std::string_view heading) {
        while (!heads(words_of(line_))) {
            if (!next_line()) {
                fail(fmt::format("the file ends without the heading {}", heading));
            }
        }
    }

    double take_number(std::string_view what, double minimum) {
        const std::string_view token = formats::take_token(line_);
        const std::optional<double> value = formats::to_number(token);
        if (token.empty()) {
            fail(fmt::format("the line ends before the {}", what));
        }
        if (!value || *value < minimum || *value > formats::max_magnitude) {
            fail(fmt::format("{}: {} is not a number from {:g} to {:g}", what, in_quotes(token),
                             minimum, formats::max_magnitude));
        }
        return *value;
    }

    void end_line(std::string_view last) {
        if (const std::string_view extra = formats::take_token(line_); !extra.empty()) {
            fail(fmt::format("the line goes on with {} after the {}", in_quotes(extra), last));
        }
    }

    void read_fleet() {
        next_line();
        if (words_of(line_) != "VEHICLE" && !heads_fleet(words_of(line_))) {
            source_.metadata.name = formats::shortened(line_, 200);
        }
        skip_to(heads_fleet, "NUMBER CAPACITY");
        next_line();
        if (const double fleet = take_number("number of vehicles", 0); fleet >= 1) {
            source_.vehicles = static_cast<int>(std::min<double>(fleet, formats::max_nodes));
        }
        source_.fleet.front().capacities = {take_number("capacity", 0)};
        end_line("capacity");
    }

    void read_node() {
        if (source_.nodes() == formats::max_nodes) {
            fail(fmt::format("the file is beyond the limit of {} nodes", formats::max_nodes));
        }
        std::array<double, row_fields.size()> values{};
        for (std::size_t at = 0; at < values.size(); ++at) {
            values[at] =
                take_number(row_fields[at], at == 1 || at == 2 ? -formats::max_magnitude : 0);
        }
        end_line(row_fields.back());
        const auto [number, x, y, demand, ready, due, service] = values;
        // Some copies count from 1.
        first_number_ = source_.nodes() == 0 && number == 1 ? 1 : first_number_;
        if (number != first_number_ + source_.nodes()) {
            fail(fmt::format("expected customer number {}, but found {}",
                             first_number_ + source_.nodes(), number));
        }
        if (ready > due) {
            fail(fmt::format("the ready time {} is after the due date {}", ready, due));
        }
        source_.metadata.stops.places.push_back({x, y});
        source_.loads.front().push_back(demand);
        source_.windows.push_back({ready, due});
        source_.service.push_back(service);
    }

    std::string text_;
    std::string_view rest_;
    std::string_view line_;
    std::size_t line_number_ = 0;
    int first_number_ = 0;
    RawInstance source_;
};

}  // namespace

// A table with the same headings, but separated by tabs, has no lines about the fleet.
bool has_solomon_layout(jm::File file) {
    for (std::string_view text = formats::without_bom(file.content).substr(0, 1 << 11);
         !text.empty();) {
        const std::string_view line = formats::take_line(text);
        const std::string words = words_of(with_plain_spaces(line));
        if (heads_fleet(words) ||
            (heads_customers(words) && line.find('\t') == std::string_view::npos)) {
            return true;
        }
    }
    return false;
}

RawInstance read_solomon(jm::File file, geometry::Rounding rounding) {
    return SolomonReader(file).read(rounding);
}

}  // namespace routing
