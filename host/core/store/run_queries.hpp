// Small reads and changes of stored runs.
#pragma once

#include <cstdint>
#include <string>

#include "store/sql.hpp"

namespace journeyman {

// name, origin and count of the runs in a JSON array.
inline constexpr Sql<Statement(std::string_view ids)> count_runs_by_solver{
    "SELECT coalesce(name, solver), origin, count(*) FROM runs "
    "WHERE id IN (SELECT value FROM json_each(?)) GROUP BY 1, 2"};

inline constexpr Sql<Statement(std::int64_t run, std::size_t number)> select_solution{
    "SELECT format, content FROM solutions WHERE run = ? AND number = ?"};

inline constexpr Sql<Statement()> prepare_insert_solution{
    "INSERT INTO solutions (run, number, objectives, format, content) "
    "VALUES (?, ?, ?, ?, ?)"};

inline constexpr Sql<void(double best, std::int64_t run, std::size_t objective)> set_best_objective{
    "UPDATE objectives SET best = ? WHERE run = ? AND number = ?"};

inline constexpr Sql<void(std::int64_t run, std::string_view tag)> add_tag{
    "INSERT OR IGNORE INTO tags (run, tag) VALUES (?, ?)"};

inline constexpr Sql<void(std::int64_t run, std::string_view cause)> set_failed{
    "UPDATE runs SET status = 'failed', error = ?2 WHERE id = ?1"};

// Marks it as an experiment's, under the name that the plan gives its solver.
inline constexpr Sql<void(std::int64_t run, std::string_view name)> set_planned{
    "UPDATE runs SET origin = 'experiment', name = ?2 WHERE id = ?1"};

}  // namespace journeyman
