// The keywords and sections of a TSPLIB or VRPLIB file (Reinelt, TSPLIB 95).
#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/limits.hpp"
#include "journeyman/base.hpp"

namespace formats {

// The file's TYPE in capitals, from its first lines; empty if it has none. Never throws.
std::string tsplib_type(jm::File file);
// Whether the file opens with one of TSPLIB's keywords. Never throws.
bool looks_like_tsplib(jm::File file);

// A view of the file, which must outlive it. Keywords are asked for in capitals.
class Tsplib {
public:
    explicit Tsplib(jm::File file);

    std::string_view file_name() const { return file_.name; }
    bool has(std::string_view keyword) const { return entries_.contains(keyword); }
    // A keyword's value or a section's body. Throws if it is absent.
    std::string_view text(std::string_view keyword) const;
    // A keyword's value in capitals; empty if it is absent.
    std::string word(std::string_view keyword) const;
    // NAME; empty if it is absent.
    std::string name() const { return has("NAME") ? std::string(text("NAME")) : ""; }
    // A keyword's value, which must not be negative.
    std::optional<double> number(std::string_view keyword) const;
    int dimension() const;
    // The symbol of EDGE_WEIGHT_UNIT_OF_MEASUREMENT; empty if it is absent or names no unit.
    std::string unit() const;
    // The words that follow the nodes' coordinates; empty unless each has its own.
    std::vector<std::string> node_names() const;

    // A section with a node number and `columns` values for each node, in any order. The result
    // is row-major by node.
    std::vector<double> per_node(std::string_view section, int columns,
                                 double minimum = -max_magnitude) const;
    // The nodes of DEPOT_SECTION or TOUR_SECTION, each from 1 to `highest`.
    std::vector<int> node_list(std::string_view section, int highest) const;

    // Refuses every keyword but these and those that give names, sizes and distances.
    void allow_only(std::initializer_list<std::string_view> keywords) const;

    // One of this file's tokens as a number from `minimum` up. `what` names it in messages.
    double value_of(std::string_view token, std::string_view what, double minimum) const;
    // The same as a node, from 1 to `highest`.
    int node_of(std::string_view token, std::string_view section, int highest) const;
    // Throws BadInput for the line of a keyword, or of a view into the file.
    [[noreturn]] void fail(std::string_view keyword, std::string_view cause) const;
    [[noreturn]] void fail_at(std::string_view place, std::string_view cause) const;

private:
    struct Entry {
        std::string_view keyword;
        std::string_view text;
    };

    void number_nodes();

    jm::File file_;
    std::map<std::string, Entry, std::less<>> entries_;
    std::map<int, int> nodes_;  // By their numbers in the file, unless those run from 1.
    std::vector<std::string_view> names_;
};

}  // namespace formats
