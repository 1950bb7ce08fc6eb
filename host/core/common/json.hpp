#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace journeyman {

using Json = nlohmann::ordered_json;

// File names need not be UTF-8, and must not make a result unprintable.
inline std::string to_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace journeyman
