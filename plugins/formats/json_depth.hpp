#pragma once

#include <string_view>

namespace formats {

// JSON values are copied and printed recursively, so their depth must not outgrow the stack.
inline constexpr int max_json_depth = 100;

inline bool nested_too_deep(std::string_view json) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < json.size() && depth <= max_json_depth;
         at += json[at] == '\\' ? 2 : 1) {
        quoted = quoted != (json[at] == '"');
        depth += !quoted && (json[at] == '[' || json[at] == '{') ? 1 : 0;
        depth -= !quoted && (json[at] == ']' || json[at] == '}') ? 1 : 0;
    }
    return depth > max_json_depth;
}

}  // namespace formats
