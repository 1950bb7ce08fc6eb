#include "exchange/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "common/hash.hpp"
#include "common/output_files.hpp"
#include "common/text.hpp"
#include "exchange/verification.hpp"
#include "formats/text.hpp"
#include "store/exchange_queries.hpp"
#include "store/run_queries.hpp"
#include "store/schema.hpp"
#include "store/sources.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

struct ImportedRun {
    std::string_view table;
    ImportedRow imported_row;
    const NamedProblem* problem;
    ImportedResult result;
    std::string identity;
};

const char* stored_status(Status status) {
    if (status == Status::failed) {
        return "failed";
    }
    return status == Status::unfinished ? "unfinished" : "finished";
}

class Import {
public:
    Import(const Registry& registry, Database& database, const ImportRequest& request)
        : request_(request), finder_(registry, database, request.problems) {
        for (Statement row = select_imported_names(database); row.next();) {
            spellings_.emplace(formats::folded(row.text(0)), row.text(0));
        }
    }

    void read(const std::string& path) {
        ImportedTable table = read_imported_rows(path, request_.columns, request_.solver);
        for (const std::string& heading : table.unused_columns) {
            if (!contains(summary_.unused_columns, heading)) {
                summary_.unused_columns.push_back(heading);
            }
        }
        for (ImportedRow& imported_row : table.imported_rows) {
            imported_row.solver =
                spellings_.emplace(formats::folded(imported_row.solver), imported_row.solver)
                    .first->second;
            try {
                take(imported_row, path);
            } catch (const BadInput& bad) {
                throw BadInput(path, imported_row.line, bad.what());
            }
        }
    }

    ImportSummary write(Database& database) {
        Transaction transaction(database);
        for (const auto& [hash, problem] : finder_.problems()) {
            if (problem.instance) {
                keep_sources(database, *problem.instance);
                std::ranges::copy(problem.instance->warnings(),
                                  std::back_inserter(summary_.warnings));
            }
        }
        for (Statement row = select_imported_seeds(database); row.next();) {
            seeds_.emplace(row.text(0), row.text(1), row.integer(2));
        }
        for (const ImportedRun& run : runs_) {
            std::int64_t id = stored_twin(database, run);
            ++(id == 0 ? summary_.added : summary_.known);
            if (id == 0) {
                check_seed_is_new(run);
            }
            id = id == 0 ? insert(database, run) : id;
            for (const std::string& tag : request_.tags) {
                add_tag(database, id, tag);
            }
        }
        check_settings(database);
        transaction.commit();
        return summary_;
    }

private:
    // An exported row may be a run of this very database, under the name that a stage gave it.
    static std::int64_t stored_twin(Database& database, const ImportedRun& run) {
        return find_stored_twin(database, run.identity, run.imported_row.identity,
                                run.imported_row.solver);
    }

    void take(const ImportedRow& imported_row, const std::string& path) {
        const fs::path folder =
            request_.relocated.contains(path) ? fs::path() : fs::path(path).parent_path();
        NamedProblem& problem = finder_.find(imported_row, folder);
        for (ImportedResult& result :
             verify_row(imported_row, folder, problem, finder_, request_.front_columns)) {
            if (!result.columns.empty()) {
                summary_.front_columns.insert(result.columns);
            }
            if (result.rejected > 0) {
                summary_.warnings.push_back(fmt::format(
                    "{}:{}: {}: {}", path, imported_row.line,
                    result.solutions.empty()
                        ? "the run counts as infeasible"
                        : fmt::format("infeasible solutions are left out ({})", result.rejected),
                    result.first_violation));
            }
            ImportedRun& run = runs_.emplace_back(path, imported_row, &problem, std::move(result));
            run.identity = identify(run);
        }
    }

    // Equal rows without a seed are so many runs, told apart by their order.
    std::string identify(const ImportedRun& run) {
        const ImportedRow& imported_row = run.imported_row;
        Json facts =
            Json::array({"import", run.problem->description.columns["problem_hash"],
                         imported_row.solver, imported_row.seed ? Json(*imported_row.seed) : Json(),
                         imported_row.seconds ? Json(*imported_row.seconds) : Json(),
                         stored_status(imported_row.status)});
        for (const ImportedSolution& solution : run.result.solutions) {
            facts.push_back(solution.objectives);
        }
        const std::string hash = hash_of(to_text(facts));
        return imported_row.seed ? hash : hash_of(fmt::format("{} {}", hash, repeats_[hash]++));
    }

    std::int64_t insert(Database& database, const ImportedRun& run) {
        const auto& [table, imported_row, problem, result, identity] = run;
        RunConfiguration configuration = problem->description;
        configuration.columns.update({{"origin", "import"},
                                      {"name", imported_row.solver},
                                      {"solver", imported_row.solver},
                                      {"solver_settings", Json::object()},
                                      {"grants", Json::array()},
                                      {"verified", result.verified ? 1 : 0}});
        const bool solved = !result.solutions.empty();
        if (const std::string& cause =
                result.rejected > 0 ? result.first_violation : imported_row.error;
            !solved && !cause.empty()) {
            configuration.columns["error"] = cause;
        }
        if (solved && configuration.objectives.size() == 1) {
            configuration.columns["objective"] = result.solutions.front().objectives.front();
        }
        const std::int64_t id = insert_run(database, configuration, 0);
        complete_imported_run(database, identity, stored_status(imported_row.status),
                              imported_row.seed, imported_row.seconds,
                              solved ? 0 : result.least_violation, id);
        if (solved) {
            insert_solutions(database, id, run);
        }
        summary_.verified += result.verified ? 1 : 0;
        summary_.failed += imported_row.status == Status::failed ? 1 : 0;
        summary_.infeasible +=
            !solved && stored_status(imported_row.status) == "finished"sv ? 1 : 0;
        first_added_ = std::min(first_added_, id);
        return id;
    }

    static void insert_solutions(Database& database, std::int64_t id, const ImportedRun& run) {
        const std::vector<ImportedSolution>& solutions = run.result.solutions;
        std::optional<std::string> format;
        if (run.result.verified) {
            format = run.problem->instance->domain().own_format();
        }
        Statement insert = prepare_insert_solution(database);
        for (std::size_t number = 0; const ImportedSolution& solution : solutions) {
            insert.bind(id, number++, to_text(solution.objectives), format, solution.content).run();
        }
        const std::vector<double> signs = signs_of(*run.problem);
        for (std::size_t k = 0; k < signs.size(); ++k) {
            const auto best = std::ranges::min_element(solutions, {}, [&](const auto& solution) {
                return signs[k] * solution.objectives[k];
            });
            set_best_objective(database, best->objectives[k], id, k);
        }
    }

    // Both would count, as after importing a corrected table or two budgets under one name. Rows of
    // an export are known to be different runs.
    void check_seed_is_new(const ImportedRun& run) {
        const ImportedRow& imported_row = run.imported_row;
        if (imported_row.seed && imported_row.identity.empty() &&
            !seeds_
                 .emplace(run.problem->description.columns["problem_hash"].get<std::string>(),
                          imported_row.solver, *imported_row.seed)
                 .second) {
            throw BadInput(
                run.table, imported_row.line,
                fmt::format("'{}' has another result on {} with seed {}. Give different methods "
                            "different names; to correct a table, first take its runs out with "
                            "'runs remove --origin import --solver {} --yes'",
                            imported_row.solver, imported_row.instance, *imported_row.seed,
                            shell_quoted(imported_row.solver)));
        }
    }

    // Without --set, other settings than those of the stored runs are an oversight.
    void check_settings(Database& database) {
        Statement row = select_differing_settings(database, first_added_);
        if (!row.next()) {
            return;
        }
        std::string message = fmt::format(
            "the results on {} will not meet the database's own runs on it: they have the "
            "settings {}, and those have {}. --set gives the settings",
            row.text(0), row.text(1), row.text(2));
        if (request_.problems.assignments.empty()) {
            throw BadInput(message);
        }
        summary_.warnings.push_back(std::move(message));
    }

    const ImportRequest& request_;
    ProblemFinder finder_;
    // Solvers' names that differ only in case are one, spelt as it first was.
    std::map<std::string, std::string> spellings_;
    std::map<std::string, std::size_t> repeats_;
    std::set<std::tuple<std::string, std::string, std::int64_t>> seeds_;  // By problem and solver.
    std::vector<ImportedRun> runs_;
    std::int64_t first_added_ = std::numeric_limits<std::int64_t>::max();
    ImportSummary summary_;
};

}  // namespace

ImportSummary import_runs(const Registry& registry, const ImportRequest& request) {
    check_database_output(request.database, request.tables);
    // A refused import leaves no new database behind.
    std::error_code absent;
    Database before =
        fs::exists(request.database, absent) ? open_store(request.database) : temporary_store();
    Import batch(registry, before, request);
    std::set<fs::path> seen;
    for (const std::string& path : request.tables) {
        if (seen.insert(fs::weakly_canonical(path, absent)).second || absent) {
            batch.read(path);
        }
    }
    Database database = open_or_create_store(request.database);
    return batch.write(database);
}

}  // namespace journeyman
