#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "loader/registry.hpp"

namespace journeyman {

struct ReportPage {
    std::string title;
    std::vector<std::string> headlines;  // All that a reader without JavaScript gets.
    std::string contents;                // JSON.
};

// Writes one HTML file that holds its data, its scripts and Plotly.js.
void write_report(const std::string& path, const ReportPage& page, const Registry& registry);

}  // namespace journeyman
