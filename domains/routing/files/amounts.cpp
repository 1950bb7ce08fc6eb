#include "routing/files/amounts.hpp"

#include <fmt/format.h>

#include "formats/text.hpp"
#include "formats/units.hpp"
#include "formats/unused_columns.hpp"

namespace routing {
namespace {

constexpr std::string_view currencies = "\u20AC|$|\u00A3|\u00A5|eur|usd|gbp|chf";

std::string_view usual_spelling(std::string_view unit) {
    for (const std::string_view spellings :
         {"kg|kgs|kilo|kilos|kilograms", "lb|lbs", "t|ton|tons|tonne|tonnes", "m3|cbm|m^3",
          "l|litres|liters", "pcs|pieces", "pallets|pallet|pal"}) {
        if (formats::among(unit, spellings)) {
            return spellings.substr(0, spellings.find('|'));
        }
    }
    return formats::unit_named(unit).value_or(formats::Unit{unit}).symbol;
}

struct WrittenAmount {
    std::string number;
    std::string currency{};
    std::string unit{};
};

// All of the cell is the number, unless what stands around that is known.
WrittenAmount split_amount(const std::string& cell) {
    if (formats::SpreadsheetNumbers::is_number(cell)) {
        return {cell};
    }
    std::string text = formats::folded(cell);
    WrittenAmount amount{cell};
    for (const std::string& currency : jm::split(currencies)) {
        if (const std::size_t at = text.find(currency); at != std::string::npos) {
            amount.currency = currency;
            text.erase(at, currency.size());
        }
    }
    const std::size_t end = std::min(text.find_first_not_of("0123456789.,'- "), text.size());
    const std::size_t word = text.compare(end, 4, "per ") == 0 ? end + 4
                             : text.compare(end, 1, "/") == 0  ? end + 1
                                                               : end;
    const std::string_view unit = formats::trim(std::string_view(text).substr(word));
    const std::string_view number = formats::trim(std::string_view(text).substr(0, end));
    const bool known = unit.empty() || formats::is_load_unit(unit) ||
                       formats::unit_named(unit).value_or(formats::Unit{}).metres > 0;
    return known && formats::SpreadsheetNumbers::is_number(number)
               ? WrittenAmount{std::string(number), amount.currency, std::string(unit)}
               : WrittenAmount{cell};
}

}  // namespace

Amounts read_amounts(const formats::Columns& columns, int column, std::string_view blanks) {
    const formats::Table& table = columns.table();
    Amounts amounts{std::vector<std::optional<double>>(table.rows()), columns.unit(column)};
    if (formats::among(amounts.unit, currencies) || amounts.unit.find('/') != std::string::npos) {
        amounts.unit.clear();
    }
    std::string currency;
    for (int row = 0; row < table.rows(); ++row) {
        const std::string& cell = table.text(row, column);
        if (cell.empty() || formats::among(formats::lower(cell), blanks)) {
            continue;
        }
        const WrittenAmount written = split_amount(cell);
        for (const auto& [own, usual] :
             {std::pair(&written.unit, &amounts.unit), std::pair(&written.currency, &currency)}) {
            if (units_differ(*own, *usual)) {
                table.fail(row, column,
                           fmt::format("{} is in another unit than the column, which is in {}",
                                       formats::in_quotes(cell), formats::shortened(*usual, 20)));
            }
            *usual = own->empty() ? *usual : *own;
        }
        amounts.values[row] = table.number_in(row, column, written.number, 0);
    }
    return amounts;
}

bool units_differ(std::string_view a, std::string_view b) {
    return !a.empty() && !b.empty() && usual_spelling(a) != usual_spelling(b);
}

bool says_nothing(std::string_view cell) {
    return cell.empty() || formats::among(formats::lower(cell), "-|\u2013|n/a|nan|null|none|[]");
}

}  // namespace routing
