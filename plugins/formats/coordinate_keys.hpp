// The headings that a table's coordinates may have, separated by '|'. The first is the usual one.
#pragma once

#include <string_view>

namespace formats {

inline constexpr std::string_view x_keys = "x|x_coord|x_coordinate|xcoord|easting";
inline constexpr std::string_view y_keys = "y|y_coord|y_coordinate|ycoord|northing";
inline constexpr std::string_view z_keys = "z|z_coord|z_coordinate|zcoord";
inline constexpr std::string_view longitude_keys = "longitude|lon|lng|long";
inline constexpr std::string_view latitude_keys = "latitude|lat";

}  // namespace formats
