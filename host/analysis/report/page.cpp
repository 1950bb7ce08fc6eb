#include "report/page.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "common/files.hpp"
#include "common/json.hpp"
#include "figures/markup.hpp"

namespace journeyman {
namespace {

std::string shipped(const std::string& name, const std::string& prefix) {
    return read_file(prefix + "/share/journeyman/report/" + name).content;
}

// What stands for {{name}} in the frame. Any other name is that of a file beside it.
std::string filling(const std::string& name, const ScriptedPage& page, const std::string& prefix) {
    if (name == "title") {
        return escape_markup(page.title);
    }
    if (name == "fallback") {
        return page.fallback;
    }
    if (name == "contents") {
        // Without a "<", no text in it can end its element.
        return boost::replace_all_copy(page.contents, "<", "\\u003c");
    }
    if (name == "palette") {
        return to_text(
            {{"COLOURS", palette::colours()}, {"INK", palette::text}, {"GREY", palette::axis}});
    }
    if (name == "plotly") {
        return read_file(prefix + "/lib/journeyman/plotly.min.js").content;
    }
    return shipped(name, prefix);
}

}  // namespace

std::string to_html(const ScriptedPage& page, const std::string& prefix) {
    const std::string frame = shipped(page.frame, prefix);
    std::string html = page_head(page.title, shipped("page.css", prefix));
    std::string_view rest = frame;
    for (std::size_t open = rest.find("{{"); open < rest.size(); open = rest.find("{{")) {
        const std::size_t close = rest.find("}}", open);
        html += rest.substr(0, open);
        html += filling(std::string(rest.substr(open + 2, close - open - 2)), page, prefix);
        rest = rest.substr(close).substr(2);
    }
    return html.append(rest);
}

}  // namespace journeyman
