#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace formats {

// "unknown NOUN 'NAME'", with the nearest known name and the choices.
std::string unknown_name(std::string_view noun, std::string_view name,
                         const std::vector<std::string>& known);

}  // namespace formats
