#include <filesystem>

#include "laboratory.hpp"

namespace journeyman {
namespace {

using testing::HasSubstr;

class Outputs : public Laboratory {
protected:
    Outputs() {
        folder.write("stops.csv", "name,x,y,demand\ndepot,0,0,0\nA,1,5,1\nB,4,2,1\nC,3,3,1\n");
        run({"generate", "motsp", "--size", "12", "--out", "cities.csv"});
    }

    support::Finished call(const std::string& line) const { return run(jm::split(line, ' ')); }
    void expect_success(const std::string& line) const {
        const support::Finished finished = call(line);
        EXPECT_EQ(finished.status, 0) << line << "\n" << finished.err;
    }
    void expect_spared(const std::string& file, const std::string& line,
                       const std::string& cause) const {
        const std::string before = support::read_file(folder.path(file));
        const support::Finished finished = call(line);
        EXPECT_EQ(finished.status, 2) << line;
        EXPECT_THAT(finished.err, HasSubstr(cause)) << line;
        EXPECT_EQ(finished.out, "") << line;
        EXPECT_TRUE(support::read_file(folder.path(file)) == before) << line;
    }

    const std::string routes = "solve a.vrp --steps 50 ";
    const std::string tours = "solve cities.csv --domain motsp --steps 500 ";
    const std::string generate = "generate ovrp --size 9 --out ";
};

TEST_F(Outputs, AFrontIsNotReplacedByAPartOfIt) {
    expect_success(tours + "--out f.json --out f.csv --out f.txt");
    expect_spared("f.json", tours + "--start f.json --pick knee --out f.json", "a front");
    expect_spared("f.json", tours + "--start f.json --archive-cap 8 --out f.json", "a front");
    expect_spared("f.csv", tours + "--weights 1,2 --out f.csv", "a front");
    expect_spared("f.txt", tours + "--thin 2 --out f.txt", "a front");
    expect_spared("f.csv", "choose f.json --thin 2 --out f.csv", "a front");
    expect_spared("f.json", routes + "--out f.json", "a front");
    expect_spared("f.txt", generate + "f.txt", "a front");
    expect_success(tours + "--start f.json --out f.json --out f.csv --out f.txt");
}

TEST_F(Outputs, AChoiceReplacesAnEarlierOneOnlyOfTheSameFront) {
    expect_success(tours + "--out f.json");
    for (const std::string out : {"c.csv", "c.json", "c.txt"}) {
        expect_success("choose f.json --thin 3 --out " + out);
        expect_success("choose f.json --thin 2 --out " + out);
    }
    folder.write("other.txt", "1 9\n2 8\n3 7\n4 6\n");
    expect_spared("c.csv", "choose other.txt --pick knee --out c.csv", "a front");
}

TEST_F(Outputs, DatabasesModelsPlansAndInstancesAreSpared) {
    write_plan(small_plan);
    folder.write("real.vrp", "NAME : town\n" + support::read_file(folder.path("b.vrp")).substr(22));
    folder.write("rival.csv", "instance,solver,value\na.vrp,rival,9\n");
    expect_success(routes + "--record");
    expect_success("train mix --out m.safetensors");
    std::filesystem::create_symlink("journeyman.db", folder.path("link.sol"));

    expect_spared("journeyman.db", generate + "journeyman.db", "a database");
    expect_spared("journeyman.db", generate + "journeyman.db-wal", "a part of a database");
    expect_spared("journeyman.db", routes + "--out link.sol", "a database");
    expect_spared("m.safetensors", generate + "m.safetensors", "a model");
    expect_spared("plan.toml", generate + "plan.toml", "a plan");
    expect_spared("plan.toml", "train mix --out plan.toml", "a plan");
    expect_spared("real.vrp", generate + "real.vrp", "an instance");
    expect_spared("a.vrp", "train mix --out a.vrp", "an instance");
    for (const std::string& command :
         {routes, tours, std::string("runs export "), std::string("runs compare ")}) {
        expect_spared("stops.csv", command + "--out stops.csv", "an instance");
    }
    expect_spared("rival.csv", "runs export --out rival.csv", "a table of results");
}

TEST_F(Outputs, AReadOnlyFileAndASecondUseOfOnePathAreRefused) {
    expect_success(routes + "--out best.sol --db runs.db");
    std::filesystem::create_symlink("new.sol", folder.path("link.sol"));
    expect_spared("best.sol", routes + "--out best.sol --out ./best.sol", "two outputs");
    expect_spared("best.sol", routes + "--out new.sol --out link.sol", "two outputs");
    expect_spared("best.sol", tours + "--thin 3 --out t.tour --out t.tour", "t-1.tour");
    for (const char* file : {"best.sol", "runs.db"}) {
        std::filesystem::permissions(folder.path(file), std::filesystem::perms{0444});
    }
    expect_spared("best.sol", routes + "--out best.sol", "read-only");
    expect_spared("runs.db", routes + "--db runs.db", "read-only");
    expect_spared("runs.db", "runs remove 1 --yes --db runs.db", "read-only");
}

TEST_F(Outputs, ACommandReplacesItsOwnEarlierOutput) {
    const std::string stops = "solve stops.csv --domain ovrp --set capacity=2 --steps 50 ";
    for (const std::string& line :
         Words{stops + "--record --out r.csv --out r.json --out r.sol --plot r.html",
               stops + "--start r.csv --out r.csv", routes + "--out r.csv", generate + "b.vrp",
               "generate motsp --size 10 --set objectives=3 --out b.vrp",
               tours + "--pick knee --out k.csv --out k.json", tours + "--thin 3 --out three.csv",
               "train mix --out m", "runs export --out e.csv",
               "runs export --what steps --out e.csv", "runs export --what curves --out e.csv",
               "runs compare --out c.csv", "runs show 1 --out r.sol"}) {
        expect_success(line);
        expect_success(line);
    }
}

TEST_F(Outputs, AReportThatQuotesItsPlanIsReplaced) {
    write_plan(
        "steps = 20\nseeds = 1\n[[instances]]\nfiles = 'a.vrp'\n[[solvers]]\nsolver = 'simple'\n");
    expect_success("experiment plan.toml");
    expect_success("report --out r.html");
    EXPECT_THAT(support::read_file(folder.path("r.html")), HasSubstr("[[instances]]"));
    expect_success("report --out r.html");
}

TEST_F(Outputs, OneThatFailsDoesNotKeepTheOthersFromBeingWritten) {
    std::filesystem::create_symlink("/dev/full", folder.path("full.json"));
    for (const auto& [command, second] : {std::pair{routes, "r.csv"}, {tours, "f.csv"}}) {
        const support::Finished finished = call(command + "--out full.json --out " + second);
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, HasSubstr("full.json: cannot write: No space"));
        EXPECT_TRUE(std::filesystem::exists(folder.path(second)));
    }
}

TEST_F(Outputs, TheLongestNamesWorkAndLongerOnesAreRefusedBeforeTheSearch) {
    const std::string name = std::string(251, 'n') + ".sol";
    expect_success(routes + "--record --out " + name);
    expect_success("evaluate a.vrp --solution " + name);
    expect_success("train mix --out " + std::string(252, 'm'));
    expect_spared(name, routes + "--out n" + name, "too long");
    expect_spared(name, routes + "--db " + std::string(252, 'd'), "at most 247");
    expect_spared(name, tours + "--thin 2 --out " + std::string(250, 't') + ".tour", "too long");
}

}  // namespace
}  // namespace journeyman
