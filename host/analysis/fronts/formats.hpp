// Fronts in files: the text of moocore (a point per line), CSV and JSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/files.hpp"
#include "fronts/columns.hpp"
#include "fronts/front.hpp"

namespace journeyman {

// Keeps every product of the objectives finite.
inline constexpr double max_objective_magnitude = 1e30;

enum class Keep { points, solutions };

// The format follows from the content. Blank and comment lines in text, or a column such as `run`,
// part several fronts. Each has at least one point, of at least two objectives.
std::vector<Front> read_fronts(const InputFile& file, Keep keep, const ColumnChoice& choice = {});
// All of the file's points, as one front.
Front read_front(const InputFile& file, Keep keep, const ColumnChoice& choice = {});
// Each solution of a saved front as a file for its domain. Empty for any other file.
std::vector<InputFile> solutions_of_front(const InputFile& file);

// `format` is one of `front_formats()`.
void write_front(const Front& front, std::string_view format, const Append& append);
std::vector<std::string> front_formats();

// The formats one by one.
struct FrontSets {
    Front all;
    std::vector<std::size_t> sets;  // Of each point, from 0. May be empty where there is one.
};
FrontSets read_point_table(std::string_view file, std::string_view text, Keep keep,
                           const ColumnChoice& choice);
Front read_front_json(std::string_view file, std::string_view text, Keep keep);
void write_front_json(const Front& front, const Append& append);

}  // namespace journeyman
