#include "fronts/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

// In small letters, and parted at anything else and before the capital of "runId".
std::vector<std::string> heading_words(std::string_view heading) {
    std::string spaced;
    for (unsigned char before = ' '; const unsigned char c : heading) {
        if (std::isupper(c) != 0 && std::islower(before) != 0) {
            spaced += ' ';
        }
        spaced += std::isalpha(c) != 0 || c >= 0x80 ? static_cast<char>(c) : ' ';
        before = c;
    }
    std::vector<std::string> words = jm::split(formats::lower(spaced), ' ');
    std::erase(words, "");
    return words;
}

// A heading also answers to its text before a unit, as "cost (EUR)" does to "cost".
std::vector<std::size_t> columns_headed(const std::vector<std::string>& headings,
                                        std::string_view name) {
    std::vector<std::size_t> found;
    for (const std::string_view ends : {"", "(["}) {
        for (std::size_t column = 0; column < headings.size(); ++column) {
            const std::string_view heading = headings[column];
            if (formats::folded(formats::trim(heading.substr(0, heading.find_first_of(ends)))) ==
                formats::folded(name)) {
                found.push_back(column);
            }
        }
        if (!found.empty()) {
            break;
        }
    }
    return found;
}

bool counts_up(const Points& points, std::size_t objective) {
    for (std::size_t row = 1; row < points.size(); ++row) {
        const double step = points[row][objective] - points[row - 1][objective];
        if (step != 0 && step != 1) {
            return false;
        }
    }
    return std::trunc(points[0][objective]) == points[0][objective];
}

// Whether it has several whole values, each in one block of several rows, as seeds have.
bool comes_in_blocks(const Points& points, std::size_t objective) {
    std::set<double> seen;
    for (std::size_t row = 0; row < points.size();) {
        const std::size_t first = row;
        const double value = points[first][objective];
        while (row < points.size() && points[row][objective] == value) {
            ++row;
        }
        if (row - first < 2 || std::trunc(value) != value || !seen.insert(value).second) {
            return false;
        }
    }
    return seen.size() > 1;
}

bool names_measure(std::string_view heading) {
    return std::ranges::any_of(heading_words(heading), [](const std::string& word) {
        return contains({"vehicles", "vans", "trucks", "routes", "bins", "machines", "cost", "time",
                         "distance", "length", "makespan"},
                        word);
    });
}

}  // namespace

std::vector<std::size_t> ColumnChoice::places(std::string_view file,
                                              const std::vector<std::string>& headings) const {
    if (names.size() < 2 || names.size() > jm::max_objectives) {
        throw BadInput(fmt::format("{} must name from 2 to {} columns, as in cost,time or 2,3",
                                   option, jm::max_objectives));
    }
    // Headings that are numbers count as such only if every name is one of them.
    const bool by_heading = std::ranges::none_of(names, [&](const std::string& name) {
        return columns_headed(headings, formats::trim(name)).empty();
    });
    std::vector<std::size_t> chosen;
    for (const std::string& written : names) {
        const std::string_view name = formats::trim(written);
        std::vector<std::size_t> found = columns_headed(headings, name);
        if (const int number = formats::to_integer(name).value_or(0);
            !by_heading && number >= 1 && number <= std::ssize(headings)) {
            found.assign(1, number - 1);
        }
        if (found.size() != 1) {
            std::vector<std::string> known;
            for (std::size_t column = 0; column < std::min<std::size_t>(headings.size(), 30);
                 ++column) {
                known.push_back(std::to_string(column + 1) +
                                (headings[column].empty()
                                     ? ""
                                     : " or " + formats::in_quotes(headings[column])));
            }
            throw BadInput(fmt::format(
                "{}: {} in {} names {}; the columns are {}", file, formats::in_quotes(name), option,
                found.empty() ? "no column" : "several columns", join(known)));
        }
        if (std::ranges::count(chosen, found[0]) > 0) {
            throw BadInput(fmt::format("{}: {} names column {} twice", file, option, found[0] + 1));
        }
        chosen.push_back(found[0]);
    }
    return chosen;
}

std::string ColumnChoice::advice() const {
    return names.empty() ? "; choose the objectives' columns with " + option : "";
}

ColumnKind column_kind(std::string_view heading) {
    std::vector<std::string> words = heading_words(heading);
    const bool numbered = heading.find_first_of("0123456789") != std::string_view::npos;
    if (words.empty()) {
        return heading.empty() || heading == "#" ? ColumnKind::label : ColumnKind::unknown;
    }
    if (numbered && words.size() == 1 && contains({"f", "obj", "objective", "values"}, words[0])) {
        return ColumnKind::objective;
    }
    if (words.size() > 1 && words[0] == "objective") {
        return ColumnKind::unknown;
    }
    const bool identifies = contains({"id", "no", "nr", "number", "idx"}, words.back());
    const std::string& noun = words[words.size() - (identifies && words.size() > 1 ? 2 : 1)];
    const bool bare = words.size() == 1 && !numbered;
    const bool counts_sets =
        contains({"set", "run", "seed", "generation", "gen", "iteration", "iter", "trial", "rep",
                  "replicate", "replication", "repetition", "epoch"},
                 noun);
    if (counts_sets && (bare || identifies || noun == "seed")) {
        return ColumnKind::set;
    }
    if ((identifies && (bare || words.back() == "id")) || words[0] == "unnamed" ||
        (bare && contains({"index", "point", "row", "name", "label", "solution", "address", "note",
                           "notes", "comment", "description"},
                          noun))) {
        return ColumnKind::label;
    }
    const bool statistic =
        contains({"rank", "front", "evaluations", "evals", "violation", "cv", "feasible"}, noun);
    const bool may_label =
        bare &&
        contains({"plan", "option", "candidate", "individual", "scenario", "instance"}, noun);
    return statistic || may_label || identifies || words[0] == "crowding" ||
                   (counts_sets && words[0] == "n")
               ? ColumnKind::doubtful
               : ColumnKind::unknown;
}

// Values that count do belong to an objective if the points are a front with them, and none
// without.
std::optional<std::size_t> counting_objective(const Points& points,
                                              const std::vector<std::string>& headings) {
    constexpr std::size_t fewest_rows = 4;
    const std::size_t width = points.objectives();
    for (std::size_t k = 0; k < width && width > 2 && points.size() >= fewest_rows; ++k) {
        if (names_measure(headings[k])) {
            continue;
        }
        if (comes_in_blocks(points, k)) {
            return k;
        }
        if (!counts_up(points, k)) {
            continue;
        }
        Points others(width - 1);
        for (std::size_t row = 0; row < points.size(); ++row) {
            std::vector<double> point(points[row].begin(), points[row].end());
            point.erase(point.begin() + k);
            others.add(point);
        }
        if (non_dominated(points).size() < points.size() ||
            non_dominated(others).size() == points.size()) {
            return k;
        }
    }
    return std::nullopt;
}

}  // namespace journeyman
