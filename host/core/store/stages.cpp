#include "store/stages.hpp"

#include <fmt/format.h>

#include "common/errors.hpp"
#include "common/json.hpp"
#include "common/text.hpp"

namespace journeyman {

std::vector<StoredStage> find_stages(Database& database, const std::string& wanted, Stages among) {
    std::vector<StoredStage> stages;
    std::vector<std::string> known;
    for (Statement row = database.query("SELECT id, plan, name, title FROM stages "
                                        "WHERE compared OR ? ORDER BY plan, position",
                                        among == Stages::all);
         row.next();) {
        StoredStage stage{row.integer(0), row.text(1), row.text(2), row.text(3)};
        known.push_back(stage.path());
        if (wanted.empty() || contains({stage.plan, stage.name, stage.path()}, wanted)) {
            stages.push_back(std::move(stage));
        }
    }
    if (stages.empty() && !wanted.empty()) {
        throw BadInput(
            unknown_name(among == Stages::all ? "stage" : "compared stage", wanted, known));
    }
    return stages;
}

std::string ids_of(const std::vector<StoredStage>& stages) {
    Json ids = Json::array();
    for (const StoredStage& stage : stages) {
        ids.push_back(stage.id);
    }
    return to_text(ids);
}

void forget_stage(Database& database, const std::string& plan, const std::string& name) {
    const std::int64_t id =
        database.integer("SELECT id FROM stages WHERE plan = ? AND name = ?", plan, name);
    for (const char* table : stage_tables) {
        database.run(fmt::format("DELETE FROM {} WHERE stage = ?", table), id);
    }
    database.run("DELETE FROM stages WHERE id = ?", id);
}

}  // namespace journeyman
