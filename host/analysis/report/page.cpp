#include "report/page.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "common/files.hpp"
#include "common/json.hpp"
#include "common/output_files.hpp"
#include "common/text.hpp"
#include "figures/markup.hpp"

namespace journeyman {
namespace {

std::string shipped(const std::string& name, const Registry& registry) {
    return read_file(registry.installed("share/journeyman/report/" + name)).content;
}

// What stands for {{name}} in the template. Any other name is that of a file beside it.
std::string filling(const std::string& name, const ReportPage& page, const Registry& registry) {
    if (name == "title") {
        return escape_markup(page.title);
    }
    if (name == "headlines") {
        return escape_markup(join(page.headlines, " "));
    }
    if (name == "contents") {
        // Without a "<", no text in it can end its element.
        return boost::replace_all_copy(page.contents, "<", "\\u003c");
    }
    if (name == "palette") {
        return to_text(
            {{"COLOURS", palette::series}, {"INK", palette::text}, {"GREY", palette::axis}});
    }
    if (name == "plotly") {
        return read_file(registry.installed("lib/journeyman/plotly.min.js")).content;
    }
    return shipped(name, registry);
}

}  // namespace

void write_report(const std::string& path, const ReportPage& page, const Registry& registry) {
    const std::string frame = shipped("page.html", registry);
    write_file(path, [&](const Append& append) {
        append(page_head(page.title, shipped("page.css", registry)));
        std::string_view rest = frame;
        for (std::size_t open = rest.find("{{"); open < rest.size(); open = rest.find("{{")) {
            const std::size_t close = rest.find("}}", open);
            append(rest.substr(0, open));
            append(filling(std::string(rest.substr(open + 2, close - open - 2)), page, registry));
            rest = rest.substr(close).substr(2);
        }
        append(rest);
    });
}

}  // namespace journeyman
