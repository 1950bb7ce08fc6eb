// Numbers in sentences and tables.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "common/text.hpp"

namespace journeyman {

// The decimals, from two to five, that show two digits of the share as a percentage.
inline int percent_decimals(double share) {
    return share == 0 || !std::isfinite(share)
               ? 2
               : static_cast<int>(
                     std::clamp(-1 - std::floor(std::log10(std::abs(share))), 2.0, 5.0));
}

inline std::string percentage(double share, int decimals) {
    return fmt::format("{:.{}f}%", 100 * share + 0.0, decimals);
}

inline std::string percentage(double share) { return percentage(share, percent_decimals(share)); }

inline std::string probability(double p) {
    return p < 0.0001 ? "<0.0001" : fmt::format("{:.4f}", p);
}

// Such as "p = 0.0312" and "p < 0.0001".
inline std::string p_is(double p) { return p < 0.0001 ? "p < 0.0001" : "p = " + probability(p); }

}  // namespace journeyman
