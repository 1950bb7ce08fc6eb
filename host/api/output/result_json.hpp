#pragma once

#include <string>

#include "common/files.hpp"
#include "search/run.hpp"

namespace journeyman {

// The object that `solve --json` prints, with a line end.
void write_result_json(const PreparedRun& prepared, const RunResult& result, const Append& append);
std::string result_json(const PreparedRun& prepared, const RunResult& result);

}  // namespace journeyman
