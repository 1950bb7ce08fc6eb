#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "neural/model_file.hpp"
#include "store/schema.hpp"
#include "support/program.hpp"

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<std::string>;

class Mix : public testing::Test {
protected:
    support::Finished call(const Words& words) const {
        return support::journeyman(words, {"", folder.path()});
    }
    support::Finished solve(Words words, const std::string& heuristics = "classic") const {
        words.insert(words.begin(),
                     {"solve", support::build_path("share/journeyman/examples/ovrp/train-1.vrp"),
                      "--steps", "2000", "--record", "--set", "heuristics=" + heuristics});
        return call(words);
    }
    void SetUp() override {
        ASSERT_EQ(solve({"--solver", "adaphh"}).status, 0);
        ASSERT_EQ(solve({"--solver", "simple"}).status, 0);
    }
    neural::ModelFile train(Words words) const {
        words.insert(words.begin(), {"train", "mix", "--out", "mix.safetensors"});
        EXPECT_EQ(call(words).err, "");
        return neural::read_model({"mix", support::read_file(folder.path("mix.safetensors"))},
                                  "mix");
    }
    // Of each heuristic but the crossovers, among the steps that meet the condition.
    std::vector<float> shares_where(const std::string& condition) const {
        journeyman::Database database = journeyman::open_store(folder.path("journeyman.db"));
        std::vector<float> shares;
        for (auto row = database.prepare(
                 "SELECT n * 1.0 / sum(n) OVER () FROM (SELECT heuristic, (SELECT count(*) FROM "
                 "steps WHERE heuristic = h.heuristic AND " +
                 condition +
                 ") AS n FROM heuristics AS h WHERE run = 1 AND kind != 'crossover') "
                 "ORDER BY heuristic");
             row.next();) {
            shares.push_back(static_cast<float>(row.real(0)));
        }
        return shares;
    }

    support::Folder folder;
};

TEST_F(Mix, LearnsTheSharesThatSqlCounts) {
    neural::ModelFile model = train({});
    EXPECT_EQ(model.tensors["shares"].values,
              shares_where("accepted AND (position_distance > 0 OR distance > 0)"));
    EXPECT_THAT(model.card.teachers, ElementsAre("adaphh", "simple"));
    ASSERT_EQ(model.card.instances.size(), 1);
    EXPECT_EQ(journeyman::open_store(folder.path("journeyman.db"))
                  .integer("SELECT count(*) FROM runs WHERE instance = ? AND instance_hash = ? "
                           "AND signature = ?",
                           model.card.instances[0].name, model.card.instances[0].hash,
                           model.card.signature),
              2);

    model = train({"--set", "teachers=adaphh", "--set", "count=all"});
    EXPECT_EQ(model.tensors["shares"].values, shares_where("run = 1"));
    EXPECT_THAT(model.card.teachers, ElementsAre("adaphh"));
}

TEST_F(Mix, DrawsByItsSharesAndKeepsGainsAndTies) {
    neural::ModelFile model = train({});
    std::vector<float>& shares = model.tensors["shares"].values;
    shares.assign(shares.size(), 0);
    shares[0] = 0.7F;
    shares[2] = 0.2F;
    shares.back() = 0.1F;
    folder.write("skewed.safetensors", neural::write_model(model));
    ASSERT_EQ(solve({"--solver", "mix", "--model", "skewed.safetensors"}).status, 0);

    const std::vector<float> drawn = shares_where("run = 3");
    for (std::size_t h = 0; h < shares.size(); ++h) {
        EXPECT_NEAR(drawn[h], shares[h], 4 * std::sqrt(shares[h] * (1 - shares[h]) / 2000));
    }
    EXPECT_EQ(journeyman::open_store(folder.path("journeyman.db"))
                  .integer("SELECT count(*) FROM steps WHERE run = 3 AND accepted = (cost_after <= "
                           "cost_before) AND abs(intensity - 0.4) + abs(depth - 0.8) < 1e-6"),
              2000);
}

TEST_F(Mix, RefusesWhatItCannotUse) {
    neural::ModelFile model = train({});
    model.tensors["shares"].values[0] = -1;
    folder.write("negative.safetensors", neural::write_model(model));
    model.tensors.clear();
    folder.write("bare.safetensors", neural::write_model(model));
    const std::map<std::string, support::Finished> refusals{
        {"needs a model", solve({"--solver", "mix"})},
        {"other heuristics", solve({"--solver", "mix", "--model", "mix.safetensors"}, "modern")},
        {"negative.safetensors: the file is damaged",
         solve({"--solver", "mix", "--model", "negative.safetensors"})},
        {"bare.safetensors: the file is damaged",
         solve({"--solver", "mix", "--model", "bare.safetensors"})},
        {"'mshh' has no recorded runs",
         call({"train", "mix", "--out", "m", "--set", "teachers=mshh"})},
        {"--from", call({"train", "mix", "--out", "m", "--from", "mix.safetensors"})}};
    for (const auto& [cause, finished] : refusals) {
        EXPECT_EQ(finished.status, 2) << cause;
        EXPECT_THAT(finished.err, HasSubstr(cause));
    }
}

}  // namespace
