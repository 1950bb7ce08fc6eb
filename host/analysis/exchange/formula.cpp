#include "exchange/formula.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/text.hpp"

namespace journeyman {
namespace {

using Factors = std::vector<std::string>;

// A minus becomes a factor of -1. A factor that is missing comes out empty.
std::vector<Factors> split_terms(std::string_view text) {
    std::vector<Factors> terms{{""}};
    for (const char c : text) {
        std::string& factor = terms.back().back();
        const std::string_view so_far = formats::trim(factor);
        const bool in_exponent = (so_far.ends_with('e') || so_far.ends_with('E')) &&
                                 formats::to_number(so_far.substr(0, so_far.size() - 1));
        if (c == '*') {
            terms.back().emplace_back();
        } else if ((c == '+' || c == '-') && !in_exponent) {
            if (!so_far.empty()) {
                terms.push_back({""});
            }
            terms.back().insert(terms.back().begin(), c == '-' ? "-1" : "1");
        } else {
            factor += c;
        }
    }
    return terms;
}

}  // namespace

std::optional<int> column_headed(const Table& table, std::string_view heading) {
    const std::vector<formats::Heading>& headings = table.headings();
    heading = formats::trim(heading);
    if (std::ranges::count(headings, heading, &formats::Heading::text) == 1) {
        return std::ranges::find(headings, heading, &formats::Heading::text) - headings.begin();
    }
    const formats::Heading wanted(heading);
    const std::optional<int> column = table.column(wanted.key);
    return column && (wanted.unit.empty() || wanted.unit == headings[*column].unit) ? column
                                                                                    : std::nullopt;
}

std::vector<std::string> keys_in(std::string_view formula) {
    std::vector<std::string> keys{formats::Heading(formula).key};
    for (const Factors& factors : split_terms(formula)) {
        for (const std::string& factor : factors) {
            if (!formats::to_number(formats::trim(factor))) {
                keys.push_back(formats::Heading(factor).key);
            }
        }
    }
    std::erase(keys, "");
    return keys;
}

Formula::Formula(const Table& table, int column)
    : table_(&table), terms_{{1, {column}}}, columns_{column} {}

Formula::Formula(const Table& table, std::string_view text) : table_(&table) {
    // A heading may hold a hyphen. Keys drop signs and stars, so only the very text counts here.
    for (int column = 0; column < std::ssize(table.headings()); ++column) {
        if (text.find_first_of("+-*") != std::string_view::npos &&
            formats::folded(table.headings()[column].text) == formats::folded(text)) {
            *this = Formula(table, column);
            return;
        }
    }
    for (const Factors& factors : split_terms(text)) {
        Term& term = terms_.emplace_back();
        for (const std::string& factor : factors) {
            if (const std::optional<double> number = formats::to_number(formats::trim(factor))) {
                term.factor *= *number;
            } else if (const std::optional<int> column = column_headed(table, factor)) {
                term.columns.push_back(*column);
                columns_.push_back(*column);
            } else {
                table.fail(fmt::format("in {}, {} is neither a number nor a column's heading",
                                       formats::in_quotes(text),
                                       formats::in_quotes(formats::trim(factor))));
            }
        }
    }
}

bool Formula::is_one_column() const {
    return terms_.size() == 1 && columns_.size() == 1 && terms_.front().factor == 1;
}

bool Formula::is_blank(int row) const {
    return !columns_.empty() && std::ranges::all_of(columns_, [&](int column) {
        return table_->text(row, column).empty();
    });
}

double Formula::value(int row) const {
    double sum = 0;
    for (const Term& term : terms_) {
        double product = term.factor;
        for (const int column : term.columns) {
            product *= table_->number(row, column);
        }
        sum += product;
    }
    if (!(std::abs(sum) <= formats::max_magnitude)) {
        throw jm::BadInput(table_->file_name(), table_->line(row),
                           fmt::format("the formula gives {}, which is beyond the limit of {}", sum,
                                       formats::max_magnitude));
    }
    return sum;
}

}  // namespace journeyman
