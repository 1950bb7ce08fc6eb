#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "formats/matrix_table.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"
#include "formats/tsplib_metric.hpp"
#include "support/files.hpp"

namespace formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

template <class Read>
void expect_refusals(const Cases& cases, const Read& read) {
    for (const auto& [content, message] : cases) {
        EXPECT_THAT([&] { read(content); },
                    testing::ThrowsMessage<jm::BadInput>(HasSubstr(message)))
            << content;
    }
}

geometry::Metric metric_of(const std::string& content) {
    return read_metric(Tsplib({"a.tsp", content}), std::nullopt, {});
}

std::string two_points(const std::string& type, const std::string& coordinates) {
    return "DIMENSION: 2\nEDGE_WEIGHT_TYPE: " + type + "\nNODE_COORD_SECTION\n" + coordinates;
}

std::string listed(const std::string& layout, const std::string& weights) {
    return "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: " + layout +
           "\nEDGE_WEIGHT_SECTION\n" + weights;
}

TEST(Tsplib, PublicFilesHaveTheirIdentityTourLengths) {
    SKIP_WITHOUT_BENCHMARKS();
    const std::string expected =
        support::read_file(support::benchmark_path("formats/expected.csv"));
    const Table table(
        {"expected.csv", expected}, [](std::string_view key) { return key == "file"; }, "");
    int checked = 0;
    for (int row = 0; row < table.rows(); ++row) {
        const std::string& name = table.text(row, 0);
        if (name == "C101.txt") {
            continue;  // Solomon's layout is not TSPLIB.
        }
        const std::string content = support::read_file(support::benchmark_path("formats/" + name));
        const jm::File file{name, content};
        const geometry::Metric metric = read_metric(
            Tsplib(file),
            name == "CMT6.vrp" ? std::optional(geometry::Rounding::none) : std::nullopt, {});
        double length = 0;
        for (int node = 0; node < metric.size(); ++node) {
            length += metric(node, (node + 1) % metric.size());
        }
        EXPECT_EQ(tsplib_type(file), table.text(row, *table.column("type"))) << name;
        EXPECT_EQ(metric.size(), table.number(row, *table.column("dimension"))) << name;
        EXPECT_NEAR(length, table.number(row, *table.column("identity_tour_length")), 1e-3) << name;
        ++checked;
    }
    EXPECT_EQ(checked, 24);
}

TEST(Tsplib, EachWeightTypeFollowsItsFormula) {
    // The points differ by 3, 4.5 and 12.
    const std::string flat = "1 0 0 2 3 4.5";
    const std::string solid = "2 3 4.5 12 1 0 0 0";
    EXPECT_EQ(metric_of(two_points("EUC_2D", flat))(0, 1), 5);
    EXPECT_EQ(metric_of(two_points("CEIL_2D", flat))(0, 1), 6);
    EXPECT_EQ(metric_of(two_points("FLOOR_2D", flat) + " SCALE: 10")(0, 1), 54);
    EXPECT_NEAR(metric_of(two_points("EXACT_2D", flat))(0, 1), 5.408327, 1e-6);
    EXPECT_EQ(metric_of(two_points("MAN_2D", flat))(0, 1), 8);
    EXPECT_EQ(metric_of(two_points("MAX_2D", flat))(0, 1), 5);
    EXPECT_EQ(metric_of(two_points("ATT", flat))(0, 1), 2);
    EXPECT_EQ(metric_of(two_points("EUC_3D", solid))(0, 1), 13);
    EXPECT_EQ(metric_of(two_points("MAN_3D", solid))(0, 1), 20);
    EXPECT_EQ(metric_of(two_points("MAX_3D", solid))(0, 1), 12);
    EXPECT_EQ(metric_of(two_points("XRAY1", solid))(0, 1), 1200);
    EXPECT_EQ(metric_of(two_points("XRAY2", solid))(0, 1), 1043);
    // Half a degree of the equator is 55.66 km, and the formula adds one before it truncates.
    EXPECT_EQ(metric_of(two_points("GEO", "1 0 0 2 0 0.30"))(0, 1), 56);
}

TEST(Tsplib, EachLayoutGivesTheSameMatrix) {
    // The weight between nodes i and j is written ij.
    const Cases layouts{{"FULL_MATRIX", "9 12 13 14 12 9 23 24 13 23\n9 34 14 24 34 9"},
                        {"UPPER_ROW", "12 13 14 23 24 34"},
                        {"LOWER_COL", "12 13 14 23 24 34"},
                        {"LOWER_ROW", "12 13 23 14 24 34"},
                        {"UPPER_COL", "12 13 23 14 24 34"},
                        {"UPPER_DIAG_ROW", "0 12 13 14 0 23 24 0 34 0"},
                        {"LOWER_DIAG_COL", "0 12 13 14 0 23 24 0 34 0"},
                        {"LOWER_DIAG_ROW", "0 12 0 13 23 0 14 24 34 0"},
                        {"UPPER_DIAG_COL", "0 12 0 13 23 0 14 24 34 0"}};
    for (const auto& [layout, weights] : layouts) {
        const geometry::Metric metric = metric_of(listed(layout, weights));
        for (int a = 0; a < 4; ++a) {
            for (int b = 0; b < 4; ++b) {
                EXPECT_EQ(metric(a, b), a == b ? 0 : 10 * std::min(a, b) + std::max(a, b) + 11)
                    << layout;
            }
        }
    }
}

TEST(Tsplib, ReadsTokensAndNotLines) {
    EXPECT_EQ(metric_of("\xEF\xBB\xBF dimension 2 edge_weight_type:euc_2d\r\n\r\n"
                        "node_coord_section : 1\n0\n0\t2 3e1 +40 eof\nanything")(0, 1),
              50);
}

TEST(Tsplib, NoBreakSpacesMayStandAroundKeywords) {
    EXPECT_EQ(metric_of("DIMENSION\u00a0:\u00a02\u00a0\nEDGE_WEIGHT_TYPE\u00a0 : EUC_2D\u00a0\n"
                        "NODE_COORD_SECTION\u00a0\n1 0 0\n2 30 40\nEOF\u00a0")(0, 1),
              50);
}

TEST(Tsplib, RefusesToRoundAwayShortDistances) {
    EXPECT_EQ(metric_of(two_points("EUC_2D", "1 0 0 2 30.5 41"))(0, 1), 51);
    EXPECT_EQ(metric_of(two_points("EUC_2D", "1 0 0 2 1 1"))(0, 1), 1);
    expect_refusals({{two_points("EUC_2D", "1 0 0 2 0.3 0.1"), "--set rounding=none"}}, metric_of);
}

TEST(Tsplib, NamesTheLineAndCauseOfAFault) {
    expect_refusals(
        {{" \n", "a.tsp:1: the file is empty"},
         {two_points("EUC_2D", "1 0 0\n2 3"), "a.tsp:5: NODE_COORD_SECTION ends after 1 of the 2"},
         {two_points("EUC_2D", "1 0 0\n2 nan 4"), "a.tsp:5: NODE_COORD_SECTION: 'nan' is not"},
         {two_points("EUC_2D", "1 0 0\n1 3 4"), "a.tsp:5: node 1 is repeated"},
         {two_points("EUC_2D", "1 0 0 3 3 4"), "from 1 to 2, but found '3'"},
         {two_points("EUC_2D", "1 0 0\n2 3 4\n3 5 6"), "a.tsp:6: NODE_COORD_SECTION goes on"},
         {two_points("EUC_2D", "1 0 0\n2 1e300 4"), "beyond the limit"},
         {two_points("EUC_2D", "1 0 0\n2 3 4\nDIMENSION: 2"),
          "a.tsp:6: 'DIMENSION' is given twice"},
         {two_points("SPECIAL", ""), "a.tsp:2: EDGE_WEIGHT_TYPE 'SPECIAL' is not supported"},
         {"DIMENSION: 1e12\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION", "the limit is 500000"},
         {listed("UPPER_ROW", "1 2 3"), "has 3 numbers, but UPPER_ROW needs 6"},
         {listed("UPPER_ROW", "1 2 3\n4 -5 6"), "a.tsp:6: EDGE_WEIGHT_SECTION: -5 is negative"},
         {std::string("N\0A\0", 4), "not UTF-8"}},
        [](const std::string& content) { metric_of(content); });
}

bool is_point_key(std::string_view key) { return key == "name" || key == "x" || key == "y"; }

// The table's rows as "name x y;".
std::string points_of(const std::string& content, std::string_view instance = "") {
    const Table table({"a.csv", content}, is_point_key, "x and y", instance);
    std::string points;
    for (int row = 0; row < table.rows(); ++row) {
        points += table.text(row, *table.column("name"));
        for (const char* key : {"x", "y"}) {
            points += " " + testing::PrintToString(table.number(row, *table.column(key), 0));
        }
        points += ";";
    }
    return points;
}

TEST(Table, ReadsWhatSpreadsheetsSave) {
    for (const char* content :
         {"name,x,y\n\"A, B\",1.5,2000\nC,3,0.25",
          "\xEF\xBB\xBFName;X;Y\r\nA, B;1,5;2.000\r\nC;3;0,25\r\n",
          "Monday's stops,,\n,,\nNAME,X (km),Y [km]\n\n\"A, B\",1.5,\"2,000\"\n,,\nC,3,.25\n,,\n",
          "sep=;\ny;x;name\n2 000;1,5;A, B\n0,25;3;C", "name\tx\ty\rA, B\t1,5\t2e3\rC\t3\t0,25\r",
          ", name , x , y \n, \"A, B\" , 1.5 , 2000 \n, C , +3 , 0.25 , \n"}) {
        EXPECT_EQ(points_of(content), "A, B 1.5 2000;C 3 0.25;") << content;
    }
}

TEST(Table, HeadingsMayCarryAUnit) {
    for (const char* written : {"Service time (Min)", "service_time_min", "Service-Time in min",
                                "Service\u00A0time\uFF08min\uFF09"}) {
        EXPECT_EQ(Heading(written).key, "service_time");
        EXPECT_EQ(Heading(written).unit, "min");
    }
    EXPECT_EQ(Heading("km").key, "km");
}

TEST(Table, ASmallRangeSettlesWhetherAMarkIsDecimal) {
    const Table table({"a.csv", "x;y\n52.370;-4,895"}, is_point_key, "");
    EXPECT_EQ(table.number(0, 0, -90, 90), 52.37);
    EXPECT_EQ(table.number(0, 1, -180, 180), -4.895);
}

TEST(Table, PicksOneOfSeveralInstances) {
    const std::string content = "instance,name,x,y\n0,A,1,2\n1,B,3,4\n1,C,5,6\n";
    EXPECT_EQ(points_of(content, "1"), "B 3 4;C 5 6;");
    EXPECT_EQ(points_of(content, "1.0"), "B 3 4;C 5 6;");
    EXPECT_EQ(points_of("instance,name,x,y\n1.1,A,1,2\n1.10,B,3,4\n", "1.10"), "B 3 4;");
    expect_refusals({{"", "--set instance=LABEL"}, {"7", "no instance is labelled '7'"}},
                    [&](const std::string& label) { points_of(content, label); });
}

TEST(Table, NamesTheCellOfAFault) {
    expect_refusals({{"Title\n\nname,x,y\nA,1,\n", "a.csv:4: cell C4 (y): the value is missing"},
                     {"name,x,y\n\"A\nB\",1,2\nC,-1,2", "a.csv:4: cell B3 (x): '-1' is negative"},
                     {"name,x,y\nA,NaN,2", "cell B2 (x): 'NaN' is not a finite number"},
                     {"name;x;y\nA;1.234;2", "cell B2 (x): '1.234' may have decimals or thousands"},
                     {"name,x,y\nA,1,5,2,5", "cell E2: '5' has no heading"},
                     {"name,x,y\n\"A,1,2\nB,3,4", "a.csv:2: a quote opens here"},
                     {"name,x,X,y\nA,1,2,3", "the columns 'x' and 'X' both give the x"},
                     {"name,x,y\n", "no rows below its header"},
                     {"1,2\n3,4", "found no header row; expected x and y"}},
                    [](const std::string& content) { points_of(content); });
}

TEST(Csv, TextSurvivesWritingAndNeverBecomesAFormula) {
    for (const std::string text : {"=1+1", "'=1", "@a", "-5", "a \"b\", c", "two\nlines", "'x"}) {
        CsvWriter writer;
        writer.text(text).number(0.1).end_row();
        CsvReader reader(writer.content(), ',');
        ASSERT_TRUE(reader.next());
        EXPECT_THAT(reader.cells().front(), testing::Not(testing::ContainsRegex("^[=@]")));
        EXPECT_EQ(without_formula_guard(reader.cells().front()), text);
        EXPECT_EQ(reader.cells().back(), "0.1");
    }
}

TEST(NameIndex, IgnoresCaseAndUnicodeFormUnlessThatIsAmbiguous) {
    const NameIndex index({"Caf\u00E9", "ab", "AB"});
    EXPECT_EQ(index.find("CAFE\u0301"), 0);
    EXPECT_EQ(index.find("AB"), 2);
    EXPECT_EQ(index.find("Ab"), std::nullopt);
    EXPECT_EQ(index.find("Cafe"), std::nullopt);
}

TEST(MatrixTable, FindsLabelsWhereverTheyStand) {
    const Cases forms{{"0,1.5,2\n3,0,4\n5,6,0", ""},
                      {"0  1.5 2\n3 0 4\n 5 6 0\n", ""},
                      {"0,1.5,2\n3,,4\n5,6,", ""},
                      {"-,1.5,2\n3,-,4\n5,6,-", ""},
                      {",1,2,3\n1,,1.5,2\n2,3,,4\n3,5,6,", "123"},
                      {",a,b,c\na,0,1.5,2\nb,3,0,4\nc,5,6,0", "abc"},
                      {"0,1,2\n0,1.5,2\n3,0,4\n5,6,0", "012"},
                      {"a,b,c\n0,1.5,2\n3,0,4\n5,6,0", "abc"},
                      {"a,b,c\na,0,1.5,2\nb,3,0,4\nc,5,6,0", "abc"},
                      {"a,0,1.5,2\nb,3,0,4\nc,5,6,0", "abc"},
                      {"id,7,8,9\n9,5,6,0\n7,0,1.5,2\n8,3,0,4", "789"},
                      {"Roads;;;\n;;;\nkm;a;b;c\nC;5;6;-\nA;-;1,5;2\nB;3;-;4\n", "abc"},
                      {"Roads\n,km,,a,b,c\n,a,,0,1.5,2\n,b,,3,0,4\n,c,,5,6,0", "abc"}};
    for (const auto& [content, labels] : forms) {
        const MatrixTable matrix = read_matrix_table({"m.csv", content});
        EXPECT_THAT(matrix.weights, ElementsAre(0, 1.5, 2, 3, 0, 4, 5, 6, 0)) << content;
        std::string joined;
        for (const std::string& label : matrix.labels) {
            joined += label;
        }
        EXPECT_EQ(joined, labels) << content;
    }
}

TEST(MatrixTable, NamesTheCellOfAFault) {
    expect_refusals({{",a,b\na,0,-1\nb,2,0", "m.csv:2: cell C2: '-1' is negative"},
                     {",km,,a,b\n,a,,0,x\n,b,,2,0", "cell E2: 'x' is not a finite number"},
                     {"0,1,2\n3,0,\n5,6,0", "cell C2: the value is missing"},
                     {",12,7\n12,,5\n7,5,", "m.csv:1: this row may hold labels or distances"},
                     {"0,1,2\n3,0,4", "not square"},
                     {"0,1\n3,0\n5,6", "not square"},
                     {",a,b\na,0,1\nb,2,0\nTotal,2,1", "not square"},
                     {",a,a\na,0,1\na,2,0", "the label 'a' is repeated"},
                     {",a,b\na,0,1\nc,2,0", "cell A3: no column has this row's label, 'c'"}},
                    [](const std::string& content) { read_matrix_table({"m.csv", content}); });
}

}  // namespace
}  // namespace formats
