#include "store/experiment_queries.hpp"

#include <fmt/format.h>

#include "store/stages.hpp"

namespace journeyman {

std::int64_t count_superseded(Database& database) {
    return database.integer(
        fmt::format("SELECT count(*) FROM runs WHERE status = 'finished' AND {}", is_superseded));
}

std::int64_t insert_stage(Database& database, const std::string& plan, const std::string& name,
                          std::int64_t position, const std::string& title, bool compared,
                          const std::string& source, const std::string& command) {
    database.run(
        "INSERT INTO stages (plan, name, position, title, compared, source, command) "
        "VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?)",
        plan, name, position, title, compared, source, command);
    return database.integer("SELECT last_insert_rowid()");
}

}  // namespace journeyman
