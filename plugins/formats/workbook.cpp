#include "formats/workbook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/property_tree/detail/rapidxml.hpp>
#include <charconv>
#include <filesystem>
#include <map>
#include <memory>
#include <utility>

#include "formats/csv.hpp"
#include "formats/spreadsheet_numbers.hpp"
#include "formats/text.hpp"

namespace formats {
namespace {

namespace rapidxml = boost::property_tree::detail::rapidxml;
using XmlNode = rapidxml::xml_node<char>;

constexpr std::string_view compound_file = "\xD0\xCF\x11\xE0";
constexpr int last_sheet_row = 1 << 20;
constexpr int last_sheet_column = 1 << 14;

// Writers differ in the prefixes that they give to namespaces.
bool is_called(const rapidxml::xml_base<char>& item, std::string_view name) {
    const std::string_view own(item.name(), item.name_size());
    return own.substr(own.find(':') + 1) == name;
}

std::vector<const XmlNode*> children(const XmlNode* parent, std::string_view name) {
    std::vector<const XmlNode*> found;
    for (const XmlNode* node = parent != nullptr ? parent->first_node() : nullptr; node != nullptr;
         node = node->next_sibling()) {
        if (is_called(*node, name)) {
            found.push_back(node);
        }
    }
    return found;
}

const XmlNode* child(const XmlNode* parent, std::string_view name) {
    const XmlNode* node = parent != nullptr ? parent->first_node() : nullptr;
    while (node != nullptr && !is_called(*node, name)) {
        node = node->next_sibling();
    }
    return node;
}

std::string_view attribute(const XmlNode* node, std::string_view name) {
    for (const auto* item = node != nullptr ? node->first_attribute() : nullptr; item != nullptr;
         item = item->next_attribute()) {
        if (is_called(*item, name)) {
            return {item->value(), item->value_size()};
        }
    }
    return {};
}

std::string text_in(const XmlNode* node) {
    std::string text;
    for (const XmlNode* piece = node != nullptr ? node->first_node() : nullptr; piece != nullptr;
         piece = piece->next_sibling()) {
        text.append(piece->value(), piece->value_size());
    }
    return text;
}

// The runs of a string, without its phonetic guides. Control characters are written as _x000D_.
std::string rich_text(const XmlNode* item) {
    std::string text = text_in(child(item, "t"));
    for (const XmlNode* run : children(item, "r")) {
        const std::string piece = text_in(child(run, "t"));
        text += piece.empty() ? " " : piece;  // The parser drops text that is all blank.
    }
    for (std::size_t at = 0; (at = text.find("_x00", at)) != std::string::npos; ++at) {
        unsigned char code = 0;
        if (const char* digits = text.data() + at + 4;
            at + 7 <= text.size() && digits[2] == '_' &&
            std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2 && code < 0x80) {
            text.replace(at, 7, code == '_' ? "_" : code == '\n' ? "\n" : " ");
        }
    }
    return text;
}

class Xml {
public:
    Xml(std::string text, std::string_view file_name) : text_(std::move(text)) {
        try {
            if (!too_deep()) {
                document_->parse<0>(text_.data());
                return;
            }
        } catch (const rapidxml::parse_error&) {  // NOLINT(bugprone-empty-catch): it is told below.
        }
        throw jm::BadInput(fmt::format("{}: the workbook is damaged; save it again", file_name));
    }

    const XmlNode* top() const { return document_.get(); }

private:
    // The parser recurses into each element.
    bool too_deep() const {
        constexpr int deepest = 100;
        int depth = 0;
        for (std::size_t at = 0; at + 1 < text_.size() && depth <= deepest; ++at) {
            const char next = text_[at + 1];
            if (next == '>' ? text_[at] == '/' : next == '/' && text_[at] == '<') {
                depth = std::max(depth - 1, 0);
            } else if (text_[at] == '<' && next != '!' && next != '?') {
                ++depth;
            }
        }
        return depth > deepest;
    }

    std::string text_;
    std::unique_ptr<rapidxml::xml_document<char>> document_ =
        std::make_unique<rapidxml::xml_document<char>>();
};

struct Relationship {
    std::string type;
    std::string part;
};

// By their ids.
std::map<std::string, Relationship> relationships(const Zip& zip, const std::filesystem::path& of,
                                                  std::string_view file_name) {
    const auto list = of.parent_path() / "_rels" / (of.filename().string() + ".rels");
    const Xml xml(zip.read(list.string()).value_or(""), file_name);
    std::map<std::string, Relationship> found;
    for (const XmlNode* node : children(child(xml.top(), "Relationships"), "Relationship")) {
        const std::string_view type = attribute(node, "Type");
        const auto target = of.parent_path() / attribute(node, "Target");
        found[std::string(attribute(node, "Id"))] = {
            std::string(type.substr(type.rfind('/') + 1)),
            target.lexically_normal().relative_path().string()};
    }
    return found;
}

struct CellPlace {
    int row = 0;     // From 1,
    int column = 0;  // as is this. Both are 0 for what is no reference.

    auto operator<=>(const CellPlace&) const = default;
};

CellPlace place_of(std::string_view reference) {
    int column = 0;
    for (; !reference.empty() && reference[0] >= 'A' && reference[0] <= 'Z' &&
           column <= last_sheet_column;
         reference.remove_prefix(1)) {
        column = 26 * column + reference[0] - 'A' + 1;
    }
    const std::optional<int> row = to_integer(reference);
    return row ? CellPlace{*row, column} : CellPlace{};
}

jm::File checked_kind(jm::File file) {
    if (file.content.starts_with(compound_file)) {
        throw jm::BadInput(fmt::format(
            "{}: this is an .xls workbook, or one with a password; save it as .xlsx without one",
            file.name));
    }
    return file;
}

}  // namespace

class SheetReader {
public:
    SheetReader(const Workbook& book, const Workbook::Sheet& sheet, Workbook::Extent extent)
        : book_(book), title_(book.title(sheet)), whole_(extent == Workbook::Extent::whole) {
        constexpr std::uint64_t opening = 1 << 21;
        xml_ = whole_ ? book.part(sheet.part) : book.zip_.read(sheet.part, opening).value_or("");
    }

    // A few rows at a time, since a tree of them all takes ten times their text's memory.
    std::string read() {
        constexpr std::size_t batch = 1 << 16;
        constexpr int opening_rows = 100;
        const std::size_t name = xml_.find("sheetData");
        const std::size_t tag = xml_.rfind('<', name);
        if (name == std::string::npos || tag == std::string::npos) {
            return "";
        }
        prefix_ = xml_.substr(tag + 1, name - tag - 1);
        read_merged_cells();
        const std::string row_end = "</" + prefix_ + "row>";
        const std::size_t last = xml_.rfind(row_end);
        for (std::size_t at = xml_.find('>', name) + 1;
             last != std::string::npos && at <= last && (whole_ || filled_ < opening_rows);) {
            const std::size_t end = std::min(xml_.find(row_end, at + batch), last) + row_end.size();
            const Xml rows(xml_.substr(at, end - at), title_);
            std::ranges::for_each(children(rows.top(), "row"), [&](auto* row) { add_row(row); });
            at = end;
        }
        return finished_text();
    }

private:
    void read_merged_cells() {
        const std::string closing = "</" + prefix_ + "mergeCells>";
        const std::size_t end = xml_.rfind(closing);
        const std::size_t start =
            end == std::string::npos ? end : xml_.rfind("<" + prefix_ + "mergeCells", end);
        if (start == std::string::npos) {
            return;
        }
        const Xml list(xml_.substr(start, end + closing.size() - start), title_);
        for (const XmlNode* merged : children(child(list.top(), "mergeCells"), "mergeCell")) {
            const std::string_view range = attribute(merged, "ref");
            merged_down_to_[place_of(range.substr(0, range.find(':')))] =
                place_of(range.substr(range.find(':') + 1)).row;
        }
    }

    void add_row(const XmlNode* row) {
        const int number = to_integer(attribute(row, "r")).value_or(place_.row + 1);
        check_order(number > place_.row && number <= last_sheet_row);
        place_ = {number, 0};
        std::map<int, std::string> cells;
        for (const XmlNode* cell : children(row, "c")) {
            const std::string_view reference = attribute(cell, "r");
            const int column = reference.empty() ? place_.column + 1 : place_of(reference).column;
            check_order(column > place_.column && column <= last_sheet_column);
            place_.column = column;
            if (std::string text = cell_text(cell); !text.empty()) {
                if (const auto merged = merged_down_to_.find(place_);
                    merged != merged_down_to_.end()) {
                    carried_[column] = {merged->second, text};
                }
                cells[column] = std::move(text);
            }
        }
        if (!cells.empty()) {
            std::erase_if(carried_, [&](const auto& item) { return item.second.first < number; });
            for (const auto& [column, carried] : carried_) {
                cells[column] = carried.second;
            }
            write_row(cells);
        }
    }

    void write_row(const std::map<int, std::string>& cells) {
        csv_.append(place_.row - std::exchange(written_row_, place_.row), '\n');
        for (int written = 1; const auto& [column, text] : cells) {
            csv_.append(column - std::exchange(written, column), ',');
            csv_ += text;
            if (text.size() > 4 && text.end()[-4] == '.' && text.back() != '"') {
                thousandths_.push_back(csv_.size());
            }
            if (csv_.size() > max_unpacked_bytes) {
                fail(fmt::format("the sheet is beyond the limit of {} MiB",
                                 max_unpacked_bytes >> 20));
            }
        }
        ++filled_;
    }

    std::string cell_text(const XmlNode* cell) {
        const std::string_view type = attribute(cell, "t");
        const std::string value = text_in(child(cell, "v"));
        if (child(cell, "f") != nullptr && type != "str" && type != "inlineStr" && whole_ &&
            (value.empty() || (book_.uncalculated_ && value == "0"))) {
            fail(
                "the formula's value was not saved; open the workbook in a spreadsheet program, "
                "recalculate it and save it, or write values");
        }
        if (type == "inlineStr") {
            return quoted(rich_text(child(cell, "is")));
        }
        if (value.empty() || among(type, "str|e|d")) {
            return quoted(value);
        }
        if (type == "b") {
            return value == "0" ? "FALSE" : "TRUE";
        }
        if (type == "s") {
            const auto index = static_cast<std::size_t>(to_integer(value).value_or(-1));
            check_order(index < book_.strings_.size());
            return quoted(book_.strings_[index]);
        }
        const std::optional<double> number = to_number(trim(value));
        const auto style = static_cast<std::size_t>(to_integer(attribute(cell, "s")).value_or(0));
        const CellFormat format =
            style < book_.formats_.size() ? book_.formats_[style] : CellFormat();
        return number ? format.text(*number, book_.from_1904_) : quoted(value);
    }

    std::string quoted(std::string_view text) {
        if (trim(text).empty()) {
            return "";
        }
        has_comma_number_ = has_comma_number_ || (text.find(',') != std::string_view::npos &&
                                                  SpreadsheetNumbers::is_number(trim(text)));
        std::string cell = "\"";
        for (const char c : text) {
            cell.append(c == '"' ? 2 : 1, c);
        }
        return cell + '"';
    }

    // Beside a text such as 1,5 the number 1.234 would pass for 1234. A fourth decimal settles it.
    std::string finished_text() {
        if (!has_comma_number_) {
            return std::move(csv_);
        }
        std::string text;
        std::size_t copied = 0;
        for (const std::size_t end : thousandths_) {
            text.append(csv_, copied, end - copied) += '0';
            copied = end;
        }
        return text.append(csv_, copied);
    }

    void check_order(bool sound) const {
        if (!sound) {
            throw jm::BadInput(fmt::format("{}: the workbook is damaged; save it again", title_));
        }
    }
    [[noreturn]] void fail(std::string_view cause) const {
        throw jm::BadInput(
            title_, place_.row,
            fmt::format("cell {}{}: {}", column_letters(place_.column - 1), place_.row, cause));
    }

    const Workbook& book_;
    std::string title_;
    bool whole_;
    std::string xml_;
    std::string prefix_;
    std::map<CellPlace, int> merged_down_to_;
    std::map<int, std::pair<int, std::string>> carried_;  // By column: the last row, and the text.
    CellPlace place_;
    int written_row_ = 1;
    int filled_ = 0;
    std::string csv_;
    std::vector<std::size_t> thousandths_;  // Where numbers with three decimals end.
    bool has_comma_number_ = false;
};

bool is_workbook(jm::File file) {
    return file.content.starts_with("PK\3\4") || file.content.starts_with(compound_file);
}

Workbook::Workbook(jm::File file) : file_(file), zip_(checked_kind(file)) {
    std::string main;
    for (const auto& [id, related] : relationships(zip_, "", file.name)) {
        main = related.type == "officeDocument" && related.part.ends_with(".xml") ? related.part
                                                                                  : main;
    }
    const Xml xml(main.empty() ? "" : part(main), file.name);
    const XmlNode* book = child(xml.top(), "workbook");
    from_1904_ = among(attribute(child(book, "workbookPr"), "date1904"), "1|true");
    uncalculated_ = among(attribute(child(book, "calcPr"), "fullCalcOnLoad"), "1|true");
    auto parts = relationships(zip_, main, file.name);
    for (const XmlNode* sheet : children(child(book, "sheets"), "sheet")) {
        if (const Relationship& related = parts[std::string(attribute(sheet, "id"))];
            related.type == "worksheet") {
            sheets_.push_back({shortened(attribute(sheet, "name"), 100),
                               among(attribute(sheet, "state"), "hidden|veryHidden"),
                               related.part});
        }
    }
    if (sheets_.empty()) {
        throw jm::BadInput(fmt::format(
            "{}: this archive is no .xlsx workbook; save a spreadsheet as .xlsx or as \"CSV "
            "UTF-8\", and unpack anything else",
            file.name));
    }
    for (const auto& [id, related] : parts) {
        if (related.type == "sharedStrings") {
            read_strings(related.part);
        } else if (related.type == "styles") {
            read_formats(related.part);
        }
    }
}

std::string Workbook::title(const Sheet& sheet) const {
    return fmt::format("{}[{}]", file_.name, sheet.name);
}

std::string Workbook::csv(const Sheet& sheet, Extent extent) const {
    return SheetReader(*this, sheet, extent).read();
}

std::string Workbook::part(const std::string& name) const {
    std::optional<std::string> content = zip_.read(name);
    if (!content) {
        throw jm::BadInput(fmt::format("{}: the workbook lacks its part {}; save it again",
                                       file_.name, in_quotes(name)));
    }
    return std::move(*content);
}

void Workbook::read_strings(const std::string& name) {
    const Xml xml(zip_.read(name).value_or(""), file_.name);
    strings_.clear();
    std::ranges::transform(children(child(xml.top(), "sst"), "si"), std::back_inserter(strings_),
                           rich_text);
}

void Workbook::read_formats(const std::string& name) {
    const Xml xml(part(name), file_.name);
    const XmlNode* styles = child(xml.top(), "styleSheet");
    std::map<std::string_view, CellFormat> own;
    for (const XmlNode* format : children(child(styles, "numFmts"), "numFmt")) {
        own[attribute(format, "numFmtId")] = CellFormat(attribute(format, "formatCode"));
    }
    formats_.clear();
    for (const XmlNode* style : children(child(styles, "cellXfs"), "xf")) {
        const std::string_view id = attribute(style, "numFmtId");
        formats_.push_back(own.contains(id) ? own[id]
                                            : CellFormat::built_in(to_integer(id).value_or(0)));
    }
}

}  // namespace formats
