#include "support/program.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <deque>
#include <filesystem>
#include <thread>

#include "common/json.hpp"

namespace journeyman {
namespace {

using support::Finished;
using testing::HasSubstr;
using Words = std::vector<std::string>;

class Program : public testing::Test {
protected:
    Program() { folder.write("three.pegs", "pegs: 3 4 5"); }

    Finished call(const Words& words) const { return support::journeyman(words, where); }
    static Words solving(const Words& more) {
        Words words{"solve", "three.pegs"};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }
    Json runs() const { return Json::parse(call({"runs", "list", "--json"}).out); }
    void wait_for_steps(std::size_t run) const {
        const auto recording = [&] {
            const Json listed = Json::parse(call({"runs", "list", "--json"}).out, nullptr, false);
            return listed.is_array() && listed.size() >= run &&
                   listed[run - 1]["recorded_steps"] > 0;
        };
        while (!recording()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }
    std::size_t file_count() const {
        return std::distance(std::filesystem::directory_iterator(folder.path()), {});
    }

    support::Folder folder;
    support::Surroundings where{support::build_path("tests/lib/journeyman/plugins"), folder.path()};
};

TEST_F(Program, SolvesSavesAndEvaluates) {
    const Finished solved = call(solving({"--steps", "500", "--out", "best.txt", "--json"}));
    ASSERT_EQ(solved.status, 0) << solved.err;
    EXPECT_EQ(solved.err, "");
    const Json result = Json::parse(solved.out);
    EXPECT_EQ(result["domain"], "pegs");
    EXPECT_EQ(result["solver"], "simple");
    EXPECT_EQ(result["seed"], 1);
    EXPECT_EQ(result["steps"], 500);
    EXPECT_EQ(result["solutions"].dump(), R"([{"objectives":[0.0],"feasible":true}])");
    EXPECT_EQ(call({"evaluate", "three.pegs", "--solution", "best.txt", "--json"}).out,
              "{\"feasible\":true,\"objectives\":[0.0],\"violations\":[]}\n");
    EXPECT_EQ(file_count(), 2);
}

TEST_F(Program, StandardOutputIsAddedToAndNeverReplaced) {
    const Finished listed = call({"generate", "pegs", "--size", "3", "--out", "/dev/stdout"});
    ASSERT_EQ(call({"generate", "pegs", "--size", "3", "--out", "plain.pegs"}).status, 0);
    EXPECT_THAT(listed.out, testing::StartsWith(support::read_file(folder.path("plain.pegs"))));
}

TEST_F(Program, ControlCharactersInNamesDoNotReachTheTerminal) {
    call(solving({"--steps", "5", "--record", "--tag", "red\x1b[31m"}));
    EXPECT_THAT(call({"runs", "show", "1"}).out, HasSubstr("red [31m"));
    EXPECT_THAT(call({"solve", "red\x1b[31m"}).err, HasSubstr("red [31m"));
}

TEST_F(Program, ASolutionThatHadToBeMendedIsInfeasible) {
    folder.write("four.txt", "at: 3 4 5 6");
    const Finished ended = call({"evaluate", "three.pegs", "--solution", "four.txt"});
    EXPECT_EQ(ended.status, 1);
    EXPECT_THAT(ended.out, HasSubstr("spare pegs"));
}

TEST_F(Program, AReplacedFileKeepsItsPermissions) {
    using std::filesystem::perms;
    const std::string path = folder.write("best.txt", "at: 0 0 0");
    std::filesystem::permissions(path, perms::owner_read | perms::owner_write);
    ASSERT_EQ(call(solving({"--steps", "500", "--start", path, "--out", path})).status, 0);
    EXPECT_EQ(support::read_file(path), "at: 3 4 5");
    EXPECT_EQ(std::filesystem::status(path).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(Program, GeneratesWhatItSolves) {
    ASSERT_EQ(call({"generate", "pegs", "--size", "2", "--seed", "8", "--out", "g"}).status, 0);
    EXPECT_EQ(support::read_file(folder.path("g")), "pegs: 8 8");
    EXPECT_EQ(call({"solve", "g", "--steps", "10"}).status, 0);
}

TEST_F(Program, BadUsageExitsWith2NamesTheCauseAndChangesNothing) {
    folder.write("bad.pegs", "pegs: 3 x");
    folder.write("sheet.xlsx", std::string("PK\3\4\0\0", 6));
    const std::pair<Words, const char*> cases[]{
        {{}, "name a command"},
        {{"slove"}, "'solve'"},
        {{"solve"}, "an instance file"},
        {{"solve", "absent.pegs"}, "absent.pegs: cannot read"},
        {{"solve", "."}, "cannot read"},
        {{"solve", "sheet.xlsx"}, "not plain text"},
        {{"solve", "bad.pegs", "--record", "--out", "best.txt"}, "bad.pegs:1: expected"},
        {solving({"--record", "--set", "flow=nan"}), "'flaw'"},
        {solving({"--record", "--solver", "simpel"}), "'simple'"},
        {solving({"--record", "--start", "bad.pegs"}), "bad.pegs:1"},
        {solving({"--record", "--out", "best.png"}), "best.png"},
        {solving({"--record", "--out", "best.svg"}), "--plot draws"},
        {solving({"--record", "--out", "absent/best.txt"}), "cannot write"},
        {solving({"--record", "--record-cap", "0"}), "--record-cap"},
        {solving({"--record", "--model", "bad.pegs"}), "takes no model"},
        {solving({"--db", "bad.pegs"}), "bad.pegs: file is not a database"},
        {solving({"--db", "absent/runs.db"}), "absent/runs.db"},
        {solving({"--db", "same.txt", "--out", "same.txt"}), "same.txt"},
        {solving({"--tag", "lost"}), "--db"},
        {solving({"--tim", "1"}), "--time"},
        {solving({"--time", "nan"}), "'nan'"},
        {solving({"--time", "0"}), "positive"},
        {solving({"--time", "1", "--steps", "1"}), "not both"},
        {solving({"--steps", "-5"}), "'-5'"},
        {solving({"--threads", "0"}), "--threads"},
        {{"runs", "list"}, "journeyman.db: no such database"},
        {{"runs", "show", "first"}, "'first'"},
        {{"train", "simple", "--out", "model"}, "unknown learner"},
        {{"plugins", "show", "peg"}, "'pegs'"}};
    for (const auto& [words, cause] : cases) {
        const Finished refused = call(words);
        EXPECT_EQ(refused.status, 2) << cause;
        EXPECT_THAT(refused.err, HasSubstr(cause));
        EXPECT_EQ(refused.out, "") << cause;
        EXPECT_EQ(file_count(), 3) << cause;
    }
    EXPECT_EQ(support::read_file(folder.path("bad.pegs")), "pegs: 3 x");
}

TEST_F(Program, NoSolutionExitsWith1AndAFaultWith3) {
    for (const auto& [flaw, status, words] :
         {std::tuple{"infeasible", 1, "miss:\n  its violation is 2"},
          {"lies", 3, "recomputes"},
          {"crashes", 3, "pegs.so) while running the domain 'pegs'"}}) {
        const Finished ended = call(solving({"--steps", "50", "--record", "--out", "best.txt",
                                             "--set", std::string("flaw=") + flaw}));
        EXPECT_EQ(ended.status, status);
        EXPECT_THAT(ended.err, HasSubstr(words));
    }
    EXPECT_FALSE(std::filesystem::exists(folder.path("best.txt")));
    const Json stored = runs();
    EXPECT_EQ(stored[0]["status"], "finished");
    EXPECT_EQ(stored[0]["violation"], 2);
    EXPECT_EQ(stored[1]["status"], "failed");
    EXPECT_EQ(stored[2]["status"], "unfinished");
}

TEST_F(Program, AnInterruptPrintsSavesAndStoresTheBest) {
    const Finished ended = call(solving(
        {"--time", "1000", "--set", "flaw=interrupts", "--record", "--out", "best.txt", "--json"}));
    EXPECT_EQ(ended.status, 130);
    EXPECT_EQ(Json::parse(ended.out)["solutions"][0]["objectives"][0], 0);
    EXPECT_EQ(support::read_file(folder.path("best.txt")), "at: 3 4 5");
    EXPECT_EQ(runs()[0]["status"], "unfinished");
    EXPECT_THAT(call({"runs", "show", "1", "--out", "again.txt"}).out, HasSubstr("interrupt"));
    EXPECT_EQ(support::read_file(folder.path("again.txt")), "at: 3 4 5");
}

TEST_F(Program, AHangupAndItsRelativesSaveTheBest) {
    std::size_t count = 0;
    for (const int number : {SIGHUP, SIGXCPU, SIGUSR1}) {
        const auto usual = std::signal(number, SIG_DFL);
        support::Process process(solving({"--time", "1000", "--record", "--out", "best.txt"}),
                                 where);
        std::signal(number, usual);
        wait_for_steps(++count);
        process.signal(number);
        EXPECT_EQ(process.wait().status, 130);
        EXPECT_TRUE(std::filesystem::remove(folder.path("best.txt")));
    }
}

TEST_F(Program, UnderNohupAHangupIsIgnored) {
    const auto usual = std::signal(SIGHUP, SIG_IGN);
    support::Process process(solving({"--time", "1", "--record"}), where);
    std::signal(SIGHUP, usual);
    wait_for_steps(1);
    process.signal(SIGHUP);
    EXPECT_EQ(process.wait().status, 0);
}

TEST_F(Program, AnInterruptEndsAPluginThatHangsAndSavesTheBest) {
    const Finished ended = call(solving({"--time", "1000", "--set", "flaw=hangs", "--threads", "2",
                                         "--record", "--out", "best.txt"}));
    EXPECT_EQ(ended.status, 130);
    EXPECT_THAT(ended.err, HasSubstr("the domain 'pegs' and the solver 'simple' did not stop"));
    EXPECT_EQ(support::read_file(folder.path("best.txt")), "at: 3 4 5");
    EXPECT_EQ(runs()[0]["objectives"][0], 0);
    EXPECT_EQ(file_count(), 3);
}

TEST_F(Program, AKilledProcessLosesNoFinishedRun) {
    call(solving({"--steps", "100", "--record"}));
    support::Process victim(solving({"--time", "1000", "--record"}), where);
    wait_for_steps(2);
    victim.signal(SIGKILL);
    victim.wait();
    const Json stored = runs();
    EXPECT_EQ(stored[0]["status"], "finished");
    EXPECT_EQ(stored[0]["recorded_steps"], 100);
    EXPECT_EQ(stored[1]["status"], "unfinished");
}

TEST_F(Program, SeveralProcessesMakeAndFillOneDatabase) {
    std::deque<support::Process> writers;
    for (int seed = 0; seed < 6; ++seed) {
        writers.emplace_back(
            solving({"--steps", "9000", "--record", "--seed", std::to_string(seed)}), where);
    }
    for (support::Process& writer : writers) {
        const Finished ended = writer.wait();
        EXPECT_EQ(ended.status, 0) << ended.err;
    }
    const Json stored = runs();
    ASSERT_EQ(stored.size(), 6);
    for (const Json& run : stored) {
        EXPECT_EQ(run["status"], "finished");
        EXPECT_EQ(run["recorded_steps"], 9000);
    }
}

TEST_F(Program, BrokenPluginsAreNamedWithTheirReasonsAndTheRestLoad) {
    const support::Folder damaged;
    const std::string library = support::read_file(where.plugin_path + "/pegs.so");
    damaged.write("text.so", std::string(200, 'x'));
    damaged.write("cut.so", library.substr(0, 5000));
    damaged.write("twin.so", library);
    where.plugin_path += ":" + support::build_path("tests/broken") + ":" + damaged.path();
    const Finished solved = call(solving({"--steps", "10"}));
    EXPECT_EQ(solved.status, 0);
    for (const char* pattern :
         {"newer_major.so[^\n]*ABI 99.[^\n]*ABI 1.", "newer_minor.so[^\n]*ABI 1.99",
          "no_entry.so[^\n]*journeyman_plugin", "no_table.so[^\n]*solver/1",
          "crashes.so[^\n]*crashes when", "text.so[^\n]*ELF", "cut.so", "twin.so[^\n]*is taken"}) {
        EXPECT_THAT(solved.err, testing::ContainsRegex(pattern));
    }
}

TEST_F(Program, PluginsDescribeThemselvesAndNeverComeFromTheWorkingFolder) {
    const Json pegs = Json::parse(call({"plugins", "show", "pegs", "--json"}).out);
    EXPECT_EQ(pegs["parameters"][0]["maximum"], 2);
    EXPECT_EQ(pegs["instance_features"].dump(), R"(["holes","heuristic_names","sequences"])");
    EXPECT_THAT(call({"plugins", "list"}).out, HasSubstr("pegs"));
    where = {":", where.plugin_path};
    EXPECT_THAT(call({"plugins", "list"}).out, testing::Not(HasSubstr("pegs")));
}

}  // namespace
}  // namespace journeyman
