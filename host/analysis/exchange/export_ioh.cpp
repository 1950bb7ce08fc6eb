// For each solver and problem a JSON index, and a .dat file with the curves of its runs.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <limits>
#include <map>

#include "common/errors.hpp"
#include "common/json.hpp"
#include "common/output_files.hpp"
#include "exchange/export.hpp"
#include "store/exchange_queries.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;

// IOHanalyzer picks its reader by this, and takes the present format from 0.3.3 on.
constexpr const char* format_version = "0.3.3";

std::string fit_for_a_path(std::string name) {
    name.resize(std::min<std::size_t>(name.size(), 60));
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
    return name;
}

// The first solution is evaluation 1, and each heuristic call is one more. Returns the index entry.
Json write_curve(Database& database, std::int64_t run, bool maximised, const Append& append) {
    Statement end = select_last_evaluation(database, run);
    end.next();
    // Readers begin a new run at each evaluation 1. Nothing feasible yet is the worst of all
    // values.
    const double worst = maximised ? -jm::infinity : jm::infinity;
    const double result = end.type(1) == Statement::Type::null ? worst : end.real(1);
    std::map<std::int64_t, double> best_at{{1, worst}};
    std::int64_t reached = 1;
    for (Statement row = select_improvements(database, run); row.next();) {
        reached = std::max(reached, row.integer(0));
        best_at[reached] = row.real(1);
    }
    // The result was recomputed, and the curve's last value may differ from it by rounding.
    const std::int64_t last = std::max(reached, end.integer(0));
    best_at[reached] = best_at[last] = result;

    append("evaluations raw_y\n");
    for (const auto& [evaluations, value] : best_at) {
        append(fmt::format("{} {}\n", evaluations, value));
    }
    constexpr double largest = std::numeric_limits<double>::max();  // JSON has no infinity.
    return {
        {"instance", 1},
        {"evals", last},
        {"best",
         {{"evals", reached}, {"y", std::clamp(result, -largest, largest)}, {"x", Json::array()}}}};
}

// Returns the number of runs.
std::size_t write_group(Database& database, const Statement& group, const fs::path& root) {
    const std::int64_t function = group.integer(0);
    const std::int64_t dimension = group.integer(2);
    const std::string stem = fmt::format("f{}_{}", function, fit_for_a_path(group.text(1)));
    const fs::path folder =
        root / fmt::format("{}_{}", group.integer(4), fit_for_a_path(group.text(5)));
    const std::string data =
        fmt::format("data_{}/IOHprofiler_f{}_DIM{}.dat", stem, function, dimension);

    Json runs = Json::array();
    make_folder((folder / data).parent_path());
    write_file(folder / data, [&](const Append& append) {
        for (const Json& run : parse_json(group.text(7))) {
            runs.push_back(write_curve(database, run, group.integer(3) != 0, append));
        }
    });
    const Json scenario{{"dimension", dimension}, {"path", data}, {"runs", runs}};
    const Json index{{"version", format_version},
                     {"suite", "Journeyman"},
                     {"function_id", function},
                     {"function_name", group.text(1)},
                     {"maximization", group.integer(3) != 0},
                     {"algorithm", {{"name", group.text(5)}, {"info", group.text(6)}}},
                     {"attributes", Json::array({"evaluations", "raw_y"})},
                     {"scenarios", Json::array({scenario})}};
    write_file(folder / fmt::format("IOHprofiler_{}.json", stem), to_text(index) + "\n");
    return runs.size();
}

}  // namespace

std::uint64_t export_ioh(Database& database, const std::string& folder) {
    // IOHanalyzer reads all that it finds, so an earlier export would mix with this one.
    if (std::error_code error; fs::exists(folder, error) &&
                               !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
        throw BadInput(folder + ": exists already; name a new or an empty folder");
    }
    std::uint64_t written = 0;
    for (Statement group = select_exported_groups(database); group.next();) {
        written += write_group(database, group, folder);
    }
    return written;
}

}  // namespace journeyman
