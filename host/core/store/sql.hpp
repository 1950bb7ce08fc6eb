#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "store/sqlite.hpp"

namespace journeyman {

template <class Signature>
struct Sql;

// One SQL statement, which is called like a function of a database and its parameters. It gives its
// rows as a Statement, or the first value of the first row (0 if there is none), or nothing.
template <class Result, class... Parameters>
struct Sql<Result(Parameters...)> {
    Result operator()(Database& database, Parameters... values) const {
        if constexpr (std::is_same_v<Result, Statement>) {
            return database.query(text, values...);
        } else if constexpr (std::is_void_v<Result>) {
            database.run(text, values...);
        } else {
            return static_cast<Result>(database.integer(text, values...));
        }
    }

    std::string_view text;
};

}  // namespace journeyman
