#include "formats/workbook.hpp"

#include <gmock/gmock.h>

#include "formats/table.hpp"
#include "support/files.hpp"
#include "support/workbook.hpp"

namespace formats {
namespace {

std::string first_sheet(const std::string& content) {
    const Workbook book({"a.xlsx", content});
    return book.csv(book.sheets().front(), Workbook::Extent::whole);
}

support::Parts with_rows(const std::string& rows, const std::string& after = "") {
    return support::workbook_parts(
        {{"One", "<sheetData>" + rows + "</sheetData>" + after}, {"Two", ""}});
}

std::string row_text(const std::string& cells) {
    return first_sheet(support::zip(with_rows("<row>" + cells + "</row>")));
}

auto is_refused(const std::string& cause) {
    return testing::ThrowsMessage<jm::BadInput>(testing::HasSubstr(cause));
}

TEST(Workbook, ReadsTextInEveryForm) {
    EXPECT_EQ(row_text(R"(<c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c>)"),
              R"("A & ""B""","Café Lune","one two")");
    EXPECT_EQ(row_text(R"(<c t="inlineStr"><is><t><![CDATA[a<b]]></t></is></c>
                          <c t="str"><f>A1</f><v>ab</v></c><c t="str"><f>""</f><v></v></c>
                          <c t="e"><f>1/0</f><v>#DIV/0!</v></c><c t="b"><v>1</v></c>)"),
              R"("a<b","ab",,"#DIV/0!",TRUE)");
}

TEST(Workbook, ReadsNumbersAsTheirFormatsShowThem) {
    const std::vector<std::tuple<int, std::string, std::string>> cells{
        {0, "0.30000000000000004", "0.3"},
        {0, "52.123456789012345", "52.123456789012344"},
        {0, "1.2E+3", "1200"},
        {1, "0.35416666666666669", "08:30"},
        {1, "0.99999999999", "24:00"},
        {1, "0", "00:00"},
        {2, "6.9444444444444441E-3", "00:10:00"},
        {3, "45720", "2025-03-04"},
        {4, "45720.989583333336", "2025-03-04 23:45"},
        {4, "1.0416666666666667", "25:00"},
        {5, "1.5", "36:00"},
        {6, "830", "0830"},
        {7, "7.5", "7.5"}};
    for (const auto& [style, value, text] : cells) {
        EXPECT_EQ(row_text("<c s='" + std::to_string(style) + "'><v>" + value + "</v></c>"), text);
    }
    support::Parts parts = with_rows("<row><c s='3'><v>44258</v></c></row>");
    parts["xl/workbook.xml"].insert(10, "<workbookPr date1904='1'/>");
    EXPECT_EQ(first_sheet(support::zip(parts)), "2025-03-04");
}

TEST(Workbook, KeepsEachCellInItsPlace) {
    EXPECT_EQ(
        first_sheet(support::zip(with_rows(
            R"(<row r="2"><c r="B2"><v>1</v></c><c r="C2" s="1"/><c r="E2"><v>2</v></c></row><row r="3"/>
                     <row r="4"><c r="A4"><v>3</v></c></row><row r="5"><c r="A5"><v>4</v></c></row>)",
            R"(<mergeCells><mergeCell ref="B2:C4"/></mergeCells>)"))),
        "\n,1,,,2\n\n3,1\n4");
    EXPECT_EQ(first_sheet(support::zip(support::workbook_parts(
                  {{"One", "<x:sheetData><x:row><x:c><x:v>7</x:v></x:c></x:row></x:sheetData>"}}))),
              "7");
    std::string rows;
    std::string expected;
    for (int row = 0; row < 5000; ++row) {
        rows += "<row><c><v>" + std::to_string(row) + "</v></c></row>";
        expected += (row > 0 ? "\n" : "") + std::to_string(row);
    }
    EXPECT_EQ(first_sheet(support::zip(with_rows(rows))), expected);
}

TEST(Workbook, ANumberStaysItselfBesideTextWithADecimalComma) {
    const std::string text = first_sheet(support::zip(with_rows(
        R"(<row><c t="str"><v>x</v></c></row><row><c t="str"><v>1,5</v></c></row><row><c><v>1.234</v></c></row>)")));
    const Table table = Table::whole({"a", text}, {"x"}, "");
    EXPECT_EQ(table.number(0, 0), 1.5);
    EXPECT_EQ(table.number(1, 0), 1.234);
}

TEST(Workbook, RefusesAFormulaWhoseValueWasNotSaved) {
    EXPECT_THAT([] { row_text("<c/><c><f>1+1</f><v/></c>"); },
                is_refused("a.xlsx[One]:1: cell B1: the formula's value"));
    support::Parts parts = with_rows("<row><c><f>1+1</f><v>0</v></c></row>");
    EXPECT_EQ(first_sheet(support::zip(parts)), "0");
    parts["xl/workbook.xml"].insert(10, "<calcPr fullCalcOnLoad='1'/>");
    EXPECT_THAT([&] { first_sheet(support::zip(parts)); }, is_refused("the formula's value"));
}

TEST(Workbook, RefusesOtherFiles) {
    EXPECT_THAT([] { first_sheet("\xD0\xCF\x11\xE0...."); }, is_refused("save it as .xlsx"));
    EXPECT_THAT([] { first_sheet(support::zip({{"content.xml", "<a/>"}})); },
                is_refused("is no .xlsx workbook"));
    EXPECT_THAT([] { row_text("<c t='s'><v>3</v></c>"); }, is_refused("damaged"));
    std::string nested;
    for (int depth = 0; depth < 200'000; ++depth) {
        nested += "<a>";
    }
    EXPECT_THAT([&] { row_text(nested); }, is_refused("damaged"));
}

TEST(Workbook, ADamagedFileIsRefusedOrReadAsItWas) {
    const std::string whole =
        support::read_file(support::build_path("share/journeyman/examples/contractors.xlsx"));
    const std::string expected = first_sheet(whole);
    EXPECT_THAT(expected, testing::HasSubstr("52.2,5.3,,,,07:00,18:00\n"));
    int refused = 0;
    for (std::size_t at = 0; at < whole.size(); at += 61) {
        std::string changed = whole;
        changed[at] = static_cast<char>(~changed[at]);
        EXPECT_THROW(first_sheet(whole.substr(0, at)), jm::BadInput);
        try {
            EXPECT_EQ(first_sheet(changed), expected) << at;
        } catch (const jm::BadInput&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace formats
