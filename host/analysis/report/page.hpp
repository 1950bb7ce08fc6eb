#pragma once

#include <string>

namespace journeyman {

struct ScriptedPage {
    std::string frame;  // A file in share/report.
    std::string title;
    std::string fallback;  // Markup: all that a reader without JavaScript gets.
    std::string contents;  // JSON.
};

// One HTML file that holds its data, its scripts and Plotly.js, from the installation at `prefix`.
std::string to_html(const ScriptedPage& page, const std::string& prefix);

}  // namespace journeyman
