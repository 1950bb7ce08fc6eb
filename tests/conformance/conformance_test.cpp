// Proves each conformance test with a plugin that is broken in just that way.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "journeyman/base.hpp"
#include "support/program.hpp"

namespace {

using testing::HasSubstr;
using Json = nlohmann::json;

support::Finished run(const std::string& flaw, const std::string& line,
                      const std::string& folder = "") {
    return support::journeyman(jm::split(line, ' '),
                               {support::build_path("tests/flawed"), folder, {"FLAW=" + flaw}});
}

struct Case {
    const char* flaw;
    const char* test;
    const char* cause;
    const char* also = "";  // The other tests that cannot but notice.
};

void expect_findings(const std::string& line, std::initializer_list<Case> cases) {
    const support::Finished sound = run("", line);
    EXPECT_EQ(sound.status, 0) << sound.out << sound.err;
    EXPECT_THAT(sound.out, HasSubstr("0 skipped, 0 failed"));
    for (const auto& [flaw, test, cause, also] : cases) {
        const support::Finished checked = run(flaw, line + " --json");
        EXPECT_EQ(checked.status, 1) << flaw << checked.err;
        std::vector<std::string> failed;
        for (const Json& finding : Json::parse(checked.out)) {
            if (finding["status"] == "failed") {
                failed.push_back(finding["test"]);
                EXPECT_NE(finding["advice"], "");
            }
            if (finding["test"] == test) {
                EXPECT_THAT(finding["cause"], HasSubstr(cause)) << flaw;
            }
        }
        EXPECT_THAT(failed, testing::UnorderedElementsAreArray(
                                jm::split(test + std::string(" ") + also, ' ')))
            << flaw;
    }
}

TEST(Conformance, FindsEachFlawOfADomain) {
    expect_findings("plugins check digits",
                    {{"unbuilt", "loads", "not written yet"},
                     {"halves", "loads", "jm::Value::of({a, b})"},
                     {"lies", "costs",
                      "after the local-search 'lower': domain 'digits' is at fault: it claimed",
                      "copies solutions deadlines"},
                     {"robs", "sources", "'borrow' changed a solution other than its own"},
                     {"litters", "sources", "'redraw' changed a solution that it was to leave",
                      "costs local-search copies solutions"},
                     {"overshoots", "cutoffs", "above the cutoff"},
                     {"climbs", "local-search", "'lower' made a solution worse by"},
                     {"shares", "copies", "changed a copy along with its original"},
                     {"undiscerning", "copies", "different values for equal"},
                     {"static", "seeds", "two searches with one seed differed"},
                     {"peeks", "seeds", "two searches with one seed differed"},
                     {"misreads", "solutions", "another value"},
                     {"babbles", "solutions", "no JSON object"},
                     {"usurps", "solutions", "the member 'feasible', which is the host's"},
                     {"lopsided", "distance", "back"},
                     {"far", "distance", "above 1"},
                     {"dawdles", "deadlines", "'lower' went on for 0.6 s"},
                     {"gullible", "bad-input", "stoi"},
                     {"generator", "generator", "one seed gave two instances"},
                     {"foreign", "generator", "foreign"}});
}

TEST(Conformance, FindsALocalSearchThatIgnoresThePreference) {
    const support::Finished checked = run("unheeding", "plugins check digits --test local-search");
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out, HasSubstr("'lower' ignores move.preference()"));
}

TEST(Conformance, FindsEachFlawOfASolver) {
    expect_findings("plugins check pupil --domain digits",
                    {{"oversteps", "searches", "it used slot 2 and has 2 slots"},
                     {"silent", "verdicts", "accepted none of 1000 calls"},
                     {"remembers", "seeds", "differed", "threads"},
                     {"gossips", "threads", "differed"},
                     {"presumes", "features", "a feature that it was not granted"},
                     {"lingers", "deadlines", "it searched for 0.6"},
                     {"scribbles", "training", "this is no model"}});
}

TEST(Conformance, OutlivesACrashAndAHang) {
    const support::Finished crashed =
        run("crashes", "plugins check digits --test costs --test generator");
    EXPECT_EQ(crashed.status, 1);
    EXPECT_THAT(crashed.out, HasSubstr("crashed (Aborted"));
    EXPECT_THAT(crashed.out, HasSubstr("2 passed, 0 skipped, 1 failed"));
    const support::Finished hung = run("hangs", "plugins check digits --test costs --patience 2");
    EXPECT_EQ(hung.status, 1);
    EXPECT_THAT(hung.out, HasSubstr("it had not ended after 2 s"));
}

TEST(Conformance, BlamesTheUserForABadOrder) {
    const support::Folder folder;
    folder.write("bad.txt", "\nmany");
    for (const auto& [line, cause] :
         {std::pair{"digits --instances bad.txt", "bad.txt:2: the count"},
          {"digits --set colour=red", "unknown key 'colour'"},
          {"digits --test cost", "'costs'"},
          {"pupil --model bad.txt", "this is no model"},
          {"nobody", "unknown plugin"}}) {
        const support::Finished refused =
            run("", std::string("plugins check ") + line, folder.path());
        EXPECT_EQ(refused.status, 2) << line;
        EXPECT_THAT(refused.err, HasSubstr(cause));
    }
}

TEST(UsersPlugins, GoBeforeShippedOnes) {
    const support::Finished shown = run("namesake", "plugins show qap --json");
    EXPECT_THAT(shown.out, HasSubstr("tests/flawed"));
    EXPECT_EQ(shown.err, "");

    const support::Folder folder;
    folder.write("one.cnf", "p cnf 1 1\n1 0\n");
    EXPECT_EQ(run("", "solve one.cnf --steps 1", folder.path()).status, 0);
    EXPECT_THAT(run("covets", "solve one.cnf --steps 1", folder.path()).err,
                HasSubstr("one.cnf:1: the count"));

    const std::string checked =
        run("decomposes", "plugins check pupil decompose --domain motsp --test searches").out;
    EXPECT_THAT(checked, HasSubstr("not written yet"));
    EXPECT_THAT(checked, HasSubstr("'pupil' decomposes in its place"));
}

TEST(Faults, ASearchNamesTheDomainThatReturnsNanThrowsLiesOrCrashes) {
    const support::Folder folder;
    folder.write("five.txt", "5");
    for (const auto& [flaw, cause] : {std::pair{"nan", "an objective of nan"},
                                      {"throws", "seven is unlucky"},
                                      {"lies", "recomputes to"},
                                      {"crashes", "crashed"}}) {
        const support::Finished solved =
            run(flaw, "solve five.txt --domain digits --steps 2000 --threads 2", folder.path());
        EXPECT_EQ(solved.status, 3) << flaw;
        EXPECT_THAT(solved.err, testing::AllOf(HasSubstr("domain 'digits'"), HasSubstr(cause)));
        EXPECT_EQ(solved.out, "");
    }
}

}  // namespace
