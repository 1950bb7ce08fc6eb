// The palette, the SVG writer and the page shell of all figures and reports.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace journeyman {

namespace palette {
// From the schemes of Okabe and Ito and of Paul Tol, which suit colour-blind readers.
inline constexpr std::array series{"#0072b2", "#e69f00", "#009e73", "#d55e00",
                                   "#cc79a7", "#56b4e9", "#332288", "#999933",
                                   "#882255", "#44aa99", "#6b7785", "#663300"};
inline constexpr const char* highlight = series[3];
inline constexpr const char* text = "#1f2933";
inline constexpr const char* faint_text = "#5b6875";
inline constexpr const char* axis = "#8793a0";
inline constexpr const char* grid = "#e2e6eb";

// The series, and then further colours that all differ.
const std::vector<std::string>& colours();
inline const char* colour(std::size_t index) { return colours()[index % colours().size()].c_str(); }
}  // namespace palette

// Safe in the text and the quoted attributes of HTML and SVG.
std::string escape_markup(std::string_view text);

struct Pixel {
    double x;
    double y;
};

// Texts and tips are escaped here. `attributes` are markup.
class Svg {
public:
    static constexpr double width = 900;

    struct Stroke {
        const char* colour;
        double width = 1;
        double opacity = 1;
    };

    void heading(std::string_view title, std::string_view subtitle);
    void text(Pixel at, const char* anchor, std::string_view text,
              const char* colour = palette::text, std::string_view attributes = "");
    void line(Pixel from, Pixel to, Stroke stroke);
    void polyline(std::span<const Pixel> corners, Stroke stroke, std::string_view tip);
    void circle(Pixel at, double radius, const char* fill, std::string_view tip,
                std::string_view attributes = "");
    void shape(const char* element, std::string_view attributes, std::string_view tip = "");

    std::string finish(double height, double own_width = width) const;

private:
    std::string body_;
};

// A page up to its body. It may load nothing from elsewhere. Its style has the palette's colours as
// --ink, --soft, --axis, --line and --highlight.
std::string page_head(std::string_view title, std::string_view style);

// A page of one column, for figures and tables.
std::string figure_page(std::string_view title, std::string_view style, std::string_view body);

// The first row is the heading. `title` stands above it, and with it on every printed page. A table
// of many columns has the class `wide` or `wider`, and its cells name their column in `data-name`.
std::string html_table(const std::vector<std::vector<std::string>>& rows,
                       std::string_view title = "");

}  // namespace journeyman
