#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

// The parser and the writer take seconds to compile, so the host uses them only through these.
namespace journeyman {

using Json = nlohmann::ordered_json;

// File names need not be UTF-8, and must not make a result unprintable.
std::string to_text(const Json& json);

// Throws Json::exception. `visit` may drop values as they are read.
Json parse_json(std::string_view text, const Json::parser_callback_t& visit = nullptr);
// The same, but a discarded value stands for text that is no JSON.
Json try_parse_json(std::string_view text, const Json::parser_callback_t& visit = nullptr);

bool is_json(std::string_view text);

}  // namespace journeyman
