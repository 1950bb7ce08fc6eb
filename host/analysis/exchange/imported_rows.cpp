#include "exchange/imported_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <set>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "exchange/formula.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

using formats::in_quotes;
using Texts = std::vector<std::string>;
using Choices = std::map<std::string, std::string>;

// Each role, and then the other keys that its column may have.
constexpr std::string_view roles[]{"instance",
                                   "solver|algorithm|method",
                                   "value|objective|cost",
                                   "solution|solution_file",
                                   "front|front_file",
                                   "seed",
                                   "seconds|time|runtime",
                                   "status",
                                   "feasible",
                                   "domain",
                                   "error",
                                   "problem_hash",
                                   "identity"};

std::string role_of(std::string_view keys) { return std::string(keys.substr(0, keys.find('|'))); }

bool is_one_of(std::string_view word, std::string_view words) {
    return contains(jm::split(words), word);
}

Choices read_choices(const Texts& columns) {
    Texts names;
    std::ranges::transform(roles, std::back_inserter(names), role_of);
    Choices choices;
    for (const std::string& column : columns) {
        const std::size_t equals = column.find('=');
        if (equals == std::string::npos) {
            throw BadInput("--column is written ROLE=HEADING, not " + in_quotes(column));
        }
        const std::string role = formats::lower(formats::trim(column.substr(0, equals)));
        if (!contains(names, role)) {
            throw BadInput("--column: " + unknown_name("role", role, names));
        }
        choices[role] = formats::trim(std::string_view(column).substr(equals + 1));
    }
    return choices;
}

Texts keys_to_find(const Choices& choices) {
    Texts keys;
    for (const std::string_view usual : roles) {
        const auto chosen = choices.find(role_of(usual));
        keys.emplace_back(chosen == choices.end() ? usual : join(keys_in(chosen->second), "|"));
    }
    std::erase(keys, "");
    return keys;
}

class ImportedRowReader {
public:
    ImportedRowReader(const std::string& path, const Choices& choices, std::string solver)
        : table_(read_table(path, keys_to_find(choices))), solver_(std::move(solver)) {
        for (const auto& [role, text] : choices) {
            choose(role, text);
        }
        for (const std::string_view keys : roles) {
            if (!choices.contains(role_of(keys))) {
                find(keys);
            }
        }
        require({"instance"}, "");
        if (solver_.empty()) {
            require({"solver"}, ", or name the solver with --solver");
        }
        require({"value", "solution", "front"}, ", or add a column 'solution' or 'front'");
        seconds_per_unit_ = seconds_per_unit();
    }

    ImportedTable read() const {
        ImportedTable result;
        for (int row = 0; row < table_.rows(); ++row) {
            result.imported_rows.push_back(read_row(row));
        }
        for (int column = 0; column < std::ssize(table_.headings()); ++column) {
            if (!used_.contains(column) && !table_.headings()[column].text.empty()) {
                result.unused_columns.push_back(table_.headings()[column].text);
            }
        }
        return result;
    }

private:
    void choose(const std::string& role, const std::string& text) {
        if (role == "value" || role == "seconds") {
            use(role, Formula(table_, text));
        } else if (const std::optional<int> column = column_headed(table_, text)) {
            use(role, Formula(table_, *column));
        } else {
            table_.fail(fmt::format("no column is headed {}", in_quotes(text)));
        }
    }

    void find(std::string_view keys) {
        if (const std::optional<int> column = table_.column(keys);
            column && !used_.contains(*column)) {
            use(role_of(keys), Formula(table_, *column));
        }
    }

    void use(const std::string& role, const Formula& formula) {
        used_.insert(formula.columns().begin(), formula.columns().end());
        sources_.emplace(role, formula);
    }

    void require(const Texts& any_role, std::string_view advice) const {
        if (std::ranges::none_of(any_role, [&](auto& role) { return sources_.contains(role); })) {
            table_.fail(
                fmt::format("no column is headed '{0}'; say which is meant with --column "
                            "{0}=HEADING{1}",
                            any_role.front(), advice));
        }
    }

    double seconds_per_unit() const {
        if (!sources_.contains("seconds") || !sources_.at("seconds").is_one_column()) {
            return 1;
        }
        const std::string& unit = table_.headings()[column("seconds")].unit;
        for (const auto& [units, seconds] : {std::pair{"|s|sec|secs|seconds", 1.0},
                                             {"ms|milliseconds", 0.001},
                                             {"min|mins|minutes", 60},
                                             {"h|hr|hrs|hours", 3600}}) {
            if (is_one_of(unit, units)) {
                return seconds;
            }
        }
        table_.fail(fmt::format("{} is no unit of time; use s, ms, min or h", in_quotes(unit)));
    }

    int column(const std::string& role) const { return sources_.at(role).columns().front(); }

    std::string text(int row, const std::string& role) const {
        return sources_.contains(role) && sources_.at(role).is_one_column()
                   ? plain_text(table_, row, column(role))
                   : "";
    }

    std::string required_text(int row, const std::string& role) const {
        if (text(row, role).empty()) {
            table_.fail(row, column(role), "the value is missing");
        }
        return text(row, role);
    }

    std::optional<double> number(int row, const std::string& role) const {
        const auto source = sources_.find(role);
        // For a missing value R writes NA, and NumPy and MATLAB NaN.
        if (source == sources_.end() || source->second.is_blank(row) ||
            contains({"na", "nan"}, formats::lower(text(row, role)))) {
            return std::nullopt;
        }
        return source->second.value(row);
    }

    ImportedRow read_row(int row) const {
        ImportedRow imported_row;
        imported_row.line = table_.line(row);
        imported_row.instance = required_text(row, "instance");
        imported_row.solver = solver_.empty() ? required_text(row, "solver") : solver_;
        if (!solver_.empty() && text(row, "solver") != text(0, "solver")) {
            table_.fail(row, column("solver"), "--solver names one solver, and this is a second");
        }
        imported_row.domain = text(row, "domain");
        imported_row.problem_hash = text(row, "problem_hash");
        imported_row.identity = text(row, "identity");
        imported_row.seed = seed(row);
        if (const std::optional<double> time = number(row, "seconds")) {
            if (*time < 0) {
                throw BadInput(table_.file_name(), imported_row.line, "the time is negative");
            }
            imported_row.seconds = *time * seconds_per_unit_;
        }
        read_result(row, imported_row);
        return imported_row;
    }

    void read_result(int row, ImportedRow& imported_row) const {
        imported_row.status = status(row);
        if (imported_row.status == Status::failed || imported_row.status == Status::infeasible) {
            imported_row.error = text(row, "error");
            return;
        }
        imported_row.value = number(row, "value");
        imported_row.solution = text(row, "solution");
        imported_row.front = text(row, "front");
        if (!imported_row.solution.empty() && !imported_row.front.empty()) {
            table_.fail(row, column("front"), "a run has a solution or a front, not both");
        }
        if (imported_row.status == Status::finished && !imported_row.value &&
            imported_row.solution.empty() && imported_row.front.empty()) {
            throw BadInput(table_.file_name(), imported_row.line,
                           "the row has no value, solution or front; if the run gave none, write "
                           "'failed' or 'infeasible' as its value or status");
        }
    }

    // Digits are read exactly, since a seed may be beyond what a double holds.
    std::optional<std::int64_t> seed(int row) const {
        const std::string cell = text(row, "seed");
        std::int64_t whole = 0;
        const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), whole);
        if (error == std::errc() && end == cell.data() + cell.size()) {
            return whole;
        }
        const std::optional<double> value = number(row, "seed");
        if (value && (*value != std::trunc(*value) || std::abs(*value) > 0x1p53)) {
            table_.fail(row, column("seed"), in_quotes(cell) + " is not a whole number");
        }
        return value ? std::optional(static_cast<std::int64_t>(*value)) : std::nullopt;
    }

    Status status(int row) const {
        const std::string word = formats::lower(text(row, "status"));
        const std::string value = formats::lower(text(row, "value"));
        const std::string feasible = formats::lower(text(row, "feasible"));
        constexpr std::string_view failures = "failed|error|crashed";
        if (is_one_of(word, failures) || is_one_of(value, failures)) {
            return Status::failed;
        }
        if (word == "infeasible" || is_one_of(value, "infeasible|inf|-inf") ||
            is_one_of(feasible, "false|no|n|0")) {
            return Status::infeasible;
        }
        if (!is_one_of(feasible, "|true|yes|y|1")) {
            table_.fail(row, column("feasible"),
                        in_quotes(feasible) + " is neither true nor false");
        }
        if (!is_one_of(word, "|finished|unfinished|ok|success|solved|feasible|optimal")) {
            table_.fail(row, column("status"),
                        in_quotes(word) + " is not finished, infeasible, failed or unfinished");
        }
        return word == "unfinished" ? Status::unfinished : Status::finished;
    }

    Table table_;
    std::string solver_;
    std::map<std::string, Formula> sources_;  // By role.
    std::set<int> used_;
    double seconds_per_unit_ = 1;
};

}  // namespace

ImportedTable read_imported_rows(const std::string& path, const Texts& columns,
                                 const std::string& solver) {
    return ImportedRowReader(path, read_choices(columns), solver).read();
}

}  // namespace journeyman
