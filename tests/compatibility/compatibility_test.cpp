// What was written against, or stored by, the first release. Nothing in v1/ may ever change.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "common/json.hpp"
#include "journeyman/base.hpp"
#include "store/schema.hpp"
#include "support/program.hpp"

namespace journeyman {
namespace {

using testing::HasSubstr;

class Compatibility : public testing::Test {
protected:
    Compatibility() {
        std::filesystem::copy(RELEASED "models", folder.path());
        std::filesystem::copy(RELEASED "inputs", folder.path());
        std::filesystem::copy(RELEASED "store.sqlite", folder.path("journeyman.db"));
    }

    std::string output(const std::string& line, const std::string& plugins = "then") const {
        const support::Finished finished = support::journeyman(
            jm::split(line, ' '), {support::build_path("tests/v1/" + plugins), folder.path()});
        EXPECT_EQ(finished.status, 0) << line << "\n" << finished.out << finished.err;
        return finished.out;
    }

    static Json released(const std::string& name) {
        return Json::parse(support::read_file(RELEASED + name));
    }

    support::Folder folder;
};

// Members may have been added. With `values` false, only their types must be as they were.
void expect_within(const Json& then, const Json& now, bool values, const std::string& place) {
    if (then.is_object() && now.is_object()) {
        for (const auto& [key, member] : then.items()) {
            ASSERT_TRUE(now.contains(key)) << place << " has lost " << key;
            expect_within(member, now[key], values, fmt::format("{}.{}", place, key));
        }
    } else if (then.is_array() && now.is_array()) {
        ASSERT_TRUE(values ? now.size() == then.size() : then.empty() || !now.empty()) << place;
        for (std::size_t index = 0; index < then.size() && (values || index == 0); ++index) {
            expect_within(then[index], now[index], values, place);
        }
    } else if (values) {
        EXPECT_EQ(now, then) << place;
    } else if (!then.is_null()) {
        EXPECT_STREQ(now.type_name(), then.type_name()) << place;
    }
}

TEST_F(Compatibility, ItsPluginsPassAsTheyWereBuiltAndWhenRebuilt) {
    for (const char* built : {"then", "now"}) {
        EXPECT_THAT(output("plugins check v1_domain", built), HasSubstr("11 passed"));
        output("plugins check v1_expert v1_learner v1_c_expert --domain v1_domain", built);
    }
}

TEST_F(Compatibility, ItsCommandsKeepTheirOptionsAndPluginsTheirParameters) {
    const Json options = released("options.json");
    for (const auto& [asked, names] : options.items()) {
        const std::string help = output(asked);
        for (const std::string name : names) {
            EXPECT_THAT(help, testing::ContainsRegex("[ \"]" + name + "[] \"\n]")) << asked;
        }
    }
}

TEST_F(Compatibility, ItsJsonKeepsItsMembers) {
    const Json outputs = released("outputs.json");
    for (const auto& [line, then] : outputs.items()) {
        expect_within(then, Json::parse(output(line)), false, line);
    }
}

TEST_F(Compatibility, ItsStoreOpensWholeAndServesEveryCommand) {
    const Json runs = released("runs.json");
    for (const Json& run : runs) {
        const std::string line = fmt::format("runs show {} --json", run["id"].dump());
        expect_within(run, Json::parse(output(line)), true, line);
    }
    output("report --out report.html");
    output("runs export --what steps --out steps.csv");
    output("train mix --domain flowshop --out new.safetensors");
    output("runs merge journeyman.db --db merged.db");
    output("solve shop.txt --steps 100 --record --db merged.db");
    EXPECT_EQ(Json::parse(output("runs list --db merged.db --json")).size(), runs.size() + 1);
}

// Every row of every table that the release had, in the columns that it had.
std::vector<std::string> rows_of(Database& database, Database& original) {
    std::vector<std::string> rows;
    for (Statement table =
             original.prepare("SELECT format('SELECT %s FROM %s', group_concat('quote(\"' || "
                              "c.name || '\")', ' || '), t.name) "
                              "FROM sqlite_schema AS t, pragma_table_info(t.name) AS c "
                              "WHERE t.type = 'table' GROUP BY t.name");
         table.next();) {
        const std::size_t before = rows.size();
        for (Statement row = database.prepare(table.text(0)); row.next();) {
            rows.push_back(row.text(0));
        }
        EXPECT_GT(rows.size(), before) << table.text(0);
    }
    std::ranges::sort(rows);
    return rows;
}

TEST_F(Compatibility, ItsStoreKeepsEveryRowThroughAllMigrationsAndOneMore) {
    std::filesystem::copy(folder.path("journeyman.db"), folder.path("original.db"));
    Database original(folder.path("original.db"), false);
    ASSERT_EQ(original.integer("PRAGMA user_version"), 1);
    {
        Database migrated = open_store(folder.path("journeyman.db"));
        std::vector scripts(store_migrations().begin(), store_migrations().end());
        scripts.push_back("ALTER TABLE runs ADD COLUMN later INTEGER DEFAULT 7");
        migrate(migrated, scripts);
        EXPECT_EQ(migrated.integer("SELECT min(later) FROM runs"), 7);
        EXPECT_EQ(rows_of(migrated, original), rows_of(original, original));
    }

    // That has made it a file of a newer release.
    const std::string newer = support::read_file(folder.path("journeyman.db"));
    for (const char* line :
         {"runs list", "solve shop.txt --steps 1 --record", "runs merge original.db"}) {
        const support::Finished refused =
            support::journeyman(jm::split(line, ' '), {"", folder.path()});
        EXPECT_EQ(refused.status, 2) << line;
        EXPECT_THAT(refused.err, HasSubstr("use a newer one"));
    }
    EXPECT_TRUE(support::read_file(folder.path("journeyman.db")) == newer);
}

// A change to a released script would reach new files and not old ones.
TEST_F(Compatibility, ItsStoreMigratesToWhatANewOneIs) {
    const auto schema = [](Database database) {
        Statement all =
            database.prepare("SELECT group_concat(sql ORDER BY name) FROM sqlite_schema");
        all.next();
        return all.text(0);
    };
    EXPECT_EQ(schema(open_store(folder.path("journeyman.db"))), schema(temporary_store()));
}

// A model that is for one set of heuristics would be refused if that set changed.
TEST_F(Compatibility, ItsSetsOfHeuristicsKeepTheirSignatures) {
    const Json signatures = released("signatures.json");
    int id = 0;
    for (const auto& [line, signature] : signatures.items()) {
        output(fmt::format("solve {} --steps 100 --db new.db", line));
        const Json run = Json::parse(output(fmt::format("runs show {} --db new.db --json", ++id)));
        EXPECT_EQ(run["signature"], signature) << line;
    }
}

TEST_F(Compatibility, ItsLabelsTeach) {
    if (output("--version").find("torch") == std::string::npos) {
        GTEST_SKIP() << "this build has no trainers";
    }
    // The distance bias is off, since it gives fair fronts without any training.
    const auto hypervolume = [&](const char* options) -> double {
        const Json report = Json::parse(output(fmt::format(
            "train cnh --set labels=labels.safetensors --set device=cpu --set layers=1 --set "
            "batch=2 --set sizes=10 --set locality=false --set reinforce=0 --json {}",
            options)));
        return report["validation"].back()["hypervolume"];
    };
    EXPECT_GT(hypervolume("--set imitation=80 --out taught.safetensors"),
              hypervolume("--set imitation=1 --set imitation_rate=0 --out raw.safetensors") + 0.05);
}

TEST_F(Compatibility, ItsModelsSearch) {
    for (const char* line :
         {"shop.txt --solver apprentice --model transfer.safetensors --steps 500",
          "shop.txt --solver apprentice --model paper.safetensors --steps 500",
          "shop.txt --solver mix --model mix.safetensors --steps 500",
          "stops.vrp --domain mocvrp --solver cnh --model cnh.safetensors"}) {
        EXPECT_THAT(output(fmt::format("solve {} --json", line)), HasSubstr("\"feasible\":true"));
    }
}

}  // namespace
}  // namespace journeyman
