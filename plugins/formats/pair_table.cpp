#include "formats/pair_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "formats/text.hpp"
#include "formats/units.hpp"
#include "formats/unused_columns.hpp"

namespace formats {
namespace {

// In the order in which headings are told apart: "distance from depot" is a distance.
enum PairRole { pair_distance, pair_time, pair_from, pair_to, pair_value, pair_roles };

Unit unit_in(const Heading& heading) {
    for (const char* words : {"km|kilometres|kilometers", "mi|mile|miles", "m|metres|meters",
                              "s|sec|secs|seconds", "min|mins|minutes", "h|hr|hrs|hours"}) {
        if (has_word(heading, words)) {
            return *unit_named(jm::split(words).front());
        }
    }
    return {};
}

PairRole pair_role(const Heading& heading) {
    const Unit unit = unit_in(heading);
    if (has_word(heading, "lat|latitude|lon|lng|longitude|x|y|speed|per") ||
        heading.unit.find('/') != std::string::npos) {
        return pair_roles;
    }
    if (unit.seconds > 0 || has_word(heading, "duration|durations|time|times|traveltime")) {
        return pair_time;
    }
    if (unit.metres > 0 || has_word(heading, "distance|distances|dist|length")) {
        return pair_distance;
    }
    return has_word(heading, "from|origin|orig|source|src|start|input|von")  ? pair_from
           : has_word(heading, "to|destination|dest|dst|target|end|nach")    ? pair_to
           : among(heading.key, "value|cost|weight|total_cost|network_cost") ? pair_value
                                                                             : pair_roles;
}

struct PairHeader {
    char separator = ',';
    std::size_t row = 0;
    std::vector<Heading> headings{};
    std::array<std::vector<std::size_t>, pair_roles + 1> columns{};  // By role.

    bool has(PairRole role) const { return !columns[role].empty(); }
};

std::optional<PairHeader> find_pair_header(std::string_view text) {
    constexpr int most_titles = 30;
    constexpr std::size_t widest = 40;
    for (const char separator : possible_separators(text, ",;\t|")) {
        CsvReader reader(text.substr(0, 1 << 14), separator);
        for (int tried = 0; tried <= most_titles && reader.next(); ++tried) {
            PairHeader header{separator, reader.place().row};
            for (const std::string_view cell : reader.cells()) {
                if (reader.cells().size() <= widest) {
                    const Heading& heading = header.headings.emplace_back(cell);
                    header.columns[pair_role(heading)].push_back(header.headings.size() - 1);
                }
            }
            // A table of stops may have windows from and to, and a time at each stop.
            const bool stops = std::ranges::any_of(header.headings, [](const Heading& heading) {
                return among(heading.key, "name|stop|customer|demand|x|lat|latitude|capacity");
            });
            if (header.has(pair_from) && header.has(pair_to) && !stops &&
                (header.has(pair_distance) || header.has(pair_time) || header.has(pair_value))) {
                return header;
            }
        }
    }
    return std::nullopt;
}

// It has its own loop over the rows, since a table of pairs is far longer than a Table may be.
class PairReader {
public:
    explicit PairReader(jm::File file)
        : name_(file.name),
          text_(checked_text(file)),
          header_(find_pair_header(text_).value()),
          numbers_(header_.separator),
          reader_(text_, header_.separator) {
        while (reader_.place().row < header_.row) {
            reader_.next();
        }
        from_ = *column(pair_from);
        to_ = *column(pair_to);
        distance_ = column(header_.has(pair_distance) || header_.has(pair_time) ? pair_distance
                                                                                : pair_value);
        time_ = column(pair_time);
    }

    Roads read(std::optional<bool> two_way, jm::Sink warn) {
        const CsvReader first = reader_;
        gather_labels();
        Roads roads{matrix_for(distance_), matrix_for(time_)};
        for (reader_ = first; reader_.next();) {
            const std::size_t from = node(from_);
            const std::size_t to = node(to_);
            if (from != to) {
                fill(roads.distances, distance_, from * labels_.size() + to);
                fill(roads.times, time_, from * labels_.size() + to);
            }
        }
        if (!two_way) {
            check_directions(roads.distances ? *roads.distances : *roads.times, warn);
        }
        complete(roads.distances, two_way.value_or(false));
        complete(roads.times, two_way.value_or(false));
        return roads;
    }

private:
    static constexpr double unlisted = -1;

    // Of several, a name counts before an id. Two distances are refused.
    std::optional<std::size_t> column(PairRole role) const {
        const std::vector<std::size_t>& all = header_.columns[role];
        for (const std::size_t one : all) {
            if (has_word(header_.headings[one], "name")) {
                return one;
            }
        }
        if (all.size() > 1) {
            fail(fmt::format("the columns {} and {} give the same thing; rename or delete one",
                             in_quotes(header_.headings[all[0]].text),
                             in_quotes(header_.headings[all[1]].text)));
        }
        return all.empty() ? std::nullopt : std::optional(all.front());
    }

    std::string_view cell(std::size_t column) const {
        return column < reader_.cells().size() ? reader_.cells()[column] : "";
    }

    // Labels that differ in letter case alone are the same, unless one row has both.
    void gather_labels() {
        std::unordered_map<std::string, std::size_t> caseless;
        const CsvReader first = reader_;
        bool case_matters = false;
        while (reader_.next()) {
            reader_.check_quotes(name_);
            if (reader_.cells().size() > header_.headings.size()) {
                fail(reader_.cells().size() - 1, "this cell has no heading above it");
            }
            for (const std::optional<std::size_t>& values : {distance_, time_}) {
                numbers_.observe(values ? cell(*values) : "");
            }
            case_matters = case_matters ||
                           (cell(from_) != cell(to_) && cell(from_).size() == cell(to_).size() &&
                            lower(cell(from_)) == lower(cell(to_)));
        }
        for (reader_ = first; reader_.next();) {
            for (const std::size_t end : {from_, to_}) {
                if (cell(end).empty()) {
                    fail(end, "the value is missing");
                }
                if (std::string label(cell(end)); !nodes_.contains(label)) {
                    const auto [entry, fresh] =
                        caseless.emplace(case_matters ? label : folded(label), labels_.size());
                    nodes_[label] = entry->second;
                    if (fresh) {
                        labels_.push_back(std::move(label));
                    }
                }
            }
            if (labels_.size() > max_matrix_nodes) {
                fail(fmt::format("the table is beyond the limit of {} stops", max_matrix_nodes));
            }
        }
        if (labels_.empty()) {
            fail("the table has no rows below its header");
        }
    }

    std::size_t node(std::size_t column) const { return nodes_.at(std::string(cell(column))); }

    std::optional<MatrixTable> matrix_for(std::optional<std::size_t> column) const {
        if (!column) {
            return std::nullopt;
        }
        const Heading& heading = header_.headings[*column];
        const Unit unit = unit_in(heading);
        if (unit.symbol.empty() && !heading.unit.empty() &&
            heading.unit.find(':') == heading.unit.npos) {
            throw jm::BadInput(
                fmt::format("{}: the column {} has an unknown unit; give m, km, mi, s, min or h",
                            name_, in_quotes(heading.text)));
        }
        return MatrixTable{static_cast<int>(labels_.size()), labels_,
                           std::vector<double>(labels_.size() * labels_.size(), unlisted),
                           std::string(unit.symbol), std::string(name_)};
    }

    void fill(std::optional<MatrixTable>& matrix, std::optional<std::size_t> column,
              std::size_t pair) const {
        if (!matrix) {
            return;
        }
        const std::string_view text = cell(*column);
        const MatrixCell read = text.empty() || among(lower(text), "-|n/a|na|nan")
                                    ? MatrixCell{jm::infinity}
                                    : read_matrix_cell(text, numbers_, matrix->unit);
        if (!read.complaint.empty()) {
            fail(*column, read.complaint);
        }
        if (column == time_ && unit_named(matrix->unit).value_or(Unit{}).metres > 0) {
            fail(*column, in_quotes(text) + " is a length; for minutes, write min");
        }
        double& weight = matrix->weights[pair];
        if (weight != unlisted && weight != read.weight) {
            fail(*column, fmt::format("an earlier row has another value from {} to {}",
                                      in_quotes(cell(from_)), in_quotes(cell(to_))));
        }
        weight = read.weight;
    }

    // Half of a matrix is more likely meant for both directions than for one-way roads.
    void check_directions(const MatrixTable& matrix, jm::Sink warn) const {
        const std::size_t size = labels_.size();
        std::size_t one_way = 0;
        for (std::size_t from = 0; from < size; ++from) {
            for (std::size_t to = 0; to < from; ++to) {
                const bool there = matrix.weights[from * size + to] != unlisted;
                const bool back = matrix.weights[to * size + from] != unlisted;
                if (there && back) {
                    return;
                }
                one_way += there || back ? 1 : 0;
            }
        }
        if (size > 3 && one_way == size * (size - 1) / 2) {
            throw jm::BadInput(fmt::format(
                "{}: each pair is listed in one direction only; if the roads go both ways, --set "
                "two_way=true, and if there is no way back, --set two_way=false",
                name_));
        }
        warn(
            fmt::format("{}: no pair is listed in both directions, so all roads are one-way; if "
                        "they are not, --set two_way=true",
                        name_));
    }

    static void complete(std::optional<MatrixTable>& matrix, bool two_way) {
        const std::size_t size = matrix ? matrix->size : 0;
        for (std::size_t from = 0; from < size; ++from) {
            matrix->weights[from * size + from] = 0;
            for (std::size_t to = 0; to < from; ++to) {
                double& there = matrix->weights[from * size + to];
                double& back = matrix->weights[to * size + from];
                const double listed = std::max(there, back);
                const double otherwise = two_way && listed != unlisted ? listed : jm::infinity;
                there = there == unlisted ? otherwise : there;
                back = back == unlisted ? otherwise : back;
            }
        }
    }

    [[noreturn]] void fail(std::size_t column, std::string_view cause) const {
        fail(fmt::format("cell {}: {}", cell_name(reader_.place(), column), cause));
    }
    [[noreturn]] void fail(std::string_view cause) const {
        throw jm::BadInput(name_, reader_.place().line, cause);
    }

    std::string_view name_;
    std::string_view text_;
    PairHeader header_;
    SpreadsheetNumbers numbers_;
    CsvReader reader_;
    std::size_t from_ = 0;
    std::size_t to_ = 0;
    std::optional<std::size_t> distance_;
    std::optional<std::size_t> time_;
    std::vector<std::string> labels_;
    std::unordered_map<std::string, std::size_t> nodes_;
};

}  // namespace

std::optional<PairContent> pair_content(jm::File file) {
    const std::optional<PairHeader> header = find_pair_header(without_bom(file.content));
    if (!header || has_matrix_labels(file)) {
        return std::nullopt;
    }
    return header->has(pair_distance) ? PairContent::distances
           : header->has(pair_time)   ? PairContent::times
                                      : PairContent::values;
}

Roads read_pair_table(jm::File file, std::optional<bool> two_way, jm::Sink warn) {
    return PairReader(file).read(two_way, warn);
}

}  // namespace formats
