#include <gmock/gmock.h>

#include "common/errors.hpp"
#include "fronts/assessment.hpp"
#include "fronts/formats.hpp"
#include "fronts/plot.hpp"
#include "journeyman/random.hpp"

namespace journeyman {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

Front parsed(const std::string& text) { return read_front({"f", text}, Keep::solutions); }

std::string written(const Front& front, std::string_view format) {
    std::string text;
    write_front(front, format, [&](std::string_view piece) { text += piece; });
    return text;
}

std::vector<double> values(const Front& front) {
    std::vector<double> all;
    for (std::size_t row = 0; row < front.points.size(); ++row) {
        for (std::size_t k = 0; k < front.width(); ++k) {
            all.push_back(front.natural(row, k));
        }
    }
    return all;
}

// The knee is (2, 30): its scaled sum is 0.2 + 0.3.
Front curve() { return parsed("0 100\n1 60\n2 30\n5 10\n10 0\n"); }

TEST(FrontFiles, EveryFormatKeepsEveryBit) {
    jm::Random random(1);
    Front front;
    front.objectives = {{"=cost, \"net\"", "km"}, {"id", "", true}, {"7", ""}};
    front.file_format = "sol";
    for (int row = 0; row < 50; ++row) {
        front.add_natural(
            std::array{random.uniform(-1, 1) * 1e-9, random.uniform() * 1e22, 0.1 * row});
    }
    front.details = [](std::size_t row) {
        return R"({"stops":["a;b|c","d\"e"],"row":)" + std::to_string(row) + "}";
    };
    front.files = [](std::size_t row) { return "one\n" + std::to_string(row) + "\n"; };
    for (const std::string& format : front_formats()) {
        const Front back = parsed(written(front, format));
        EXPECT_EQ(values(back), values(front)) << format;
        if (format == "csv" || format == "json") {
            EXPECT_EQ(back.heading(0), front.heading(0));
            EXPECT_EQ(back.sign(1), -1);
            EXPECT_EQ(back.subset({3, 49}).details(1), front.details(49));
        }
    }
    EXPECT_EQ(parsed(written(front, "json")).subset({3, 49}).files(1), front.files(49));
    EXPECT_THAT(written(front, "csv"), testing::StartsWith("\"'=cost"));
}

TEST(FrontFiles, AreReadAsPeopleSaveThem) {
    for (const char* text :
         {"1.5 -20\n3 4",
          "\xEF\xBB\xBF 1.5\t-2e1\r\n+3\t4\r\n",
          "1.5, -20\r3, 4\r",
          "1,5 -20\n3 4\n",
          "# a comment\ncost time\n1.5   -20\n\n3 4\n",
          "sep=;\nMy front;\n;\na;b\n1,5;-20;\n3;4;\n",
          ",a,b\n0,1.5,-20\n1,3,4\n",
          "a,b,note\nkm,min,\n1.5,-20,x\n3,4,y\n",
          "id,a,b,note\n7,\"1.5\",-20,\n8,3,4,\"x, y\"\n",
          "1.500 -20.000\n3.000 4.000\n",
          "1.500;-20.0\n3;4\n",
          "1.5 -20.\n3. 4.\n",
          "a,b,note\n1.5,-20,\"x\n5,6,y\"\n3,4,5\" pipe\n",
          "\"a\nb\",c\n1.5,-20\n3,4\n",
          "name,a,b\nP1,$1.50,-$20\nP2,$3,$4\n",
          "a;b\n1,5 \u20AC;-20%\n3 \u20AC;4%\n",
          ",0,1\n0,1.5,-20\n1,3,4\n",
          "0,1\n1.5,-20.0\n3.0,4.0\n",
          "Run ID,a,b,seed,tour\n1,1.5,-20,7,1 3 2\n2,3,4,7,1 2 3\n",
          "# a,b,generation\n1.5,-20,1\n3,4,2\n",
          "kind\ta b\tc\nfair\t1.5\t-20\ncheap\t3\t4\n",
          R"({"solutions": [{"objectives": [1.5, -20]}, {"objectives": [3, 4]}]})"}) {
        EXPECT_THAT(values(parsed(text)), ElementsAre(1.5, -20, 3, 4)) << text;
    }
}

TEST(FrontFiles, ThousandsMayBeMarkedWhereThatIsClear) {
    for (const char* text :
         {"a,b\n\"1,200.5\",\"3,000,000\"\n", "1,200.5 3,000,000", "a;b\n1.200,5;3.000.000\n",
          "1 200,5;3 000 000\n", "a\tb\n1 200,5\t3'000'000\n"}) {
        EXPECT_THAT(values(parsed(text)), ElementsAre(1200.5, 3e6)) << text;
    }
}

TEST(FrontFiles, BlankLinesPartTheFrontsOfAText) {
    const std::vector<Front> fronts = read_fronts({"f", "1 2\n2 1\n\n\n3 0\n"}, Keep::points);
    ASSERT_EQ(fronts.size(), 2);
    EXPECT_EQ(fronts[1].name, "f#2");
    EXPECT_THAT(values(fronts[1]), ElementsAre(3, 0));
}

TEST(FrontFiles, AColumnOfRunsPartsTheFronts) {
    const InputFile file{"f", "f1,f2,set\n1,9,a\n2,8,b\n5,5,a\n"};
    const std::vector<Front> fronts = read_fronts(file, Keep::points);
    ASSERT_EQ(fronts.size(), 2);
    EXPECT_THAT(values(fronts[0]), ElementsAre(1, 9, 5, 5));
    EXPECT_EQ(fronts[1].describe_columns(), "f1, f2; not used: set");
    EXPECT_THAT(values(read_front(file, Keep::points)), ElementsAre(1, 9, 2, 8, 5, 5));
    EXPECT_EQ(read_fronts({"f", "a,b,trial\n1,9,1\n2,8,2\n"}, Keep::points).size(), 1);
    EXPECT_EQ(
        read_fronts({"f", "algorithm,seed,a,b\nA,1,1,9\nA,1,5,5\nB,1,2,8\n"}, Keep::points).size(),
        2);
}

TEST(FrontFiles, DoubtfulColumnsAreRefusedUntilSomeAreChosen) {
    for (const auto& [text, columns] : {std::pair{"a,b,rank\n1,9,1\n5,5,1\n", "A,b"},
                                        {"x1,f1,f2\n0.3,1,9\n0.1,5,5\n", "f1,f2"},
                                        {"a (km),b,t\n1,9,1:30\n5,5,0:45\n", "a,2"},
                                        {"a,b,c\n1,9,CHF 12\n5,5,CHF 7\n", "1,2"},
                                        {"batch,a,b\n1,1,9\n1,5,5\n2,2,9\n2,6,6\n", "a,b"},
                                        {"semilla,a,b\n42,1,9\n42,5,5\n7,2,9\n7,6,6\n", "a,b"},
                                        {"1 9 1\n2 5 5\n3 3 7\n4 2 8\n", "3,2"},
                                        {"a,b,c\n1,9,kr 1200\n5,5,kr 700\n", "1,2"},
                                        {"a,b,c\n1,9,-\n5,5,$7\n", "1,2"},
                                        {"plan,a,b\n1,1,9\n2,5,5\n", "a,b"},
                                        {"# a b set\n1 9 1\n5 5 1\n", "a,b"},
                                        {"0,1\n1,9\n5,5\n", "0,1"}}) {
        EXPECT_THAT([&] { parsed(text); }, ThrowsMessage<BadInput>(HasSubstr("--columns"))) << text;
        const Front front = read_front({"f", text}, Keep::points, {jm::split(columns, ',')});
        EXPECT_THAT(values(front.subset({0, 1})), ElementsAre(1, 9, 5, 5)) << text;
    }
}

TEST(FrontFiles, SmallWholeNumbersMayBeAnObjectiveOrAPoint) {
    EXPECT_EQ(parsed("0 0 2\n0 1 1\n0 2 0\n1 0 1\n1 1 0\n2 0 0\n").width(), 3);
    EXPECT_EQ(parsed("0,1\n0.25,0.5\n1,0\n").points.size(), 3);
    EXPECT_EQ(read_front({"f", "0,1\n1,9\n"}, Keep::points, {{"1", "2"}}).points.size(), 2);
    EXPECT_THAT(values(parsed("a,b\n\"$1,200\",5\n")), ElementsAre(1200, 5));
    EXPECT_EQ(parsed("vehicles,a,b\n3,10,9\n4,20,8\n5,30,7\n6,40,6\n").width(), 3);
}

TEST(FrontFiles, RowNamesAndAddressesAreNoObjectives) {
    EXPECT_THAT(values(parsed("\"V1\" \"V2\"\n\"1\" 1 9\n\"2\" 5 5\n")), ElementsAre(1, 9, 5, 5));
    EXPECT_THAT(values(parsed("address,a,b\n12 Main,1,9\n3 High,5,5\n")), ElementsAre(1, 9, 5, 5));
}

TEST(FrontFiles, ChosenColumnsMustBeThereOnce) {
    const auto read = [](const char* text, const char* columns) {
        return read_front({"f", text}, Keep::points, {jm::split(columns, ',')});
    };
    EXPECT_THAT(values(read(R"({"solutions": [{"objectives": [1, 2, 3]}]})", "3,1")),
                ElementsAre(3, 1));
    EXPECT_THAT(values(read("name a b\nP 1 2\n", "b,a")), ElementsAre(2, 1));
    EXPECT_THAT(values(read("1 2\n", "cost,time")), ElementsAre(1, 2));
    for (const auto& [columns, cause] : {std::pair{"a,c", "no column; the columns are 1 or 'a'"},
                                         {"a,b", "several columns"},
                                         {"a,1", "twice"},
                                         {"a", "from 2 to 8"}}) {
        EXPECT_THAT([&] { read("a,b,b\n1,2,3\n", columns); },
                    ThrowsMessage<BadInput>(HasSubstr(cause)));
    }
}

TEST(FrontFiles, FaultsAreNamed) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "no line holds a point"},
        {"1\n2\n", "no line holds a point"},
        {"NAME: a\nNODE_COORD_SECTION\n1 5 7\n2 3 4\n", "f:2: this is an instance"},
        {"1 2\n3\n", "f:2: column 2 lacks its value"},
        {"1 2\n3 4 5\n", "f:2: this line has 3 values"},
        {"1 2\n3 nan\n", "f:2: 'nan' in column 2"},
        {"1 2\n3 1e31\n", "f:2: '1e31'"},
        {"inf 2\n3 4\n", "f:1: 'inf 2' is neither"},
        {"1 2x\n3 4\n", "f:1: '1 2x' is neither"},
        {"a,b\n#N/A,2\n3,4\n", "f:2: '#N/A,2' is neither"},
        {"1,2\n#DIV/0!,4\n", "f:2: '#DIV/0!' in column 1"},
        {"a,b,c\n1,2,\n3,4,5\n", "f:2: column 3 ('c') has '' here, but a number in line 3"},
        {"name,a,b,c\nA,n/a,5,1\nB,3,2,2\n", "f:2: column 2 ('a') has 'n/a'"},
        {"name,a,b\nA,n/a,n/a\nB,3,2\n", "f:2: 'A,n/a,n/a' is neither"},
        {"a,b,n\n1,2,\"x\r\ny\"\n3,,z\n", "f:4: column 2 ('b') lacks"},
        {"a,b,n\n1,2,\"x\n3,1,\"y\n", "f:2: a quote is not closed"},
        {"a,b\n5 km,1\n300 m,2\n", "f:3: '300 m' in column 1 ('a') has another unit"},
        {"21,282 178,446\n", "f:1: the comma in '21,282'"},
        {"1;2\n21.282;178.446\n", "f:2: the point in '21.282'"},
        {"21.282\t1,5\n", "f:1: the point in '21.282'"},
        {"1 200\t3 400\n", "f:1: the space in '1 200'"},
        {"1,200.5 21,282\n", "f:1: the comma in '21,282'"},
        {"plan,a,b\nA,1,4\nB,3,2\nAverage,2,3\n", "f:4: the row 'Average'"},
        {"1,2\n3,\"4\n", "f:2: a quote is not closed"},
        {"a,b,feasible\n1,2,True\n0,1,False\n", "f:3: this point is not feasible"},
        {"1 2 3 4 5 6 7 8 9\n", "f:1: a point has from 2 to 8"},
        {std::string("1\0 \0", 4), "UTF-16"},
        {"{\"solutions\": [\n{]}", "line 2"},
        {"[[1, 2]]", "no 'solutions'"},
        {R"({"solutions": [1]})", "list of objects"},
        {R"({"solutions": [{"objectives": [1]}]})", "solution 1: 'objectives'"},
        {R"({"solutions": [{"objectives": [1, 2], "feasible": false}]})", "not feasible"},
        {R"({"solutions": [{"objectives": [1, 2]}, {"objectives": [1, 2, 3]}]})",
         "solution 2 has 3"},
        {std::string(100'000, '['), "nested"}};
    for (const auto& [text, message] : cases) {
        EXPECT_THAT([&] { parsed(text); }, ThrowsMessage<BadInput>(HasSubstr(message))) << message;
    }
}

TEST(Selection, WeightsCountInOwnUnitsUnlessScaled) {
    SelectionCriteria criteria;
    criteria.weights = {1, 1};
    EXPECT_THAT(select(curve(), criteria), ElementsAre(4));
    criteria.scaled = true;
    EXPECT_THAT(select(curve(), criteria), ElementsAre(2));
}

TEST(Selection, ABoundLeadsToTheBestInTheOtherObjective) {
    const Front front = curve();
    SelectionCriteria criteria;
    criteria.bounds = {Bound::parse("objective 2 <= 60", front)};
    EXPECT_THAT(select(front, criteria), ElementsAre(1));
    criteria.spread = 2;
    EXPECT_THAT(select(front, criteria), ElementsAre(1, 4));
    criteria.bounds.push_back(Bound::parse("1=0.5", front));
    EXPECT_THAT(select(front, criteria), ElementsAre());
    EXPECT_THAT(explain_unmet(front, criteria), HasSubstr("at most 0.5, and runs from 0 to 10"));
}

TEST(Selection, FollowsAMaximisedObjective) {
    const Front front = parsed("cost,profit [max]\n1,10\n2,20\n3,25\n3,24\n");
    SelectionCriteria criteria;
    criteria.bounds = {Bound::parse("PROF=15", front)};
    EXPECT_THAT(select(front, criteria), ElementsAre(1));
    EXPECT_EQ(marked_points(front, {}).back().row, 2);
    EXPECT_THAT([&] { front.objective_named("t"); }, ThrowsMessage<BadInput>(HasSubstr("several")));
}

TEST(Assessment, ScalesBeforeItMeasures) {
    AssessmentRequest request;
    request.fronts = {parsed("0 100\n10 0\n")};
    request.against = parsed("0 100\n5 50\n10 0\n");
    request.scale_to_range = true;
    const Assessment result = assess(request);
    EXPECT_THAT(result.reference, ElementsAre(DoubleEq(1.1), DoubleEq(1.1)));
    EXPECT_THAT(result.scaling.divisor, ElementsAre(10, 100));
    // Two strips of 1.1 by 0.1 that overlap; the missing point would add a square of 0.5.
    EXPECT_NEAR(result.scores[0].hypervolume, 0.21, 1e-12);
    const Closeness comparison = result.scores[0].comparison.value_or(Closeness{});
    EXPECT_NEAR(comparison.hypervolume_gap, 0.25 / 0.46, 1e-12);
    EXPECT_DOUBLE_EQ(comparison.igd, std::sqrt(0.5) / 3);
    EXPECT_DOUBLE_EQ(comparison.igd_plus, 0.5 / 3);
    EXPECT_DOUBLE_EQ(comparison.epsilon, 0.5);
    EXPECT_DOUBLE_EQ(comparison.share_found, 2.0 / 3);
}

TEST(Assessment, TakesTheReferencePointInTheNaturalSign) {
    AssessmentRequest request;
    request.fronts = {parsed("cost,profit [max]\n1,10\n2,20\n")};
    request.reference = {4, 5};
    EXPECT_EQ(assess(request).scores[0].hypervolume, 1 * 5 + 2 * 15);
    request.reference = {4, 20};
    EXPECT_THAT([&] { assess(request); },
                ThrowsMessage<BadInput>(HasSubstr("its profit is 20, and the front's best is 20")));
}

TEST(Assessment, OneExcludedFrontAmongOthersScoresZeroWithAWarning) {
    AssessmentRequest request;
    request.fronts = {parsed("1 1\n"), parsed("1 3\n3 1\n")};
    request.reference = {2, 2};
    const Assessment result = assess(request);
    EXPECT_EQ(result.scores[1].hypervolume, 0);
    EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("excludes the whole front")));
    request.fronts.push_back(parsed("1 2 3\n"));
    EXPECT_THAT([&] { assess(request); }, ThrowsMessage<BadInput>(HasSubstr("has 3 objectives")));
    request.fronts = {parsed("a,b\n1,0\n"), parsed("b,a\n0,1\n")};
    EXPECT_THAT([&] { assess(request); }, ThrowsMessage<BadInput>(HasSubstr("different columns")));
}

TEST(Plot, KeepsNamesAsTextAndSurvivesFlatRanges) {
    for (const char* text :
         {"<b>,y\n0,5\n", "<b>,y,z\n1,2,3\n1,1e30,-1e30\n", "<b>,x,y,z\n1,2,3,1e-300\n"}) {
        const Front front = parsed(text);
        const std::string page = front_svg(front, marked_points(front, {0}));
        EXPECT_THAT(page, HasSubstr("best &#60;b&#62;"));
        EXPECT_THAT(page,
                    Not(testing::AnyOf(HasSubstr("<b>"), HasSubstr("nan"), HasSubstr("inf"))));
    }
}

TEST(Plot, TicksAreShortAndDistinct) {
    const Front front = parsed("7000000 1000000.25\n52000000 1000000\n");
    EXPECT_THAT(front_svg(front, {}),
                testing::AllOf(HasSubstr(">25M<"), HasSubstr(">1000000.15<")));
}

TEST(Plot, StaysSmallForALargeFront) {
    Front front = parsed("0 1\n");
    for (int step = 1; step < 50'000; ++step) {
        front.add_natural(std::array{1.0 * step, 1 / (1 + step * 1e-4)});
    }
    EXPECT_LT(front_svg(front, marked_points(front, {})).size(), 300'000);
}

}  // namespace
}  // namespace journeyman
