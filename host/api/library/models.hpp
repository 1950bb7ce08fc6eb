#pragma once

#include <string>

#include "common/json.hpp"

namespace journeyman {

// The object that `models show --json` prints. `against` is another model's path, or empty.
Json show_model(const std::string& path, const std::string& against = "");

// The same for the terminal.
std::string model_text(const Json& shown);

}  // namespace journeyman
