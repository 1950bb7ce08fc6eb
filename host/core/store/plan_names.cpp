#include "store/plan_names.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <vector>

#include "common/output_files.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

// Files are kept relative to this, so that a folder can be moved or copied with its database.
std::filesystem::path folder_of(const Database& database) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(database.path()))
        .parent_path();
}

std::string without_number(const std::string& name) {
    const std::size_t open = name.rfind(" (");
    const bool numbered = open != std::string::npos && name.ends_with(')') &&
                          formats::to_number(name.substr(open + 2, name.size() - open - 3));
    return numbered ? name.substr(0, open) : name;
}

// The most recently planned comes first.
std::vector<std::string> namesakes(Database& database, const std::string& name) {
    std::vector<std::string> plans;
    for (Statement row =
             database.prepare("SELECT plan FROM stages GROUP BY plan ORDER BY max(planned) DESC");
         row.next();) {
        if (row.text(0) == name || without_number(row.text(0)) == name) {
            plans.push_back(row.text(0));
        }
    }
    return plans;
}

std::string free_name(Database& database, const std::string& name) {
    std::string free = name;
    for (int number = 2; database.integer("SELECT 1 FROM stages WHERE plan = ?", free) != 0;
         ++number) {
        free = fmt::format("{} ({})", name, number);
    }
    return free;
}

bool has_source(Database& database, const std::string& plan, const std::string& source) {
    return database.integer("SELECT 1 FROM stages WHERE plan = ? AND source = ?", plan, source) !=
           0;
}

// The two have a stage or their text in common, and joining them takes no run out of a stage.
bool can_join(Database& into, const std::string& own, Database& from, const std::string& plan) {
    bool related = false;
    for (Statement stage =
             from.query("SELECT id, name, title, source FROM stages WHERE plan = ?", plan);
         stage.next();) {
        Statement twin = into.query("SELECT id, title FROM stages WHERE plan = ? AND name = ?", own,
                                    stage.text(1));
        if (!twin.next()) {
            related = related || has_source(into, own, stage.text(3));
        } else if (twin.text(1) == stage.text(2) &&
                   (plans_all_of(into, twin.integer(0), from, stage.integer(0)) ||
                    plans_all_of(from, stage.integer(0), into, twin.integer(0)))) {
            related = true;
        } else {
            return false;
        }
    }
    return related;
}

}  // namespace

std::string name_for_plan(Database& database, const std::string& name, const std::string& file,
                          const std::string& source) {
    std::string chosen = free_name(database, name);
    int best_fit = 0;
    for (const std::string& plan : namesakes(database, name)) {
        const std::string stored = file_of_plan(database, plan);
        const bool same_text = has_source(database, plan, source);
        std::error_code absent;
        int fit = 0;
        if (is_same_file(stored, file)) {
            fit = same_text ? 4 : 2;
        } else if (same_text && !std::filesystem::exists(stored, absent)) {
            fit = 3;  // It has moved.
        } else if (stored.empty() && plan == name) {
            fit = 1;  // Nothing tells them apart.
        }
        if (fit > best_fit) {
            best_fit = fit;
            chosen = plan;
        }
    }
    return chosen;
}

std::string name_for_merged_plan(Database& into, Database& from, const std::string& plan) {
    for (const std::string& own : namesakes(into, without_number(plan))) {
        if (can_join(into, own, from, plan)) {
            return own;
        }
    }
    return free_name(into, plan) == plan ? plan : free_name(into, without_number(plan));
}

std::string file_of_plan(Database& database, const std::string& plan) {
    if (database.integer("SELECT 1 FROM sqlite_schema WHERE name = 'plan_files'") == 0) {
        return "";
    }
    Statement row = database.query("SELECT file FROM plan_files WHERE plan = ?", plan);
    return row.next() ? folder_of(database) / row.text(0) : "";
}

// The table is optional, so it needs no new version of the format, which readers could not migrate
// to.
void keep_plan_file(Database& database, const std::string& plan, const std::string& file) {
    std::error_code unknown;
    database.execute(
        "CREATE TABLE IF NOT EXISTS plan_files (plan TEXT PRIMARY KEY, file TEXT NOT NULL)");
    database.run("INSERT OR REPLACE INTO plan_files (plan, file) VALUES (?, ?)", plan,
                 std::filesystem::proximate(file, folder_of(database), unknown).string());
}

bool plans_all_of(Database& database, std::int64_t whole, Database& other, std::int64_t part) {
    const char* sql = "SELECT DISTINCT identity FROM stage_runs WHERE stage = ? ORDER BY 1";
    Statement planned = database.query(sql, whole);
    for (Statement wanted = other.query(sql, part); wanted.next();) {
        do {
            if (!planned.next()) {
                return false;
            }
        } while (planned.text(0) != wanted.text(0));
    }
    return true;
}

}  // namespace journeyman
