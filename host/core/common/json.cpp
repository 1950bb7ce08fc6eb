#include "common/json.hpp"

namespace journeyman {

std::string to_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text, const Json::parser_callback_t& visit) {
    return Json::parse(text, visit);
}

Json try_parse_json(std::string_view text, const Json::parser_callback_t& visit) {
    return Json::parse(text, visit, false);
}

bool is_json(std::string_view text) { return Json::accept(text); }

}  // namespace journeyman
