#include "output/overwriting.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>

#include "common/output_files.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"
#include "loader/registry.hpp"

namespace journeyman {
namespace {

constexpr std::size_t opening_bytes = 1 << 20;

std::vector<std::string> words_of_line(std::string_view text) {
    std::string line(text.substr(0, text.find_first_of("\r\n")));
    std::ranges::replace_if(line, [](char c) { return c == ',' || c == ';' || c == '\t'; }, ' ');
    std::vector<std::string> words = jm::split(line, ' ');
    std::erase(words, "");
    return words;
}

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

struct FrontShape {
    std::size_t points = 0;
    bool certain = false;  // Rows of bare numbers may be coordinates too.
};

// A front in JSON, or a table whose rows after a heading are numbers, and perhaps a solution.
FrontShape front_in(std::string_view text) {
    if (text.starts_with('{')) {
        return {occurrences(text, "\"objective_info\"") > 0 && occurrences(text, "\"sense\"") > 1
                    ? occurrences(text.substr(std::min(text.find("\"solutions\""), text.size())),
                                  "\"objectives\"")
                    : 0,
                true};
    }
    std::vector<double> firsts;
    std::size_t width = 0;
    std::size_t headings = 0;
    bool solutions = false;
    for (const auto part : std::views::split(text, '\n')) {
        const std::string_view line(part.begin(), part.end());
        const std::size_t solution = line.find("\"{");
        const std::vector<std::string> cells = words_of_line(line.substr(0, solution));
        if (cells.empty() || line.starts_with('#')) {
            continue;
        }
        const bool numbers = std::ranges::all_of(
            cells, [](const std::string& cell) { return formats::to_number(cell).has_value(); });
        if (!numbers && firsts.empty() && ++headings == 1) {
            continue;
        }
        width = firsts.empty() ? cells.size() : width;
        if (!numbers || cells.size() != width || width < 2 || width > jm::max_objectives) {
            return {};
        }
        firsts.push_back(*formats::to_number(cells.front()));
        solutions = solution != line.npos;
    }
    const bool sorted =
        std::ranges::is_sorted(firsts) || std::ranges::is_sorted(firsts, std::greater());
    return {firsts.size() > 1 ? firsts.size() : 0, solutions || (sorted && headings == 0)};
}

bool is_instance(const InputFile& file, const std::string& prefix) {
    // A reader of text may find its keywords in the bytes of a model.
    const bool text = file.content.find('\0') == std::string::npos;
    const Registry registry = Registry::load(prefix);
    return std::ranges::any_of(registry.plugins(), [&](const Plugin& plugin) {
        if (plugin.kind() != JM_DOMAIN) {
            return false;
        }
        const std::uint32_t verdict = plugin.recognise({file});
        return verdict == JM_RECOGNISED || (verdict == JM_READABLE && text);
    });
}

// What would be lost, or nothing.
std::string content_at_risk(const PlannedOutput& output, const InputFile& opening, bool whole,
                            const std::string& prefix) {
    FrontShape front = front_in(opening.content);
    if (!(front.certain && front.points > 0) && is_instance(opening, prefix)) {
        return "an instance";
    }
    if (front.points > 0 && front.points <= output.most_points && !whole &&
        output.most_points != PlannedOutput::whole_front) {
        front = front_in(read_opening(output.path, max_file_bytes));
    }
    if (front.points > output.most_points) {
        return output.most_points == 0 ? "a front" : "a front of more points than are chosen";
    }
    const std::vector<std::string> heading =
        words_of_line(formats::lower(opening.content.substr(0, 4096)));
    return extension_of(output.path) == "csv" && contains(heading, "instance") &&
                   contains(heading, "solver")
               ? "a table of results"
               : "";
}

}  // namespace

void check_overwriting(const PlannedOutput& output, const std::string& prefix) {
    if (is_stream(output.path)) {
        return;
    }
    InputFile opening{output.path, read_opening(output.path, opening_bytes)};
    const bool whole = opening.content.size() < opening_bytes;
    if (const std::size_t end = opening.content.rfind('\n'); !whole && end != std::string::npos) {
        opening.content.resize(end + 1);
    }
    if (opening.content.empty()) {
        return;
    }
    if (const std::string content = content_at_risk(output, opening, whole, prefix);
        !content.empty() && !(output.is_own && output.is_own(opening.content))) {
        refuse_to_replace(output.path, content);
    }
}

void check_planned_outputs(const std::vector<PlannedOutput>& outputs,
                           const std::vector<std::string>& inputs, const std::string& prefix) {
    std::vector<std::string> paths;
    for (const PlannedOutput& output : outputs) {
        check_output(output.path, inputs);
        check_overwriting(output, prefix);
        paths.push_back(output.path);
    }
    check_distinct(paths);
}

bool open_alike(std::string_view a, std::string_view b) {
    const auto first_words = [](std::string_view text) {
        std::vector<std::string> words = words_of_line(text);
        words.resize(std::min<std::size_t>(words.size(), 3));
        for (std::string& word : words) {
            std::ranges::replace_if(word, [](unsigned char c) { return std::isdigit(c); }, '0');
            const auto repeats =
                std::ranges::unique(word, [](char x, char y) { return x == '0' && y == '0'; });
            word.erase(repeats.begin(), repeats.end());
        }
        words.erase(std::ranges::unique(words).begin(), words.end());
        return words;
    };
    return first_words(a) == first_words(b);
}

}  // namespace journeyman
