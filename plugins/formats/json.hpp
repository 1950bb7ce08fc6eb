#pragma once

#include <nlohmann/json.hpp>

#include "journeyman/base.hpp"

namespace formats {

// Throws BadInput with the line of a fault. A value for which `keep` gives false is left out.
nlohmann::json parse_json(jm::File file, const nlohmann::json::parser_callback_t& keep = nullptr);

}  // namespace formats
