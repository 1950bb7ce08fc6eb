#include "formats/json.hpp"

#include <fmt/format.h>

#include "formats/json_depth.hpp"
#include "formats/text.hpp"

namespace formats {

nlohmann::json parse_json(jm::File file, const nlohmann::json::parser_callback_t& keep) {
    using Json = nlohmann::json;
    const std::string_view text = checked_text(file);
    if (nested_too_deep(text)) {
        throw jm::BadInput(
            fmt::format("{}: the JSON is nested more than {} deep", file.name, max_json_depth));
    }
    try {
        return Json::parse(text, keep);
    } catch (const Json::parse_error& error) {
        const std::size_t at = std::min(error.byte, text.size());
        const std::string_view what = error.what();
        throw jm::BadInput(
            file.name, line_of(text, text.substr(at)),
            error.byte > text.size()
                ? "the JSON ends too early"
                : "this is not valid JSON: " + shortened(what.substr(what.find(": ") + 2), 120));
    } catch (const Json::out_of_range&) {
        throw jm::BadInput(fmt::format("{}: a number is too large", file.name));
    }
}

}  // namespace formats
