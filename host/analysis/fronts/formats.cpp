#include "fronts/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/csv.hpp"
#include "formats/text.hpp"
#include "fronts/table_head.hpp"

namespace journeyman {

namespace {

void keep_objectives(Front& front, const ColumnChoice& choice) {
    std::vector<std::string> names(front.width());
    std::ranges::transform(front.objectives, names.begin(), &ObjectiveInfo::name);
    const Rows places = choice.names.empty() ? Rows() : choice.places(front.name, names);
    if (places.empty()) {
        front.columns = names;
        return;
    }
    Points points(places.size());
    std::vector<double> point(places.size());
    for (std::size_t row = 0; row < front.points.size(); ++row) {
        std::ranges::transform(places, point.begin(),
                               [&](std::size_t k) { return front.points[row][k]; });
        points.add(point);
    }
    front.points = std::move(points);
    const std::vector<ObjectiveInfo> all = std::exchange(front.objectives, {});
    for (const std::size_t k : places) {
        front.objectives.push_back(all[k]);
        front.columns.push_back(names[k]);
    }
    for (std::size_t k = 0; k < all.size(); ++k) {
        if (std::ranges::count(places, k) == 0) {
            front.unused_columns.push_back(names[k]);
        }
    }
}

// On one line, and with an apostrophe before what a spreadsheet would run as a formula.
std::string csv_cell(std::string text) {
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return formats::CsvWriter().text(text).content();
}

std::string heading_line(const Front& front) {
    Cells headings;
    for (std::size_t k = 0; k < front.width(); ++k) {
        const std::string_view mark = front.objectives[k].maximised ? maximised_mark : "";
        // The reader would take such a name for that of labels, or for a point's value.
        const ColumnKind kind = column_kind(front.heading(k));
        const bool mistakable =
            kind == ColumnKind::label || kind == ColumnKind::set || quantity_in(front.heading(k));
        headings.push_back(csv_cell(
            fmt::format("{}{}{}", mistakable ? "objective " : "", front.heading(k), mark)));
    }
    if (front.details) {
        headings.emplace_back(details_heading);
    }
    return join(headings, ",") + '\n';
}

void write_point_table(const Front& front, bool csv, const Append& append) {
    if (csv) {
        append(heading_line(front));
    }
    for (std::size_t row = 0; row < front.points.size(); ++row) {
        Cells cells;
        for (std::size_t k = 0; k < front.width(); ++k) {
            cells.push_back(fmt::format("{}", front.natural(row, k)));
        }
        if (csv && front.details) {
            cells.push_back(csv_cell(front.details(row)));
        }
        append(join(cells, csv ? "," : " ") + '\n');
    }
}

FrontSets read_sets(const InputFile& file, Keep keep, const ColumnChoice& choice) {
    if (file.content.find('\0') != std::string::npos) {
        throw BadInput(file.name + ": this is UTF-16 or binary data; save the front as UTF-8 text");
    }
    const std::string_view text = formats::without_bom(file.content);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool json = first != std::string_view::npos && (text[first] == '{' || text[first] == '[');
    FrontSets read = json ? FrontSets{read_front_json(file.name, text, keep), {}}
                          : read_point_table(file.name, text, keep, choice);
    read.all.name = file.name;
    if (json) {
        keep_objectives(read.all, choice);
    }
    return read;
}

}  // namespace

std::vector<Front> read_fronts(const InputFile& file, Keep keep, const ColumnChoice& choice) {
    FrontSets read = read_sets(file, keep, choice);
    std::map<std::size_t, Rows> rows;
    for (std::size_t row = 0; row < read.sets.size(); ++row) {
        rows[read.sets[row]].push_back(row);
    }
    std::vector<Front> fronts;
    if (rows.size() <= 1) {
        fronts.push_back(std::move(read.all));
        return fronts;
    }
    for (const auto& [set, members] : rows) {
        fronts.push_back(read.all.subset(members));
        fronts.back().name = fmt::format("{}#{}", file.name, fronts.size());
    }
    return fronts;
}

Front read_front(const InputFile& file, Keep keep, const ColumnChoice& choice) {
    return read_sets(file, keep, choice).all;
}

std::vector<InputFile> solutions_of_front(const InputFile& file) {
    Front front;
    try {
        front = read_front(file, Keep::solutions);
    } catch (const BadInput&) {
        return {};  // The domain reads it, or says why it cannot.
    }
    std::vector<InputFile> solutions;
    for (std::size_t row = 0; row < front.points.size() && (front.files || front.details); ++row) {
        solutions.push_back(
            {fmt::format("{}, solution {}", file.name, row + 1),
             front.files ? front.files(row) : "{\"solutions\":[" + front.details(row) + "]}"});
    }
    return solutions;
}

void write_front(const Front& front, std::string_view format, const Append& append) {
    if (format == "json") {
        write_front_json(front, append);
    } else {
        write_point_table(front, format == "csv", append);
    }
}

std::vector<std::string> front_formats() { return {"txt", "dat", "csv", "json"}; }

}  // namespace journeyman
