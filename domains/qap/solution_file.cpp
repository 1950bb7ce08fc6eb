#include "qap/solution_file.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "journeyman/reader.hpp"

namespace qap {
namespace {

std::string shown(double cost) { return std::to_string(std::llround(cost)); }

bool has_header(jm::Reader reader, std::size_t size) {
    std::size_t count = 0;
    for (; !reader.at_end(); ++count) {
        reader.real("each value");
    }
    if (count != size && count != size + 2) {
        reader.fail("there are " + std::to_string(count) + " values, but a solution has " +
                    std::to_string(size) + " locations, alone or after the size and the cost");
    }
    return count != size;
}

// One of QAPLIB's own solutions counts from 0.
std::int64_t first_location(jm::Reader reader) {
    while (!reader.at_end()) {
        if (reader.real("a location") == 0) {
            return 0;
        }
    }
    return 1;
}

Permutation read_locations(jm::Reader& reader, std::size_t size) {
    const std::int64_t first = first_location(reader);
    const std::int64_t last = first + static_cast<std::int64_t>(size) - 1;
    Permutation location(size);
    std::vector<bool> taken(size);
    for (std::uint32_t& next : location) {
        const std::int64_t number = reader.integer(
            first == 0 ? "a location, in a list that has a 0," : "a location", first, last);
        next = static_cast<std::uint32_t>(number - first);
        if (taken[next]) {
            reader.fail("location " + std::to_string(number) + " is given twice");
        }
        taken[next] = true;
    }
    return location;
}

Solution valued(const Instance& instance, const Permutation& location) {
    return {location, instance.cost(location)};
}

}  // namespace

std::string list_locations(const Solution& solution, std::string_view separator) {
    std::string text;
    for (const std::uint32_t location : solution.location) {
        text.append(text.empty() ? "" : separator).append(std::to_string(location + 1));
    }
    return text;
}

std::string write_solution(const Solution& solution) {
    return std::to_string(solution.location.size()) + " " + shown(solution.cost) + "\n" +
           list_locations(solution, " ") + "\n";
}

Solution read_solution(const Instance& instance, jm::File file, jm::Sink warn) {
    const std::size_t size = instance.size();
    jm::Reader reader(file);
    if (!has_header(reader, size)) {
        return valued(instance, read_locations(reader, size));
    }
    if (reader.real("the size") != static_cast<double>(size)) {
        reader.fail("the size must be " + std::to_string(size) + ", as in the instance");
    }
    const double stated = reader.real("the cost", -most_cost, most_cost);
    Solution solution = valued(instance, read_locations(reader, size));
    if (solution.cost == stated) {
        return solution;
    }
    // Eight of QAPLIB's own solutions list each location's facility.
    Permutation inverse;
    invert(solution.location, inverse);
    if (instance.cost(inverse) == stated) {
        return {inverse, stated};
    }
    warn(std::string(file.name) + " states a cost of " + shown(stated) +
         ", but its assignment costs " + shown(solution.cost));
    return solution;
}

}  // namespace qap
