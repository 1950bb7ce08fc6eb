#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "qap/generator.hpp"
#include "qap/instance_file.hpp"
#include "qap/solution_file.hpp"
#include "samples.hpp"
#include "support/files.hpp"

namespace qap {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Refusals = std::vector<std::pair<std::string, std::string>>;

const std::string flows = "1 2 0\n0 0 3\n4 0 0\n";
const std::string distances = "0 5 6\n7 8 9\n1 2 0\n";
const std::string matrices = flows + distances;
const std::string dat = "3\n" + matrices;
const std::string body =
    "FLOWS_BETWEEN_FACILITIES\n" + flows + "DISTANCES_BETWEEN_LOCATIONS\n" + distances;
const std::string flp = "NAME : small\nN : 3\n" + body + "EOF\n";
// It costs 1 * 8 + 2 * 9 + 3 * 1 + 4 * 5 = 49, and its inverse 2 * 1 + 3 * 5 + 4 * 9 = 53.
const Permutation rotated{1, 2, 0};

Instance read(const std::string& text) { return read_instance({"in", text}); }
std::uint32_t verdict(const std::string& text) { return recognise_instance({"in", text}); }
Solution solution_in(const std::string& text, jm::Sink warn = {}) {
    return read_solution(read(dat), {"in", text}, warn);
}

TEST(QapFiles, EverySpellingGivesTheSameInstance) {
    for (const std::string& text : std::vector<std::string>{
             dat, flp, "3 49\n\n" + matrices, "3 49 40.5\n" + matrices,
             "3 1 2 0 0 0 3 4 0 0 0 5 6 7 8 9 1 2 0",
             "\uFEFF3,,\r\n1,2,0\r\n0,0,3\r\n4,0,0\r\n,,\r\n0;5;6\r\n7\t8\t9\r\n1.0 2e0 0",
             "N: 3\n" + body, "N :3\n" + body, "n=3\n" + body,
             "A title\nCOMMENT : N : 7, #1\nN:3\n" + body + "eof",
             "n : 3\nflows_between_facilities:\n1 2 0 0\n0 3 4 0 0\nDistances_Between_Locations\n" +
                 distances}) {
        EXPECT_EQ(read(text).cost(rotated), 49) << text;
    }
}

TEST(QapFiles, BadInstancesAreRefusedWithLineAndCause) {
    for (const auto& refusal : Refusals{
             {"", "in:1: the file ends before the number of facilities"},
             {"0\n", "in:1: the number of facilities must be a whole number from 1 up to 2000"},
             {"2000000000\n", "in:1: the number of facilities must be"},
             {"NAME : x\nN : 2001\n" + body, "in:2: the number of facilities must be"},
             {"NAME : x\nN:3x\n" + body, "in:2: the number of facilities must be"},
             {"NAME : x\n" + body, "in:2: a line such as 'N : 12' must give"},
             {"N : 3\n" + flows, "in:4: the file ends before FLOWS_BETWEEN_FACILITIES"},
             {"N : 3\nDISTANCES_BETWEEN_LOCATIONS\n", "in:2: FLOWS_BETWEEN_FACILITIES must come"},
             {"N : 2\n" + body, "in:4: DISTANCES_BETWEEN_LOCATIONS must follow the 4 values"},
             {"N : 4\n" + body, "in:6: a flow in row 3 of 4 must be a whole number"},
             {"N : 3\n" + body.substr(0, body.size() - 1), "in:9: the file ends with a digit"},
             {"N : 3\n" + body + "7\n", "in:10: EOF must follow the 9 values"},
             {flp + "7\n", "in:12: '7' is one value too many"},
             {dat + "7\n", "in:8: '7' is one value too many"},
             {"3 x\n" + matrices, "in:1: the known cost after the size must be"},
             {"3\n" + flows, "in:4: the file ends before a distance in row 1 of 3"},
             {"1\n2.5\n1\n", "in:2: a flow in row 1 of 1 must be a whole number"},
             {"1\n1\nnan\n", "in:3: a distance in row 1 of 1 must be"},
             {"1\n99999999999999999999\n0\n", "in:2: a flow in row 1 of 1 must be"},
             {"1\n10000000\n-10000001\n", "in: the sum of the flows times the longest distance"},
             {std::string("3\0\n", 3), "in:1: this is not plain text"}}) {
        EXPECT_THAT([&] { read(refusal.first); },
                    ThrowsMessage<jm::BadInput>(HasSubstr(refusal.second)));
    }
}

TEST(QapFiles, OnlyItsOwnAreClaimed) {
    EXPECT_EQ(verdict(flp), JM_RECOGNISED);
    EXPECT_EQ(verdict(dat), JM_READABLE);
    EXPECT_EQ(verdict("3 49\n" + matrices), JM_READABLE);
    for (const std::string& text : std::vector<std::string>{
             "", "2000000000\n", dat + "7\n", "x,y,demand\n1,2,3\n", "3 2\n3 1 4\n2 4 1\n",
             "4\n10\n6\n3\n5\n4\n", "p cnf 3 1\n1 2 0\n",
             "NAME : a\nCOMMENT : FLOWS_BETWEEN_FACILITIES\nTYPE : TSP\n",
             // Tables of stops that happen to have as many numbers as an instance.
             "2,5\n1,1\n3,4\n6,2\n7,7\n", "3 0 0\n" + matrices}) {
        EXPECT_EQ(verdict(text), JM_FOREIGN) << text;
    }
}

TEST(QapFiles, SolutionsAreReadInEveryFormOfQaplibs) {
    EXPECT_EQ(write_solution({rotated, 49}), "3 49\n2 3 1\n");
    for (const char* text :
         {"3 49\n2 3 1\n", "3\n49\n2,3,\r\n1", "2 3 1", "3 49\n1 2 0\n", "3 49\n3 1 2\n"}) {
        EXPECT_EQ(solution_in(text).location, rotated) << text;
        EXPECT_EQ(solution_in(text).cost, 49) << text;
    }
    EXPECT_EQ(solution_in("3 1 2").cost, 53);
    EXPECT_EQ(Domain::Context::json({rotated, 49}), R"({"assignment":[2,3,1]})");
}

TEST(QapFiles, AWronglyStatedCostIsAWarningAndNoViolation) {
    std::vector<std::string> messages;
    const jm::Sink sink(jm::collect_in(messages));
    const Domain domain = load(dat);
    const Domain::Context context(domain, {}, 1);
    EXPECT_EQ(context.evaluate({"in", "3 50\n2 3 1"}, sink).objectives[0], 49);
    EXPECT_EQ(solution_in("3 50\n2 3 1", sink).cost, 49);
    EXPECT_THAT(messages, ElementsAre("in states a cost of 50, but its assignment costs 49"));
}

TEST(QapFiles, BadSolutionsAreRefusedWithLineAndCause) {
    for (const auto& refusal : Refusals{{"", "in:1: there are 0 values"},
                                        {"3 49\n2 3\n", "in:2: there are 4 values"},
                                        {"4 49\n2 3 1\n", "in:1: the size must be 3"},
                                        {"3 1e300\n2 3 1\n", "in:1: the cost must be"},
                                        {"2\n3\n2\n", "in:3: location 2 is given twice"},
                                        {"2 4 1", "in:1: a location must be a whole number from 1"},
                                        {"0 3 1", "in:1: a location, in a list that has a 0,"},
                                        {"2\nx 1", "in:2: each value must be a number"}}) {
        EXPECT_THAT([&] { solution_in(refusal.first); },
                    ThrowsMessage<jm::BadInput>(HasSubstr(refusal.second)));
    }
}

TEST(QapFiles, GeneratedOnesOfEveryKindLoad) {
    for (const auto& [seed, kind] :
         {std::pair(3, Kind::uniform), {4, Kind::grid}, {5, Kind::clustered}}) {
        for (const std::size_t size : {2, 30}) {
            const std::string text = generate_instance(size, seed, kind);
            EXPECT_EQ(generate_instance(size, seed, Kind::by_seed), text);
            EXPECT_EQ(verdict(text), JM_RECOGNISED);
            EXPECT_EQ(read(text).size(), size);
            EXPECT_GT(load(text).cost_scale(), 0);
        }
    }
    EXPECT_THROW(generate_instance(1, 1, Kind::grid), jm::BadInput);
    EXPECT_THROW(generate_instance(most_facilities + 1, 1, Kind::grid), jm::BadInput);
}

// The costs of the identity are from a separate program.
TEST(QapFiles, EveryPublicInstanceLoads) {
    SKIP_WITHOUT_BENCHMARKS();
    for (const auto& [name, cost] :
         std::vector<std::pair<std::string, double>>{{"sko100a", 180300},
                                                     {"sko100b", 181282},
                                                     {"sko100c", 174394},
                                                     {"sko100d", 175396},
                                                     {"tai100a", 23984176},
                                                     {"tai100b", 1782212399},
                                                     {"tai150b", 653551032},
                                                     {"tai256c", 98685678},
                                                     {"tho150", 9842324},
                                                     {"wil100", 299832}}) {
        const std::string text =
            support::read_file(support::benchmark_path("chesc/qap/" + name + ".flp"));
        EXPECT_EQ(verdict(text), JM_RECOGNISED) << name;
        const Instance instance = read(text);
        EXPECT_EQ(instance.cost(identity(instance.size())), cost) << name;
    }
}

}  // namespace
}  // namespace qap
